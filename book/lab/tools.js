// Gathers what the worker's processes need, from build/lab and from a copy of the workbook.
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseTar } from 'nanotar';

import { filesIn, folder, put } from './worker/files.js';
import { Machine } from './worker/machine.js';

/** @typedef {[string, Uint8Array][]} Entries */

export const here = fileURLToPath(new URL('.', import.meta.url));
export const lab = join(here, '../../build/lab');
export const clang = join(here, 'node_modules/@yowasp/clang/gen/llvm.core.wasm');
const wasm = join(lab, 'wasm');
const texsim = join(here, '../../subprojects/texsim');
export const emscripten = join(lab, 'emscripten/lib/emscripten-4.0.9');
const sysroot = join(emscripten, 'cache/sysroot');

/**
 * A file, or all that is in a folder.
 * @param {string} from
 * @param {string} to
 * @returns {Entries}
 */
export function copy(from, to) {
  if (!existsSync(from)) return [];
  if (!statSync(from).isDirectory()) return [[to, readFileSync(from)]];
  return readdirSync(from)
    .sort()
    .flatMap((name) => copy(join(from, name), `${to}/${name}`));
}

/**
 * @param {string} target
 * @param {string} ending of the object's name
 */
function objectOf(target, ending = '.o') {
  const objects = join(wasm, `lib${target}.a.p`);
  return join(objects, readdirSync(objects).find((name) => name.endsWith(ending)) ?? ending);
}

/**
 * The compiler's files and the judge, which are the same for any edition.
 * @returns {Entries}
 */
export function tools() {
  const libraries = readdirSync(join(lab, 'lib')).sort().reverse();
  const options = [
    ...['system.o', 'texsim.o', ...libraries].map((name) => `/usr/lib/${name}`),
    // The stack is so large to put the constants where src/platform.h expects them.
    '--stack-first -z stack-size=45285376 --max-memory=1073741824 --export-table --strip-all --threads=1',
  ];
  const builtIn = parseTar(readFileSync(join(clang, '../llvm-resources.tar')));
  const unused = /^usr\/include\/(AL|EGL|GL|KHR|SDL|X11|fakesdl|mimalloc|webg|wasm_simd)/;
  /** @type {Entries} */
  const entries = [
    ...copy(join(sysroot, 'include'), 'usr/include').filter(([name]) => !unused.test(name)),
    ...['png.h', 'pngconf.h', 'pnglibconf.h'].flatMap((name) =>
      copy(join(lab, 'include', name), `usr/include/${name}`),
    ),
    ...copy(join(lab, 'lib'), 'usr/lib'),
    ...['system', 'texsim'].flatMap((name) => copy(objectOf(name), `usr/lib/${name}.o`)),
    ...copy(objectOf('start'), 'usr/texsim/start.o'),
    ...copy(join(texsim, 'include'), 'usr/texsim/include'),
    ...copy(join(texsim, 'driver/lacking.txt'), 'usr/texsim/lacking.txt'),
    ['usr/texsim/link.options', Buffer.from(options.join('\n'))],
    ...copy(join(wasm, 'texsimcc'), 'kit/subprojects/texsim/texsimcc'),
    ...copy(join(wasm, 'workbook'), 'kit/judge'),
    ...copy(objectOf('harness'), 'kit/checks/harness/libharness-cpu.so'),
    ...copy(join(lab, '../checks/harness/wrap.options'), 'kit/checks/harness/wrap.options'),
  ];
  for (const { name, data } of builtIn) {
    if (data && /^include\/(__std\w+|std\w+|float|limits|__float\w+|inttypes)\.h$/.test(name))
      entries.push([`usr/lib/clang/${name}`, data]);
  }
  return entries;
}

/**
 * An edition's chapters. A handout has no solutions, so neither has its site.
 * @param {string} root
 * @returns {Entries}
 */
export function chapters(root) {
  const own = (/** @type {string} */ path) => copy(join(root, path), `workbook/${path}`);
  return [
    ...['checks/chapters.txt', 'checks/harness/calls.txt', 'chapters/common'].flatMap(own),
    ...idsOf(root).flatMap((id) => [
      ...[`checks/${id}/facts.toml`, `checks/${id}/starter`].flatMap(own),
      ...own(`solutions/${id}`).filter(([name]) => /\.(cu|cuh|cpp|h)$/.test(name)),
      ...copy(objectOf('checks', `_${id}_check.cpp.o`), `kit/checks/libcheck-${id}-cpu.so`),
    ]),
  ];
}

/** @param {string} root */
export const idsOf = (root) =>
  readFileSync(join(root, 'checks/chapters.txt'), 'utf8').trim().split(/\s+/);

/** @param {Entries} entries */
export function machineWith(entries) {
  const machine = new Machine();
  for (const [name, bytes] of entries) put(machine.files, name, bytes);
  put(machine.files, 'tmp', folder());
  return machine;
}

/**
 * The precompiled headers, which only the Clang that reads them can make.
 * @param {Entries} entries
 * @returns {Entries}
 */
export function precompiled(entries) {
  const machine = machineWith(entries);
  machine.install('usr/bin/llvm', new WebAssembly.Module(readFileSync(clang)));
  const options = ['-ftrivial-auto-var-init=pattern', '-D_GLIBCXX_ASSERTIONS'].flatMap((option) => [
    '-Xcompiler',
    option,
  ]);
  const { end, code, output } = machine.run([
    '/kit/subprojects/texsim/texsimcc',
    '--precompile',
    '-std=c++17',
    ...options,
  ]);
  if (end !== 0 || code !== 0)
    throw new Error(`The headers were not precompiled:\n${Buffer.concat(output)}`);
  const given = new Set(entries.map(([name]) => name));
  return filesIn(machine.files).filter(
    ([name]) => name.startsWith('usr/texsim/') && !given.has(name),
  );
}
