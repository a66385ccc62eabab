// The worker in which programs are built, run and judged. Stop ends it, and the page starts another.
import { unzipSync } from 'fflate';

import { download } from './download.js';
import { put } from './files.js';
import { judge } from './judge.js';
import { Machine } from './machine.js';

/**
 * @typedef {{ progress: number } | { status: string } | { text: string } | { error: string }
 *   | { reply: import('./judge.js').Reply }} Message
 */

/** @param {Message} message */
const tell = (message) => postMessage(message);

// A kernel's fault is a trap, whose stack nobody reads.
Error.stackTraceLimit = 0;

async function start() {
  const machine = new Machine();
  const [compiler, ...archives] = download(RELEASE.archives, (progress) => tell({ progress }));
  await Promise.all([
    compiler.then(async (bytes) =>
      machine.install('usr/bin/llvm', await WebAssembly.compile(bytes)),
    ),
    ...archives.map(async (archive) => {
      for (const [name, bytes] of Object.entries(unzipSync(await archive)))
        put(machine.files, name, bytes);
    }),
  ]);
  return machine;
}

/** @type {Promise<Machine> | undefined} */
let started;

onmessage = async (/** @type {MessageEvent<import('./judge.js').Request>} */ { data }) => {
  try {
    const machine = await (started ??= start());
    tell({ status: data.command === 'check' ? 'Checking…' : 'Running…' });
    tell({ reply: judge(machine, data, (text) => tell({ text })) });
  } catch (error) {
    if (error instanceof WebAssembly.CompileError)
      tell({ error: `This browser may be too old to run the compiler. ${error.message}` });
    else tell({ error: error instanceof Error ? error.message : String(error) });
  }
};
