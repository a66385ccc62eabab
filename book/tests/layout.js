// What has to stay in view on a wide screen, a phone and paper.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inBrowser, pageNames } from './site.js';

/**
 * The starts of the texts of those elements that are wider than their boxes.
 * @param {import('playwright-core').Locator} blocks
 */
const cutOff = (blocks) =>
  blocks.evaluateAll((all) =>
    all.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent?.slice(0, 60)),
  );

test('at 1280 px no output is cut off', () =>
  inBrowser({ viewport: { width: 1280, height: 800 } }, async (page) => {
    for (const name of pageNames.filter((each) => /^\d/.test(each))) {
      await page.goto(name);
      assert.deepEqual(await cutOff(page.locator('code.language-text')), [], name);
    }
  }));

test('a phone says what is cut off, and keeps labels legible', () =>
  inBrowser({ viewport: { width: 390, height: 800 }, isMobile: true }, async (page) => {
    await page.goto('05-halo.html');
    await page.locator('pre:has-text("84215045 84215045") + .sideways').waitFor();
    assert.equal(await page.locator('pre:has-text("workbook run") + .sideways').count(), 0);
    const label = await page.locator('.live svg text').first().boundingBox();
    assert.ok(label && label.height >= 11);
    await page.goto('13-pitch.html');
    const figure = await page.locator('p > img').first().boundingBox();
    // The smallest label is 13 units of 640.
    assert.ok(figure && (13 * figure.width) / 640 >= 11);
  }));

test('the printed book has a title and contents, fits A4, and has no hint or fix', () =>
  inBrowser({ viewport: { width: 718, height: 1000 } }, async (page) => {
    await page.addInitScript('window.print = () => {}');
    await page.emulateMedia({ media: 'print' });
    await page.goto('print.html');
    assert.equal(await page.locator('main h1').first().innerText(), 'CUDA Texture Workbook');
    await page.locator('.front nav a', { hasText: '05 A halo' }).waitFor();
    assert.deepEqual(await cutOff(page.locator('.table-wrapper, pre > code')), []);
    assert.equal(await page.locator('.hint:visible, code.language-diff').count(), 0);
  }));

test('an arrow key in code or in a hint does not turn the page', () =>
  inBrowser({}, async (page) => {
    await page.goto('01-late-error.html');
    for (const place of ['code.language-text', '.hint summary', '.hint p']) {
      await page.locator(place).first().click();
      await page.keyboard.press('ArrowRight');
    }
    await page.locator('h1', { hasText: 'The copy that took the blame' }).click();
    await page.keyboard.press('ArrowRight');
    await page.waitForURL(/02-silent-fetch/);
  }));

test('the first Tab reaches a link that skips the contents', () =>
  inBrowser({}, async (page) => {
    await page.goto('19-mipmaps.html');
    await page.getByRole('link', { name: '19 Mipmaps: the floor that sparkles' }).waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.locator('main:focus').waitFor();
  }));

test('the addresses of the first release still lead somewhere', () =>
  inBrowser({}, async (page) => {
    for (const name of ['performance.html', 'texsim-speed.html']) {
      await page.goto(name);
      await page.waitForURL(/benchmarks/);
    }
    for (const address of [
      '05-halo.html#the-fix',
      '05-halo.html#questions',
      '27-rotate-image.html#spot-it-in-your-own-code',
      'glossary.html#address-mode',
      'findings.html#refused-launch',
    ]) {
      await page.goto(address);
      assert.equal(await page.locator(':target').count(), 1, address);
    }
  }));
