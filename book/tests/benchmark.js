// Times the editor in Chromium, from a press of Check to the verdict, and watches its memory.
import { readFileSync, readdirSync, statSync } from 'node:fs';

import { enter, filesOf, open, press } from './lab.js';
import { browsers, close, folder, inBrowser } from './site.js';

/** @typedef {import('playwright-core').Page} Page */

// Of the pages' processes, which have the workers too.
async function megabytes() {
  const { processInfo } = await (
    await browsers.Chromium.newBrowserCDPSession()
  ).send('SystemInfo.getProcessInfo');
  const sizeOf = (/** @type {number} */ id) =>
    Number(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8').match(/^Pss: +(\d+)/m)?.[1]);
  return Math.round(
    processInfo.reduce((sum, { type, id }) => sum + (type === 'renderer' ? sizeOf(id) : 0), 0) /
      1000,
  );
}

/** @param {Page} page */
async function secondsToVerdict(page) {
  const start = performance.now();
  await press(page, 'Check');
  await page.waitForFunction(
    () => /solved/.test(document.querySelector('.result pre')?.textContent ?? ''),
    null,
    { timeout: 60_000 },
  );
  const seconds = (performance.now() - start) / 1000;
  await page.locator('[data-do="stop"]').waitFor({ state: 'hidden' });
  return seconds;
}

/** @param {Page} page */
async function medianOfFive(page) {
  const times = [];
  while (times.length < 5) times.push(await secondsToVerdict(page));
  return times.sort((a, b) => a - b)[2].toFixed(1);
}

const bytes = readdirSync(`${folder}/lab`).reduce(
  (sum, name) => sum + statSync(`${folder}/lab/${name}`).size,
  0,
);
console.log(`To download: ${(bytes / 1e6).toFixed(1)} MB`);
for (const id of [
  '01-late-error',
  '05-halo',
  '13-pitch',
  '27-rotate-image',
  '38-volume-renderer',
]) {
  await inBrowser({}, async (page) => {
    await open(page, id);
    const [first, failing] = [await secondsToVerdict(page), await medianOfFive(page)];
    for (const [name, text] of Object.entries(filesOf(`../solutions/${id}`)))
      await enter(page, name, text);
    console.log(
      `${id}: first ${first.toFixed(1)} s, not solved ${failing} s, solved ${await medianOfFive(page)} s`,
    );
  });
}
await inBrowser({}, async (page) => {
  await open(page, '05-halo');
  for (let tens = 1; tens <= 5; ++tens) {
    let most = 0;
    for (let i = 0; i < 10; ++i) {
      await secondsToVerdict(page);
      most = Math.max(most, await megabytes());
    }
    console.log(`Checks ${10 * tens - 9} to ${10 * tens}: at most ${most} MB`);
  }
});
await close();
