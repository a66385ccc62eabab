// The editor, as a learner uses it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { after, test } from 'node:test';

import { enter, filesOf, open, press, statusOf, submit, textOf } from './lab.js';
import { inBrowser, network } from './site.js';

/** @typedef {import('playwright-core').Page} Page */

const scratch = mkdtempSync(`${tmpdir()}/editor é-`);
after(() => rmSync(scratch, { recursive: true }));

const [starter, solution] = ['../checks/05-halo/starter', '../solutions/05-halo'].map(
  (folder) => filesOf(folder)['halo.cu'],
);
const key = 'workbook /some/where/ 05-halo';
const notice = (/** @type {Page} */ page) => page.locator('.notice').innerText();
const stored = (/** @type {Page} */ page) =>
  page.evaluate((key) => JSON.parse(localStorage[key]), key);

/**
 * @param {Page} page
 * @param {string} path
 */
async function download(page, path) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Download my work'),
  ]);
  await file.saveAs(path);
}

test('a reader fetches nothing of the editor', () =>
  inBrowser({}, async (page) => {
    network.requests = [];
    await page.goto('05-halo.html', { waitUntil: 'networkidle' });
    assert.ok(await page.getByRole('button', { name: 'Solve it here' }).isVisible());
    assert.deepEqual(
      network.requests.filter((path) => /lab\/|offline/.test(path)),
      [],
    );
  }));

test('from the page, through an edit, a reload and a download, to a mark', async () => {
  const archive = `${scratch}/Zoë.zip`;
  await inBrowser({}, async (page) => {
    await open(page, '05-halo');
    assert.match(
      await submit(page, 'Check'),
      /^05-halo: not solved \(texsim, in the browser\)[^]*84215045/,
    );
    assert.match(await submit(page, 'Run'), /^84215045 84215045 [^]*exited with status 0/m);
    await enter(page, 'halo.cu', `int a = 1;\nint b = c;\n${starter}`);
    assert.match(await submit(page, 'Check'), /does not build/);
    assert.equal(
      await page
        .locator('.cm-lintRange-error')
        .evaluateAll((all) => all.map((e) => e.textContent).join('')),
      'int b = c;',
    );

    await enter(page, 'halo.cu', solution);
    await page.reload();
    assert.match(await submit(page, 'Check'), /^05-halo: solved/);
    assert.match(await page.locator('.chapter a.solved').innerText(), /^05 /);
    await download(page, archive);
  });

  execFileSync('../workbook', ['grade', archive, '--chapters', '5,6', '--out', `${scratch}/marks`]);
  const marks = readFileSync(`${scratch}/marks/grades.csv`, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  assert.deepEqual(
    ['05-halo', '06-texel-centres'].map((id) => marks[1][marks[0].indexOf(id)]),
    ['1', '0'],
  );

  await inBrowser({}, async (page) => {
    await open(page, '06-texel-centres');
    await page.locator('.lab input').setInputFiles({
      name: 'notes.zip',
      mimeType: 'application/zip',
      buffer: Buffer.from('notes'),
    });
    await page.getByText('notes.zip was not loaded. It is not a zip file.').waitFor();
    await page.locator('.lab input').setInputFiles(archive);
    await page.getByText('Loaded 05-halo.').waitFor();
    assert.equal((await stored(page)).files['halo.cu'], solution);
  });
});

test('update takes the download', async () => {
  const [archive, folder] = [`${scratch}/my-work.zip`, resolve('../chapters/05-halo')];
  await inBrowser({}, async (page) => {
    await open(page, '05-halo');
    await enter(page, 'halo.cu', solution);
    await download(page, archive);
  });
  assert.equal(
    filesOf(folder)['halo.cu'],
    starter,
    'This test needs chapter 5 as it was handed out.',
  );
  try {
    assert.match(
      execFileSync('../workbook', ['update', '--from', archive]).toString(),
      /05-halo: copied/,
    );
    assert.equal(filesOf(folder)['halo.cu'], solution);
  } finally {
    cpSync('../checks/05-halo/starter', folder, { recursive: true });
  }
});

test('two tabs follow each other, and Reset keeps a copy', () =>
  inBrowser({}, async (page) => {
    const other = await page.context().newPage();
    await open(other, '05-halo');
    await open(page, '05-halo');
    await enter(page, 'halo.cu', '// one');
    await other.locator('.cm-content', { hasText: '// one' }).press('End');
    await other.keyboard.type(' s/two');
    await page.getByText('// one s/two').waitFor();
    await press(page, 'Reset');
    assert.equal((await stored(page)).files['halo.cu'], starter);
    await page.getByLabel('Earlier copies').selectOption('0');
    await press(page, 'Bring it back');
    assert.equal(await textOf(page, 'halo.cu'), '// one s/two');
    await page.getByText('Compare with the solution').click();
    await page.locator('.solution .cm-deletedChunk', { hasText: '// one' }).waitFor();
  }));

test('work in format 1 opens under a new starter, and an unknown format is left alone', () =>
  inBrowser({}, async (page) => {
    const work = {
      format: 1,
      files: { 'halo.cu': '// mine' },
      starter: { 'halo.cu': '// old' },
      solved: true,
      copies: [],
    };
    const store = (/** @type {object} */ value) =>
      page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, JSON.stringify(value)]);
    await page.goto('index.html');
    await store(work);
    await page.goto('05-halo.html');
    assert.equal(await textOf(page, 'halo.cu'), '// mine');
    assert.match(await notice(page), /changed the chapter's starter/);
    await store({ format: 2 });
    await page.reload();
    await enter(page, 'halo.cu', '// new');
    assert.match(await notice(page), /not being saved.*newer release/);
    assert.deepEqual(await stored(page), { format: 2 });
  }));

test('the page says when storage is full or refused', async () => {
  await inBrowser({}, async (page) => {
    await open(page, '05-halo');
    await page.evaluate(() => {
      for (let size = 1 << 23, i = 0; size > 0;) {
        try {
          localStorage.setItem(`filler ${i++}`, 'x'.repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await enter(page, 'halo.cu', '// mine');
    assert.match(await notice(page), /not being saved: the browser's storage is full/);
    await page.evaluate(() => localStorage.clear());
    await page.keyboard.type('!');
    assert.equal((await stored(page)).files['halo.cu'], '// mine!');
    assert.equal(await notice(page), '');
  });
  await inBrowser({}, async (page) => {
    await page.goto('05-halo.html');
    await page.evaluate(() =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('No.', 'SecurityError');
        },
      }),
    );
    await press(page, 'Solve it here');
    await page.getByText('the browser refuses storage').waitFor();
  });
});

test('a wild program is a verdict, and the page goes on', () =>
  inBrowser({}, async (page) => {
    const run = async (/** @type {string} */ body, before = '') => {
      await enter(
        page,
        'program.cu',
        `#include "cuda_check.h"\n#include <vector>\n${before}\nint main() {\n${body}\n}\n`,
      );
      return submit(page, 'Run');
    };
    const launch = 'k<<<1, 2>>>(); std::puts(cudaGetErrorName(cudaDeviceSynchronize()));';
    await page.goto('your-program.html');
    assert.match(await submit(page, 'Run'), /exited with status 0/);
    assert.match(await run('std::puts("<img id=injected src=x>");'), /^<img id=injected/);
    assert.equal(await page.locator('#injected').count(), 0);
    assert.match(
      await run('for (;;) std::puts("a line that is printed over and over");'),
      /printed more than the limit/,
    );
    assert.match(await run('for (;;) (new char[1 << 28])[0] = 1;'), /bad_alloc[^]*crashed/);
    assert.match(
      await run('int* p = nullptr;\nreturn *p;'),
      /program.cu:6: .*null pointer[^]*crashed/,
    );
    assert.match(
      await run('return f(1);', 'int f(int n) { return n ? f(n + 1) + 1 : 0; }'),
      /crashed/,
    );
    assert.match(
      await run(launch, '__device__ int a[4]; __global__ void k() { a[threadIdx.x + 3] = 1; }'),
      /program.cu:3: error: thread 1 .*out-of-bounds/,
    );
    assert.ok(await page.locator('.cm-lintRange-error').count());
    assert.match(
      await run('', 'int f() { return 1; } __global__ void k() { f(); }'),
      /__host__ function[^]*not built/,
    );
    assert.match(await run('', '__constant__ float big[20000];'), /more than 64 KiB/);
    assert.match(
      await run('std::thread([] {}).join();', '#include <thread>'),
      /does not cover host threads in a browser/,
    );
    assert.match(
      await run(launch, '__global__ void k() { for (;;) {} }'),
      /did not finish within the time limit/,
    );

    await press(page, 'Run');
    await press(page, 'Stop');
    assert.equal(await statusOf(page), 'Stopped.');
    assert.match(await run('std::puts("again");'), /^again/);
  }));

test("a playground's program opens in the editor, and waits for Run", () =>
  inBrowser({}, async (page) => {
    await page.goto('your-program.html');
    await enter(page, 'program.cu', '// mine');
    await page.goto('playground.html?fetch=tex1D&texels=10,20&x=1');
    network.requests = [];
    await page.getByRole('link', { name: 'Open it in the editor' }).click();
    await page.getByText('Nothing runs until you press Run.').waitFor();
    assert.deepEqual(
      network.requests.filter((path) => /worker|\.bin/.test(path)),
      [],
    );
    assert.match(await submit(page, 'Run'), /^15\b/);
    await press(page, 'Copy a link to it');
    const link = (await page.locator('.result pre').textContent()) ?? '';
    await page.getByLabel('Earlier copies').selectOption('0');
    await press(page, 'Bring it back');
    assert.equal(await textOf(page, 'program.cu'), '// mine');
    await page.goto(link);
    await page.locator('.cm-content', { hasText: '#include <cstdio>' }).waitFor();
  }));

test('after one use, another chapter is solved with no network, and shows its pictures', () =>
  inBrowser({}, async (page) => {
    await open(page, '05-halo');
    await submit(page, 'Check');
    for (let kept = false; !kept; await page.waitForTimeout(200))
      kept = await page.evaluate(async () =>
        Boolean(
          navigator.serviceWorker.controller &&
          (await caches.match('your-program.html')) &&
          (await caches.match('lab/chapters.json', { ignoreSearch: true })),
        ),
      );
    await page.waitForLoadState('networkidle');
    network.isUp = false;
    try {
      await open(page, '35-undistort');
      assert.match(await submit(page, 'Run'), /Wrote/);
      await page
        .locator('.pictures img')
        .first()
        .evaluate((image) => /** @type {HTMLImageElement} */ (image).decode());
      assert.match(await submit(page, 'Check'), /^35-undistort: not solved/);
    } finally {
      network.isUp = true;
    }
  }));

for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
  test(`the editor passes an accessibility audit in ${colorScheme} colours`, () =>
    inBrowser({ colorScheme }, async (page) => {
      await open(page, '05-halo');
      await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
      assert.deepEqual(
        await page.evaluate(
          'axe.run(".lab").then((r) => r.violations.map((v) => v.id + v.nodes[0].html))',
        ),
        [],
      );
    }));
}
