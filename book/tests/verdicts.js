// The browser's verdicts are those of the command line. SHARE is the percentage of the stored fixes
// that is tried, and SEED chooses them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { test } from 'node:test';

import { filesOf } from './lab.js';
import { inBrowser } from './site.js';

/** @typedef {import('../lab/worker/judge.js').Request} Request */

/**
 * Runs in the page. Shares the requests between two workers.
 * @param {Request[]} requests
 */
async function askWorkers(requests) {
  /** @type {{ text: string, state: string }[]} */
  const replies = [];
  let next = 0;
  const work = async () => {
    const worker = new Worker('lab/worker.js');
    for (let i; (i = next++) < requests.length;) {
      worker.postMessage(requests[i]);
      replies[i] = await new Promise((resolve) => {
        worker.onmessage = ({ data: { reply, error } }) => {
          if (error) resolve({ text: error, state: '' });
          if (reply)
            resolve({ text: reply.text, state: new TextDecoder().decode(reply.out.state) });
        };
      });
    }
  };
  await Promise.all(requests.slice(0, 2).map(work));
  return replies;
}

/** @param {Request[]} requests */
async function ask(requests) {
  /** @type {Awaited<ReturnType<typeof askWorkers>>} */
  let replies = [];
  await inBrowser({}, async (page) => {
    await page.goto('index.html');
    replies = await page.evaluate(askWorkers, requests);
  });
  return replies;
}

/**
 * @param {string} id
 * @param {string} patch
 */
function patched(id, patch) {
  const folder = mkdtempSync(`${tmpdir()}/fix-`);
  cpSync(`../solutions/${id}`, folder, { recursive: true });
  execFileSync('patch', ['-p1', '--no-backup-if-mismatch'], { cwd: folder, input: patch });
  const files = filesOf(folder);
  rmSync(folder, { recursive: true });
  return files;
}

const { SHARE = '5', SEED = '1' } = process.env;
const isChosen = (/** @type {string} */ name) =>
  createHash('sha256')
    .update(SEED + name)
    .digest()
    .readUInt32BE() %
    100 <
  Number(SHARE);

/** @param {string} id */
function programsOf(id) {
  const facts = readFileSync(`../checks/${id}/facts.toml`, 'utf8');
  const programs = [
    {
      name: 'starter',
      files: filesOf(`../checks/${id}/starter`),
      reason: facts.match(/^failure = "(.*)"/m)?.[1],
    },
    { name: 'solution', files: filesOf(`../solutions/${id}`), reason: undefined },
  ];
  for (const kind of ['right', 'wrong']) {
    for (const file of readdirSync(`../checks/${id}/${kind}`)) {
      // These have barriers, and the largest picture of a wrong result.
      if (!isChosen(id + file) && !/^(27|39).*fastest|^02.*capped/.test(id + file)) continue;
      const patch = readFileSync(`../checks/${id}/${kind}/${file}`, 'utf8');
      programs.push({
        name: `${kind}/${file}`,
        files: patched(id, patch),
        reason: patch.match(/^Reason: (.*)/m)?.[1],
      });
    }
  }
  return programs.map((program) => ({ id, ...program }));
}

test('each starter, solution and stored fix gets its verdict, for its reason', async (context) => {
  const programs = readFileSync('../checks/chapters.txt', 'utf8')
    .trim()
    .split('\n')
    .flatMap(programsOf);
  const replies = await ask(programs.map(({ id, files }) => ({ command: 'check', id, files })));
  const faults = programs.flatMap(({ id, name, reason }, i) => {
    const { text, state } = replies[i];
    const words = state.split(/\s/);
    const fits =
      reason?.split('|').some((one) =>
        one
          .trim()
          .split(' ')
          .every((word) => words.includes(word)),
      ) ?? true;
    const headline = `${id}: ${reason ? 'not solved' : 'solved'} (texsim, in the browser)\n`;
    return fits && text.startsWith(headline) && !text.includes('untouched starter')
      ? []
      : [`${name}, ${state}\n${text}`];
  });
  context.diagnostic(`${programs.length} programs`);
  assert.equal(faults.join('\n'), '');
});

test('the conformance fetches are those of an H100', async () => {
  const { 'h100.txt': record, ...files } = filesOf('../subprojects/texsim/conformance');
  const results = (/** @type {string} */ text) =>
    text.split('\n').filter((line) => / [0-9a-f]{16}$/.test(line));
  // The editor passes no arguments.
  const seed = record.match(/^seed (\d+)/m)?.[1];
  files['conformance.cu'] = files['conformance.cu'].replace('seed = 1;', `seed = ${seed};`);
  const [{ text }] = await ask([{ command: 'run', id: 'your-program', files, seconds: 300 }]);
  assert.ok(results(record).length > 1000);
  assert.deepEqual(results(text), results(record), text.slice(-500));
});
