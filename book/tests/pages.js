import axe from 'axe-core';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inBrowser, pageNames } from './site.js';

const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };

// Runs in the page.
function faultsOfPage() {
  for (const fold of document.querySelectorAll('details')) fold.open = true;
  const main = /** @type {HTMLElement} */ (document.querySelector('main'));
  const content = /** @type {HTMLElement} */ (main.parentElement);
  const prose = /** @type {HTMLElement} */ (main.cloneNode(true));
  for (const code of prose.querySelectorAll('code')) code.remove();
  return [
    ...[...main.querySelectorAll('img')]
      .filter((image) => !image.matches('.cover'))
      .filter((image) => image.naturalWidth === 0 || image.alt.length < 20)
      .map((image) => `${image.src} is missing or has no description`),
    ...[...main.querySelectorAll('.refused figcaption')].map((e) => e.textContent),
    ...(prose.textContent?.match(/\{\{.{0,30}|\$\S.{0,30}|\]\(.{0,30}|\*\*\w.{0,30}/g) ?? []),
    ...(content.scrollWidth > content.clientWidth ? ['it is wider than the screen'] : []),
  ];
}

test('every page loads cleanly, fits a phone and has its pictures', () =>
  inBrowser(phone, async (page) => {
    await page.addInitScript('window.print = () => {}');
    const faults = [];
    for (const name of pageNames) {
      await page.goto(name);
      await page.waitForFunction(() => !document.querySelector('.live img'));
      faults.push(...(await page.evaluate(faultsOfPage)).map((fault) => `${name}: ${fault}`));
    }
    assert.deepEqual(faults, []);
  }));

test('CUDA is highlighted', () =>
  inBrowser({}, async (page) => {
    await page.goto('05-halo.html');
    assert.ok((await page.locator('.hljs-keyword').allTextContents()).includes('__global__'));
    assert.ok((await page.locator('.hljs-title').allTextContents()).includes('tex2D'));
  }));

test('the slider draws the broken picture across the fixed one', () =>
  inBrowser({}, async (page) => {
    await page.goto('06-texel-centres.html');
    await page.locator('.compare input').first().press('ArrowRight');
    const cover = page.locator('.compare .cover').first();
    assert.match(await cover.evaluate((image) => getComputedStyle(image).clipPath), /99%/);
    assert.match(page.url(), /06-texel-centres/);
  }));

test('without JavaScript a phone shows stills, both pictures and formulas', () =>
  inBrowser({ ...phone, javaScriptEnabled: false }, async (page) => {
    await page.goto('06-texel-centres.html');
    assert.ok(await page.locator('.live img').first().isVisible());
    assert.match(await page.locator('.live figcaption').first().innerText(), /returns \d/);
    const broken = await page.locator('.compare img').nth(0).boundingBox();
    const fixed = await page.locator('.compare img').nth(1).boundingBox();
    assert.ok(broken && fixed && fixed.x >= broken.x + broken.width);
    assert.ok(await page.locator('math').first().isVisible());
    assert.ok(await page.locator('.content').evaluate((e) => e.scrollWidth <= e.clientWidth));
  }));

for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
  test(`the controls and the text pass an accessibility audit in ${colorScheme} colours`, () =>
    inBrowser({ colorScheme }, async (page) => {
      for (const name of [
        'playground.html',
        '06-texel-centres.html',
        'fixes/06-texel-centres.html',
      ]) {
        await page.goto(name);
        await page.waitForFunction(() => !document.querySelector('.live img'));
        await page.evaluate(axe.source);
        const { violations } = /** @type {axe.AxeResults} */ (
          await page.evaluate("axe.run('main', { runOnly: ['wcag2a', 'wcag2aa'] })")
        );
        const faults = violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`);
        assert.deepEqual(faults, []);
      }
    }));
}
