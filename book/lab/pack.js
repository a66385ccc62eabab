// node pack.js ROOT: writes the editor and its tools among the pages of the workbook at ROOT.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { zipSync } from 'fflate';

import { licences } from './licences.js';
import { chapters, clang, copy, here, idsOf, lab, precompiled, tools } from './tools.js';

/** @typedef {import('./tools.js').Entries} Entries */

const [root] = process.argv.slice(2);
const pages = join(root, 'book/src');
const out = join(pages, 'lab');

/** @param {(string | Uint8Array)[]} parts */
const hashOf = (parts) =>
  parts
    .reduce((hash, part) => hash.update(part), createHash('sha256'))
    .digest('hex')
    .slice(0, 16);

/** @param {Entries} entries */
const zipped = (entries) => zipSync(Object.fromEntries(entries), { level: 0, mtime: '2000-01-02' });

/**
 * Compressing takes long, so the latest of each kind is kept.
 * @param {string} kind
 * @param {Entries} inputs
 * @param {() => Uint8Array} make
 */
async function archive(kind, inputs, make) {
  const name = `${kind}-${hashOf(inputs.flat())}.bin`;
  const kept = join(lab, kind, name);
  if (!fs.existsSync(kept)) {
    fs.rmSync(join(lab, kind), { recursive: true, force: true });
    fs.mkdirSync(join(lab, kind));
    fs.writeFileSync(`${kept}.new`, make());
    // The three precompiled headers are much alike, and this dictionary spans two.
    const xz = spawn(
      'xz',
      ['--check=crc32', '--lzma2=preset=2,pb=0,dict=32MiB,mode=normal', `${kept}.new`],
      { stdio: 'inherit' },
    );
    if ((await once(xz, 'exit'))[0] !== 0) throw new Error('xz failed.');
    fs.renameSync(`${kept}.new.xz`, kept);
  }
  fs.copyFileSync(kept, join(out, name));
  return { name, bytes: fs.statSync(kept).size };
}

/**
 * @param {Entries} entries
 * @param {string} folder
 */
const textsIn = (entries, folder) =>
  Object.fromEntries(
    entries
      .filter(([name]) => name.startsWith(folder))
      .map(([name, bytes]) => [
        name.slice(folder.length),
        new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n'),
      ]),
  );

fs.rmSync(out, { recursive: true, force: true });
fs.mkdirSync(out);
const [shared, edition] = [tools(), chapters(root)];
const compiler = copy(clang, 'clang');
const forHeaders = shared.filter(([name]) => /include\/|texsimcc/.test(name));
const archives = await Promise.all([
  archive('compiler', compiler, () => compiler[0][1]),
  archive('tools', shared, () => zipped(shared)),
  archive('chapters', edition, () => zipped(edition)),
  archive('headers', [...compiler, ...forHeaders], () => zipped(precompiled(shared))),
]);

/** @type {Record<string, import('./page/store.js').Given>} */
const given = {
  'your-program': {
    starter: textsIn(
      copy(join(here, '../../subprojects/workbook/learner/program.cu'), 'program.cu'),
      '',
    ),
  },
};
for (const id of idsOf(root)) {
  const solution = textsIn(edition, `workbook/solutions/${id}/`);
  given[id] = {
    starter: textsIn(edition, `workbook/checks/${id}/starter/`),
    solution: Object.keys(solution).length > 0 ? solution : undefined,
  };
}
fs.writeFileSync(join(out, 'chapters.json'), JSON.stringify(given));

const sources = copy(pages, '.').filter(
  ([name]) => !/^\.\/(lab\/|offline\.js|SUMMARY\.md)|\/\./.test(name),
);
const release = {
  archives,
  chapters: idsOf(root),
  pages: ['./', 'lab/worker.js', ...sources.map(([name]) => name.replace(/\.md$/, '.html'))],
};
/** @type {string[]} */
const bundled = [];
for (const [entry, outfile, format] of /** @type {const} */ ([
  ['page/main.js', 'lab/editor.js', 'esm'],
  ['worker/main.js', 'lab/worker.js', 'iife'],
  ['offline.js', 'offline.js', 'iife'],
])) {
  const { metafile } = buildSync({
    absWorkingDir: here,
    entryPoints: [entry],
    outfile: join(pages, outfile),
    format,
    bundle: true,
    minify: true,
    metafile: true,
    define: { RELEASE: JSON.stringify(release) },
  });
  bundled.push(...Object.keys(metafile.inputs));
}
fs.writeFileSync(join(out, 'licences.txt'), licences(bundled));

const scripts = copy(out, '').filter(([name]) => !name.endsWith('.bin'));
const megabytes = Math.round(archives.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
fs.writeFileSync(
  join(lab, 'release.json'),
  JSON.stringify({ version: hashOf([...scripts, ...sources].flat()), megabytes }),
);
