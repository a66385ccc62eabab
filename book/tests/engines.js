// What differs most between browsers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { caption, inBrowser } from './site.js';

for (const engine of /** @type {const} */ (['Chromium', 'Firefox'])) {
  test(`${engine} sets a fraction one part above the other`, () =>
    inBrowser({ engine }, async (page) => {
      await page.goto('09-filter-precision.html');
      const parts = page.locator('.formula mfrac > *');
      const [above, below] = [await parts.nth(0).boundingBox(), await parts.nth(1).boundingBox()];
      assert.ok(above && below && below.y >= above.y + above.height - 1);
    }));

  test(`${engine} opens hints and answers one at a time, by keyboard`, () =>
    inBrowser({ engine }, async (page) => {
      for (const name of ['05-halo.html', 'fixes/05-halo.html']) {
        await page.goto(name);
        const folds = page.locator('main > details, .fix > details');
        const shown = () =>
          folds.evaluateAll((all) => all.map((e) => e.querySelector('p')?.checkVisibility()));
        assert.deepEqual((await shown()).slice(0, 2), [false, false]);
        await folds.first().locator('summary').press('Enter');
        assert.deepEqual((await shown()).slice(0, 2), [true, false]);
        assert.match(await folds.first().locator('p').innerText(), /hexadecimal|0x01010101/);
      }
    }));

  test(`${engine} computes with a number as typed, or says what is wrong with it`, () =>
    inBrowser({ engine }, async (page) => {
      await page.goto('playground.html?fetch=tex1D&texels=10,20');
      const [box, copy] = [page.locator('.number[name="x"]'), page.locator('.copy')];
      for (const typed of ['1,5', '1/3', '']) {
        await box.fill(typed);
        await page.locator('[name="filter"]').selectOption(typed ? 'linear' : 'point');
        assert.match(await caption(page), /“x, in texels” takes .* such as 1\.5/);
        assert.equal(await box.inputValue(), typed);
        assert.ok(await copy.isDisabled());
      }
      await box.pressSequentially('1.5');
      assert.match(await caption(page), /1\.5f\) returns 20\./);
      assert.ok(await copy.isEnabled());
    }));
}
