// What the book adds to mdBook's pages. They read well without any of it.
'use strict';

/**
 * mdBook's highlighter knows C++. This marks what CUDA adds to it.
 * @param {Element} code
 */
function markCudaWords(code) {
  const keyword = /__(?:global|device|host|shared|constant|restrict|launch_bounds)__|<<<|>>>/;
  const builtIn =
    /\b(?:cuda[A-Z]\w*|(?:tex|surf)(?:[123]D|Cubemap)\w*|(?:thread|block)Idx|(?:block|grid)Dim|dim3|__half2?|__syncthreads|(?:u?(?:char|short|int)|float)[234])\b/;
  const words = new RegExp(`(${keyword.source}|${builtIn.source})`);
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  /** @type {Text[]} */
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    if (text.parentElement?.closest('.hljs-comment, .hljs-string')) continue;
    const pieces = text.data.split(words).map((piece, i) => {
      if (i % 2 === 0) return piece;
      const word = document.createElement('span');
      word.className = keyword.test(piece) ? 'hljs-keyword' : 'hljs-title';
      word.textContent = piece;
      return word;
    });
    text.replaceWith(...pieces);
  }
}

/**
 * Adds a slider that draws the broken picture across the fixed one. Both start whole, because a
 * fault may lie on either side.
 * @param {HTMLElement} sides
 */
function addSlider(sides) {
  const [broken, fixed] = sides.querySelectorAll('img');
  const sameSize =
    broken.naturalWidth === fixed?.naturalWidth && broken.naturalHeight === fixed.naturalHeight;
  if (!sameSize) return;
  const cover = Object.assign(new Image(), { src: broken.src, alt: '', className: 'cover' });
  const slider = element('input', { type: 'range', value: '0' });
  const label = document.createElement('label');
  label.append(slider, 'Slide to compare');
  slider.addEventListener('input', () => cover.style.setProperty('--edge', `${slider.value}%`));
  fixed.after(cover);
  fixed.parentElement?.append(label);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function element(tag, properties = {}) {
  const made = document.createElement(tag);
  Object.assign(/** @type {object} */ (made), properties);
  return made;
}

/**
 * A phone shows no scroll bar, so a block that is cut off would look complete.
 * @param {HTMLElement} block
 */
function sayIfCutOff(block) {
  const note = element('p', { className: 'sideways', textContent: 'Scroll sideways for more →' });
  new ResizeObserver(() => {
    if (block.scrollWidth <= block.clientWidth + 1) return note.remove();
    block.tabIndex = 0;
    (block.closest('pre') ?? block).after(note);
  }).observe(block);
}

/**
 * The whole book on one page, for print: with a title and contents, and without the fixes.
 * @param {HTMLElement} main
 */
function layOutForPrint(main) {
  for (const fix of main.querySelectorAll('.fix')) {
    fix.previousElementSibling?.remove(); // its page break
    fix.remove();
  }
  const contents = element('nav', { ariaLabel: 'Contents' });
  contents.append(element('h2', { textContent: 'Contents' }));
  for (const { id, textContent, nextElementSibling } of main.querySelectorAll('h1')) {
    const number = nextElementSibling?.textContent?.match(/^\s*Chapter (\d+) ·/)?.[1];
    const title = number ? `${number.padStart(2, '0')} ${textContent}` : textContent;
    contents.append(element('a', { href: `#${id}`, textContent: title }));
  }
  const front = element('section', { className: 'front' });
  const description = document.querySelector('meta[name=description]')?.getAttribute('content');
  front.append(
    element('h1', { textContent: document.title }),
    element('p', { textContent: description ?? '' }),
    contents,
  );
  main.prepend(front);
}

const main = /** @type {HTMLElement} */ (document.querySelector('main'));
/** @param {string} selector */
const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll(selector));

Object.assign(main, { id: 'page', tabIndex: -1 });
document.body.prepend(element('a', { className: 'skip', href: '#page', text: 'Skip to the page' }));
if (/\/print(\.html)?$/.test(location.pathname)) layOutForPrint(main);
all('code.language-cpp').forEach(markCudaWords);
all('pre > code, .table-wrapper, .formula, p:has(> img)').forEach(sayIfCutOff);

for (const hint of all('[data-hint]')) {
  const pieces = hint.dataset.hint?.split('`') ?? [];
  hint.append(...pieces.map((text, i) => (i % 2 ? element('code', { textContent: text }) : text)));
}

window.addEventListener('load', () => {
  all('.sides').forEach(addSlider);
});

// mdBook turns the page on an arrow key, even where that key moves a slider or scrolls code.
for (const block of all('pre > code, details')) block.tabIndex = -1; // so that a click gives it focus
main.addEventListener('keydown', (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.key.startsWith('Arrow') && !target.matches('a, main')) event.stopPropagation();
});

// mdBook's button for the contents is a label, which the Tab key passes over.
{
  const toggle = /** @type {HTMLElement} */ (document.getElementById('mdbook-sidebar-toggle'));
  toggle.tabIndex = 0;
  toggle.role = 'button';
  toggle.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    toggle.click();
  });
}
