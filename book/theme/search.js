// Lets mdBook's search take a message as it is pasted, with its file names and its punctuation.
'use strict';

{
  const { search } = elasticlunr.Index.prototype;

  /** @param {string} word */
  const asInTheBook = (word) =>
    word
      .replace(/^(colo|neighbo|behavio)r/, '$1ur')
      .replace(/^center/, 'centre')
      .replace(/^gray/, 'grey');

  /**
   * @param {string} query
   * @param {object} options
   */
  elasticlunr.Index.prototype.search = function (query, options) {
    const words = (query.toLowerCase().match(/[\p{L}\d_]+(?:[.-]\d+)*/gu) ?? [])
      .map(asInTheBook)
      .filter((word) => search.call(this, word, options).length > 0);
    const withAll = search.call(this, words.join(' '), options);
    if (withAll.length > 0) return withAll;
    // A long name or a long number says more than the words around it.
    const telling = words.filter((word) => /^cudaerror.|^\d{5}/.test(word));
    const rest = (telling.length > 0 ? telling : words).join(' ');
    return search.call(this, rest, { ...options, bool: 'OR' });
  };
}
