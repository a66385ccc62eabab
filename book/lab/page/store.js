// A learner's work, in the browser's localStorage: one entry for each chapter.

/** @typedef {import('../worker/judge.js').Files} Files */
/** @typedef {{ starter: Files, solution?: Files }} Given What the site has. */
/**
 * Format 1. theme/lab.js reads `solved`.
 * @typedef {object} Work
 * @property {1} format
 * @property {Files} files
 * @property {Files} starter that the files began as, so that `update` can merge them
 * @property {boolean} solved
 * @property {{ time: string, files: Files }[]} copies from before each reset or load
 */

/**
 * @param {Files} a
 * @param {Files} b
 */
export const same = (a, b) => Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);

export class Store {
  /** @type {Map<string, Work>} What could not be saved. */
  unsaved = new Map();
  problem = '';

  /** @param {string} prefix of this site's entries */
  constructor(prefix) {
    this.prefix = prefix;
  }

  /**
   * Throws if there is an entry that must not be overwritten.
   * @param {string} id
   * @returns {Work | undefined}
   */
  #stored(id) {
    const text = localStorage.getItem(this.prefix + id);
    if (text === null) return undefined;
    const work = JSON.parse(text);
    if (work?.format !== 1) throw new SyntaxError();
    return work;
  }

  /** @param {unknown} error */
  #complain(error) {
    const why =
      error instanceof SyntaxError
        ? 'what is stored for this chapter is damaged, or from a newer release of this site'
        : error instanceof DOMException && error.name === 'QuotaExceededError'
          ? "the browser's storage is full"
          : 'the browser refuses storage to this site';
    this.problem = `Your work is not being saved: ${why}. Use “Download my work” before you leave.`;
  }

  /** @param {string} id */
  read(id) {
    try {
      return this.unsaved.get(id) ?? this.#stored(id);
    } catch (error) {
      this.#complain(error);
      return undefined;
    }
  }

  /** Of all that has work, chapters that the site has dropped too. */
  ids() {
    const ids = new Set(this.unsaved.keys());
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(this.prefix)) ids.add(key.slice(this.prefix.length));
      }
    } catch (error) {
      this.#complain(error);
    }
    return ids;
  }

  /**
   * Starts from what is stored just now, which another tab may have changed.
   * @param {string} id
   * @param {Given} given
   * @param {(work: Work) => void} change
   */
  change(id, { starter }, change) {
    const work = this.read(id) ?? {
      format: 1,
      files: { ...starter },
      starter,
      solved: false,
      copies: [],
    };
    change(work);
    try {
      this.#stored(id);
      localStorage.setItem(this.prefix + id, JSON.stringify(work));
      this.unsaved.delete(id);
      if (this.unsaved.size === 0) this.problem = '';
    } catch (error) {
      this.unsaved.set(id, work);
      this.#complain(error);
    }
  }

  /**
   * Puts other files in place of the present ones, and keeps a copy of those.
   * @param {string} id
   * @param {Given} given the starter that the new files come from
   * @param {Files} files
   */
  replace(id, given, files) {
    this.change(id, given, (work) => {
      const known = [files, work.starter, ...work.copies.map((copy) => copy.files)];
      if (!known.some((each) => same(each, work.files)))
        work.copies.push({ time: new Date().toISOString(), files: work.files });
      work.solved &&= same(files, work.files);
      Object.assign(work, { files: { ...files }, starter: given.starter });
    });
  }
}
