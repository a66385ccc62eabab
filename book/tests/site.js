// The built book, served on loopback under a sub-path, and a browser to read it with.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { chromium, firefox } from 'playwright-core';
import sirv from 'sirv';

export const folder = process.env.SITE ?? '../build/site';
const notPages = ['toc.html', 'performance.html', 'texsim-speed.html'];
export const pageNames = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
  (name) => name.endsWith('.html') && !notPages.includes(name),
);

/** @param {import('playwright-core').Page} page */
export const caption = (page) => page.locator('.live figcaption[aria-live]').first().innerText();

const prefix = '/some/where/';
const files = sirv(folder);
/** A test can take the network away, and see what was asked for. */
export const network = { isUp: true, requests: /** @type {string[]} */ ([]) };
const server = createServer((request, response) => {
  if (!network.isUp) return void request.socket.destroy();
  network.requests.push(request.url ?? '');
  if (!request.url?.startsWith(prefix)) return void response.writeHead(404).end();
  request.url = request.url.slice(prefix.length - 1);
  files(request, response);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
export const baseURL = `http://127.0.0.1:${port}${prefix}`;
export const browsers = {
  Chromium: await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' }),
  // This channel is Mozilla's own build, driven through WebDriver BiDi. Playwright 1.66 sends it a
  // command that Debian's Firefox lacks, so package.json holds an earlier one.
  Firefox: await firefox.launch({
    channel: 'moz-firefox',
    executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
  }),
};

export async function close() {
  await Promise.all(Object.values(browsers).map((browser) => browser.close()));
  server.close();
  server.closeAllConnections();
}

/**
 * Runs the work in a fresh tab. It fails on any complaint in the console, and on any request to
 * somewhere else, which is stopped before it is sent.
 * @param {import('playwright-core').BrowserContextOptions & { engine?: keyof browsers }} options
 * @param {(page: import('playwright-core').Page) => Promise<void>} work
 */
export async function inBrowser({ engine = 'Chromium', ...options }, work) {
  const context = await browsers[engine].newContext({ baseURL, ...options });
  context.setDefaultNavigationTimeout(120_000); // The printed book is one long page.
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  await context.route(
    (url) => url.protocol !== 'file:' && !url.href.startsWith(baseURL),
    (route) => {
      faults.push(`${page.url()} asks for ${route.request().url()}`);
      return route.abort();
    },
  );
  page.on('pageerror', (error) => faults.push(`${page.url()}: ${error}`));
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type())) {
      faults.push(`${page.url()}: ${message.text()}`);
    }
  });
  try {
    await work(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}
