// Runs WebAssembly programs, one inside another's call. subprojects/texsim/wasm/host.h has what they
// import besides WASI.
import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI } from '@bjorn3/browser_wasi_shim';

import { find, folder, put, rootOf } from './files.js';

const End = { exited: 0, signalled: 1, outOfTime: 2, tooMuchOutput: 3 };
const Signal = { illegal: 4, abort: 6, arithmetic: 8, segment: 11 };

/** @typedef {import('@bjorn3/browser_wasi_shim').Directory} Directory */
/** @typedef {{ end: number, code: number, output: Uint8Array[], messages: Uint8Array[] }} Child */
/** @typedef {{ seconds?: number, mostBytes?: number, onOutput?: (bytes: Uint8Array) => void }} Limits */

/** @param {Uint8Array[]} chunks */
const sizeOf = (chunks) => chunks.reduce((sum, chunk) => sum + chunk.length, 0);

/**
 * Each browser has its own words for a trap.
 * @param {unknown} error
 */
function signalFor(error) {
  if (!(error instanceof Error)) return Signal.abort; // a C++ exception that nothing caught
  if (/by zero/i.test(error.message)) return Signal.arithmetic;
  return /unreachable/i.test(error.message) ? Signal.illegal : Signal.segment;
}

export class Machine {
  files = folder();
  /** @type {WeakMap<object, WebAssembly.Module>} */
  #modules = new WeakMap();

  /**
   * @param {string} path
   * @param {WebAssembly.Module} module
   */
  install(path, module) {
    const file = new File([]);
    this.#modules.set(file, module);
    put(this.files, path, file);
  }

  /**
   * @param {string[]} words
   * @param {Limits} limits
   * @param {Directory} root
   * @returns {Child}
   */
  run(words, { seconds = Infinity, mostBytes = Infinity, onOutput } = {}, root = this.files) {
    const file = find(root, words[0]);
    if (!(file instanceof File)) throw new Error(`There is no program ${words[0]}.`);
    const module =
      this.#modules.get(file) ?? new WebAssembly.Module(/** @type {BufferSource} */ (file.data));
    this.#modules.set(file, module);

    /** @type {Child} */
    const child = { end: -1, code: 0, output: [], messages: [] };
    const hasEnded = () => child.end !== -1;
    // The program's destructors may run as this passes through it, so the first ending counts.
    const end = (/** @type {number} */ how, code = 0) => {
      if (!hasEnded()) Object.assign(child, { end: how, code });
      throw child;
    };
    const pipe = (/** @type {Uint8Array[]} */ chunks, /** @type {number} */ room) =>
      new ConsoleStdout((bytes) => {
        if (hasEnded() || (room -= bytes.length) < 0) end(End.tooMuchOutput);
        chunks.push(bytes);
        if (chunks === child.output) onOutput?.(bytes);
      });
    const output = pipe(child.output, mostBytes);
    const top = Object.assign(new PreopenDirectory('/', new Map()), { dir: root });
    // wasi-libc, which Clang has, looks for its folders from descriptor 3 on.
    const third = words[0] === '/usr/bin/llvm' ? top : pipe(child.messages, 64 << 20);
    const wasi = new WASI(words, [], [new OpenFile(new File([])), output, output, third, top], {
      debug: false,
    });
    const deadline = performance.now() + 1000 * seconds;
    const tick = () => (hasEnded() || performance.now() > deadline) && end(End.outOfTime);

    const memory = () => /** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer;
    const bytesAt = (/** @type {number} */ start, /** @type {number} */ count) =>
      new Uint8Array(memory(), start, count);
    const textAt = (/** @type {number} */ start, /** @type {number} */ count) =>
      new TextDecoder().decode(bytesAt(start, count));
    /** @type {Child} */
    let last;
    /** @type {Record<string, (...numbers: number[]) => unknown>} */
    const host = {
      tick,
      raise: (signal) => end(End.signalled, signal),
      guarded(index, argument) {
        try {
          /** @type {WebAssembly.Table} */ (instance.exports.__indirect_function_table).get(index)(
            argument,
          );
          return 0;
        } catch (error) {
          if (hasEnded()) throw child;
          return signalFor(error);
        }
      },
      spawn: (line, count, path, seconds, mostBytes, ending) => {
        const own = find(root, textAt(path, new Uint8Array(memory(), path).indexOf(0)));
        const inner = own === root ? root : rootOf(/** @type {Directory} */ (own), this.files);
        last = this.run(
          textAt(line, count).split('\0').slice(0, -1),
          { seconds, mostBytes },
          inner,
        );
        new Uint32Array(memory(), ending, 4).set([
          last.end,
          last.code,
          sizeOf(last.output),
          sizeOf(last.messages),
        ]);
      },
      collect(...starts) {
        [last.output, last.messages].forEach((chunks, i) => {
          for (const chunk of chunks)
            bytesAt((starts[i] += chunk.length) - chunk.length, chunk.length).set(chunk);
        });
      },
    };
    const system = {
      ...wasi.wasiImport,
      proc_exit: (/** @type {number} */ status) => end(End.exited, status & 255),
      // The library counts characters where bytes are due.
      args_sizes_get(/** @type {number} */ count, /** @type {number} */ size) {
        new DataView(memory()).setUint32(count, words.length, true);
        new DataView(memory()).setUint32(
          size,
          new TextEncoder().encode(words.join(' ')).length + 1,
          true,
        );
        return 0;
      },
    };
    // The auditor imports the learner's functions, and never calls them.
    const env = new Proxy({}, { get: () => () => end(End.signalled, Signal.illegal) });
    /** @type {WebAssembly.Instance} */
    const instance = new WebAssembly.Instance(module, {
      wasi_snapshot_preview1: system,
      host,
      env,
    });
    try {
      wasi.start(/** @type {Parameters<WASI['start']>[0]} */ (/** @type {unknown} */ (instance)));
      if (!hasEnded()) child.end = End.exited;
    } catch (error) {
      if (!hasEnded()) Object.assign(child, { end: End.signalled, code: signalFor(error) });
    }
    return child;
  }
}
