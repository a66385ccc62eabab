// The main path in each engine, by keyboard alone, at a tablet's width.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { filesOf } from './lab.js';
import { baseURL, inBrowser } from './site.js';
import { inWebKit } from './webkit.js';

const id = '06-texel-centres';
const viewport = { width: 768, height: 1024 };

/** @param {import('./webkit.js').Driver} driver */
async function solve({ goto, press, evaluate }) {
  const until = async (/** @type {string} */ expression) => {
    for (let tries = 0; tries < 300; ++tries, await sleep(200))
      if (await evaluate(expression)) return;
    assert.fail(
      `Never: ${expression}\n${await evaluate('document.querySelector(".result")?.innerText')}`,
    );
  };
  const says = (/** @type {string} */ text) =>
    until(`document.querySelector('.lab [role=status]')?.textContent.includes('${text}')`);
  const tabTo = async (/** @type {string} */ name, key = 'Tab') => {
    const isThere = `(document.activeElement.ariaLabel ?? document.activeElement.textContent) === '${name}'`;
    for (let tries = 0; !(await evaluate(isThere)); ++tries) {
      assert.ok(tries < 100, `The Tab key does not reach ${name}.`);
      await press(key);
    }
  };

  await goto(`${baseURL}${id}.html`);
  await tabTo('Skip to the page');
  await press('Enter');
  await tabTo('Solve it here');
  await press('Enter');
  await until('document.activeElement.matches(".cm-content")');
  await tabTo('Check');
  await press('Enter');
  await says(`${id}: not solved (texsim, in the browser)`);

  await tabTo('resample.cu', 'Shift+Tab');
  const [before, after] = [`../checks/${id}/starter`, `../solutions/${id}`].map((folder) =>
    filesOf(folder)['resample.cu'].split('\n'),
  );
  await press('Control+Home');
  for (const [i, line] of after.entries()) {
    if (line !== before[i]) {
      // The last two keys replace any bracket that the editor has closed.
      for (const key of ['End', 'Shift+Home', ...line.trim(), 'Shift+End', ' ']) await press(key);
    }
    if (after.some((later, j) => j > i && later !== before[j])) await press('ArrowDown');
  }
  await press('Control+Enter');
  await says(`${id}: solved (texsim, in the browser)`);
  assert.ok(
    await evaluate('document.documentElement.scrollWidth <= innerWidth && innerWidth <= 768'),
  );

  await goto(`${baseURL}index.html`);
  await until('document.querySelector(".chapter a.solved") !== null');
}

for (const engine of /** @type {const} */ (['Chromium', 'Firefox'])) {
  test(`a chapter is solved by keyboard in ${engine}`, () =>
    inBrowser({ engine, viewport }, (page) =>
      solve({
        goto: (address) => page.goto(address),
        press: (key) => page.keyboard.press(key),
        evaluate: (expression) => page.evaluate(expression),
      }),
    ));
}
test('a chapter is solved by keyboard in WebKit', () => inWebKit(viewport, solve));
