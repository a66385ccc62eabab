import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { caption, folder, inBrowser } from './site.js';

/**
 * Runs in the page. Enters each case into the controls, and returns the captions.
 * @param {string[]} cases
 */
function enter(cases) {
  return cases.map((settings) => {
    /** @type {HTMLElement} */ (document.querySelector('.live .actions button')).click();
    for (const [name, value] of new URLSearchParams(settings)) {
      const selector = `.live [name="${name}"]:not([type="range"])`;
      const control = /** @type {HTMLInputElement} */ (document.querySelector(selector));
      control.value = value;
      control.dispatchEvent(new Event('input', { bubbles: true }));
    }
    return document.querySelector('.live figcaption')?.textContent ?? '';
  });
}

test("the playground's values and errors are those recorded on an H100", () =>
  inBrowser({}, async (page) => {
    const record = readFileSync('measured/playground.txt', 'utf8').trim().split('\n');
    assert.equal(record.length, 400);
    const cases = record.map((line) => line.split(' '));
    await page.goto('playground.html');
    await caption(page);
    const captions = await page.evaluate(
      enter,
      cases.map(([settings]) => settings),
    );
    /** @param {string} word */
    const exact = (word) => (word.startsWith('cudaError') ? word : Math.fround(Number(word)));
    cases.forEach(([settings, ...printed], i) => {
      const shown = captions[i].match(/ returns (.*?)\.(?: |$)/)?.[1].split(', ');
      assert.deepEqual(shown?.map(exact), printed.map(exact), `${settings}: ${captions[i]}`);
    });
  }));

test('dragging moves the fetch, and the address brings it back', () =>
  inBrowser({}, async (page) => {
    await page.goto('playground.html?texels=1,2/3,4');
    const pad = await page.locator('.pad').boundingBox();
    assert.ok(pad);
    await page.mouse.move(pad.x + 5, pad.y + 5);
    await page.mouse.down();
    await page.mouse.move(pad.x + pad.width / 2, pad.y + pad.height / 2, { steps: 3 });
    await page.mouse.up();
    await page.mouse.move(pad.x + 5, pad.y + 5);
    assert.match(await caption(page), /1\.0f, 1\.0f\) returns 2\.5\./);
    assert.equal(await page.locator('.live td', { hasText: '64/256' }).count(), 4);
    await page.waitForURL(/x=1&y=1/);
    await page.reload();
    assert.match(await caption(page), /returns 2\.5\./);
  }));

test('the keyboard moves the fetch, and does not turn the page', () =>
  inBrowser({}, async (page) => {
    await page.goto('playground.html?fetch=tex1D&texels=0,32&x=0.5');
    await page.locator('[type="range"][name="x"]').press('ArrowRight');
    await page.keyboard.press('ArrowRight');
    assert.match(await caption(page), /returns 2\./);
  }));

test('the button copies the program for these settings', () =>
  inBrowser({ permissions: ['clipboard-read', 'clipboard-write'] }, async (page) => {
    await page.goto('playground.html?address=mirror');
    await page.getByRole('button', { name: 'Copy', exact: true }).click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(copied, /^#include <cstdio>[^]*addressMode\[0\] = cudaAddressModeMirror;/);
  }));

test("a chapter's preset opens in the playground as it stands", () =>
  inBrowser({}, async (page) => {
    await page.goto('06-texel-centres.html');
    await page.locator('.live [type="range"][name="x"]').first().press('ArrowRight');
    const embedded = await caption(page);
    await page.getByRole('link', { name: 'Open in the playground' }).first().click();
    await page.waitForURL(/playground/);
    assert.equal(await caption(page), embedded);
  }));

test('every suggestion on the playground page is a valid address', () =>
  inBrowser({}, async (page) => {
    await page.goto('playground.html');
    const seen = new Set([await caption(page)]);
    const links = await page
      .locator('td a[href*="?"]')
      .evaluateAll((all) => all.map((link) => link.getAttribute('href') ?? ''));
    for (const link of links) {
      await page.goto(link);
      assert.match(await caption(page), / returns /, link);
      seen.add(await caption(page));
    }
    assert.ok(links.length > 0 && seen.size === links.length + 1);
  }));

test('bad settings are named, stay text, and can be undone', () =>
  inBrowser({}, async (page) => {
    const markup = `'"><b id="injected">`;
    await page.goto(`playground.html?texels=${encodeURIComponent(markup)}&highlight=dot`);
    assert.match(await caption(page), /“Texels” takes/);
    assert.equal(await page.locator('[name="texels"]').inputValue(), markup);
    assert.equal(await page.locator('#injected').count(), 0);
    await page.getByRole('button', { name: 'Reset' }).click();
    assert.match(await caption(page), / returns /);
  }));

test('it works from the disk, with no server', () =>
  inBrowser({}, async (page) => {
    await page.goto(`${pathToFileURL(folder)}/playground.html?fetch=tex1D&texels=10,20&x=1`);
    assert.match(await caption(page), /returns 15\./);
    await page.locator('[name="filter"]').selectOption('point');
    await page.waitForURL(/filter=point/);
  }));

test('after Back, the page shows the experiment that its address has', () =>
  inBrowser({}, async (page) => {
    await page.goto('playground.html?fetch=tex1D&texels=10,20&x=1');
    await page.getByRole('link', { name: 'Things to try' }).last().click();
    await page.locator('[name="filter"]').selectOption('point');
    await page.waitForURL(/filter=point/);
    await page.goBack();
    await page.locator('figcaption', { hasText: 'returns 15.' }).waitFor();
    assert.doesNotMatch(page.url(), /filter=point/);
  }));

test('the caption and the table explain what would surprise', () =>
  inBrowser({}, async (page) => {
    for (const [settings, expected] of /** @type {const} */ ([
      ['filter=point&normalized=yes&x=1&y=1', /returns 80\..* is 20\..*shortens/],
      ['format=uchar&read=normalized&address=border&border=5&x=0.25&y=0.5', /Value\s+1\s/],
      ['texels=1000.25,2&x=1&y=0.5', /Value\s+1000\.25\s/],
      ['format=uchar&read=normalized&texels=300,1', /uchar stores 300 as 255/],
      ['format=half&texels=2049', /half stores 2049 as 2048/],
      ['fetch=tex1D&y=none&border=none', / returns /],
      ['texels=1,x', /“x” is not one/],
      ['texels=1,2/3', /Row 1 has 2, and row 2 has 1/],
      ['texels=1,2,3,4,5,6,7,8,9', /at most 8 numbers/],
      ['texels=1/2/3/4/5/6/7/8/9', /at most 8 rows/],
      ['texels=', /a number or more/],
    ])) {
      await page.goto(`playground.html?${settings}`);
      const said = `${await caption(page)} ${await page.locator('.live .details').innerText()}`;
      assert.match(said, expected);
    }
  }));
