// What the tests of the editor share.
import { readFileSync, readdirSync } from 'node:fs';

/** @typedef {import('playwright-core').Page} Page */

/** @param {string} folder */
export const filesOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`, 'utf8')]),
  );

/**
 * @param {Page} page
 * @param {string} name
 */
export const press = (page, name) =>
  page.locator('.lab').getByRole('button', { name, exact: true }).click();

/**
 * @param {Page} page
 * @param {string} id
 */
export async function open(page, id) {
  await page.goto(`${id}.html`);
  await press(page, 'Solve it here');
  await page.locator('.cm-content').first().waitFor();
}

/**
 * Replaces a file's text, as a paste does.
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 */
export async function enter(page, name, text) {
  await page.getByLabel(name, { exact: true }).press('Control+a');
  await page.keyboard.insertText(text);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export const textOf = (page, name) => page.getByLabel(name, { exact: true }).innerText();

/** @param {Page} page */
export const statusOf = (page) => page.locator('.lab [role="status"]').innerText();

/**
 * Presses Check or Run, and returns the result once the page is ready again.
 * @param {Page} page
 * @param {string} name
 */
export async function submit(page, name) {
  await press(page, name);
  await page.locator('[data-do="stop"]').waitFor({ state: 'hidden', timeout: 120_000 });
  return (await page.locator('.result pre').textContent()) ?? '';
}
