// Hands a learner's files to the judge, which is book/lab/judge/main.cpp.
import { filesIn, find, folder, put } from './files.js';

/** @typedef {Record<string, string>} Files From a file's name to its text. */
/** @typedef {{ command: string, id: string, files: Files, seconds?: number }} Request */
/** @typedef {{ text: string, out: Record<string, Uint8Array> }} Reply */

/**
 * @param {import('./machine.js').Machine} machine
 * @param {Request} request
 * @param {(text: string) => void} onText gets all that has been printed so far
 * @returns {Reply}
 */
export function judge(machine, { command, id, files, seconds = 20 }, onText = () => {}) {
  const own = `workbook/chapters/${id}`;
  for (const path of ['out', 'tmp', 'kit/work', own]) put(machine.files, path, folder());
  for (const [name, text] of Object.entries(files)) put(machine.files, `${own}/${name}`, text);
  const decoder = new TextDecoder();
  let text = '';
  const { end } = machine.run(['/kit/judge', command, id, String(seconds)], {
    onOutput: (bytes) => onText((text += decoder.decode(bytes, { stream: true }))),
  });
  if (end !== 0) throw new Error(`${text}The judge stopped. The browser may be short of memory.`);
  return { text, out: Object.fromEntries(filesIn(find(machine.files, 'out'))) };
}
