// WebKit, Safari's engine, through WebDriver. Playwright drives only its own build of it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * What a test needs of any browser.
 * @typedef {object} Driver
 * @property {(address: string) => Promise<unknown>} goto
 * @property {(key: string) => Promise<unknown>} press such as "a", "Tab" or "Control+Home"
 * @property {(expression: string) => Promise<unknown>} evaluate
 */

/** @type {Record<string, string>} */
const codes = {
  Tab: '\uE004',
  Enter: '\uE007',
  Shift: '\uE008',
  Control: '\uE009',
  End: '\uE010',
  Home: '\uE011',
  ArrowDown: '\uE015',
};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/**
 * @param {{ width: number, height: number }} size
 * @param {(driver: Driver) => Promise<void>} work
 */
export async function inWebKit(size, work) {
  const port = await freePort();
  const server = spawn('xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
  });
  let address = `http://127.0.0.1:${port}/session`;
  const post = async (/** @type {string} */ path, /** @type {object} */ body) => {
    const { value } = await (
      await fetch(address + path, { method: 'POST', body: JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    for (let tries = 0; tries < 100 && !(await fetch(address).catch(() => false)); ++tries)
      await sleep(200);
    address += `/${(await post('', { capabilities: {} })).sessionId}`;
    await post('/window/rect', size);
    await work({
      goto: (url) => post('/url', { url }),
      evaluate: (expression) => post('/execute/sync', { script: `return ${expression}`, args: [] }),
      press(key) {
        const values = key.split(/\+(?=.)/).map((name) => codes[name] ?? name);
        const actions = [
          ...values.map((value) => ({ type: 'keyDown', value })),
          ...values.reverse().map((value) => ({ type: 'keyUp', value })),
        ];
        return post('/actions', { actions: [{ type: 'key', id: 'keys', actions }] });
      },
    });
  } finally {
    if (server.pid) process.kill(-server.pid);
  }
}
