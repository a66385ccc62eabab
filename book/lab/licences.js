// The licences of all that the editor's files carry.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

import { emscripten, here, lab } from './tools.js';

const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), 'utf8');

/** @param {string[]} bundled the files in the scripts */
export function licences(bundled) {
  const packages = new Set(
    bundled.flatMap((file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const mit = read(here, '../../LICENSE').replace(/^[^]*?(?=Permission is hereby)/, '');
  const openingOf = (/** @type {string} */ header, /** @type {RegExp} */ end) =>
    read(lab, 'include', header).split(end)[0];
  const parts = [
    ['The workbook and texsim', read(here, '../../LICENSE')],
    [
      'Clang and LLD, as built by YoWASP; libc++, libc++abi, libunwind and compiler-rt',
      read(emscripten, 'system/lib/libcxx/LICENSE.TXT'),
    ],
    ["Emscripten's libraries", read(emscripten, 'LICENSE')],
    ['musl', read(emscripten, 'system/lib/libc/musl/COPYRIGHT')],
    ['{fmt}', openingOf('fmt/format.h', /#ifndef/)],
    ['doctest', openingOf('doctest/doctest.h', /#ifndef/) + mit],
    ['toml++', openingOf('toml++/toml.h', /#ifndef/) + mit],
    ["libpng's headers", openingOf('png.h', /#ifndef PNG_H/)],
    ...[...packages].sort().map((name) => {
      const files = readdirSync(join(here, name)).filter((file) => /^licen[cs]e/i.test(file));
      const { license, author } = JSON.parse(read(here, name, 'package.json'));
      const texts = files.map((file) => read(here, name, file));
      return [
        name.replace('node_modules/', ''),
        texts.join('\n') || `${license}. By ${author?.name ?? author}.\n\n${mit}`,
      ];
    }),
  ];
  return parts.map(([name, text]) => `${'='.repeat(80)}\n${name}\n\n${text.trim()}\n\n`).join('');
}
