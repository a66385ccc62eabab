// mdBook's preprocessor: turns Markdown as GitHub reads it into Markdown as mdBook reads it.
import { readFileSync, realpathSync, existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';

/**
 * @typedef {{ content: string, path: string | null, sub_items: Item[] }} Chapter
 * @typedef {{ Chapter?: Chapter }} Item
 */

if (process.argv[2] === 'supports') process.exit(0);

// KaTeX's command lies beside its library, whether conda, apt or npm installed it.
const command = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'katex'))
  .find(existsSync);
/** @type {{ renderToString: (tex: string, options: object) => string }} */
const katex = createRequire(realpathSync(command ?? 'katex'))('./');

/**
 * Markdown finds nothing of its own in the result.
 * @param {string} text
 * @param {RegExp} special
 */
const inert = (text, special) => text.replace(special, (c) => `&#${c.charCodeAt(0)};`);

/**
 * @param {string} tex
 * @param {boolean} displayMode
 */
function formula(tex, displayMode) {
  const mathml = katex
    .renderToString(tex, { displayMode, output: 'mathml' })
    .replace(/<annotation[^]*<\/annotation>/, '');
  return `<span class="${displayMode ? 'formula' : 'math'}">${inert(mathml, /[\\*_[\]`|~$\n]/g)}</span>`;
}

const verbatim =
  /(?<fence>^ *(?<ticks>`{3,})[^]*?^ *\k<ticks>$)|(?<span>`+)[^]*?\k<span>|\\.|<!--.*-->|!\[.*?\]\(/;
// As in Pandoc, "$5 and $6" is no formula.
const dollars = /\$\$(?<display>[^]+?)\$\$|\$(?<inline>[^\s$`](?:[^$`]*[^\s$`])?)\$(?!\d)/;
const hint = /<details class="hint">(?<summary>.*)\n\n(?<words>.*)\n/;
const pieces = new RegExp([verbatim, dollars, hint].map((each) => each.source).join('|'), 'gm');

/** @param {Item} item */
function convert({ Chapter: page }) {
  if (!page) return;
  page.content = page.content
    .replaceAll('\r', '')
    .replace(pieces, (piece, ...rest) => {
      const { fence, display, inline, summary, words } = rest.at(-1);
      if (fence) return fence.replace(/^( *`+)cuda$/m, '$1cpp');
      if (display ?? inline) return formula(display ?? inline, Boolean(display));
      if (!words) return piece;
      // Search does not read attributes.
      const text = words.replace(/(`.*?`)|\\(.)/g, '$1$2');
      return `<details class="hint">${summary}<p data-hint="${inert(text, /["&<]/g)}"></p>\n`;
    })
    .replaceAll('playground.md?', 'playground.html?');
  if (page.path?.startsWith('fixes')) page.content = `<div class="fix">\n\n${page.content}\n</div>`;
  page.sub_items.forEach(convert);
}

const [, book] = JSON.parse(readFileSync(0, 'utf8'));
book.items.forEach(convert);
process.stdout.write(JSON.stringify(book));
