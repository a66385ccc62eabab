// The learner's work as a zip file, laid out as a copy of the workbook is.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

/** @typedef {import('./store.js').Files} Files */

// The page for one's own program is stored as a chapter of this name.
export const own = 'your-program';

// As for a chapter's folder on the command line.
export const mostBytes = 1 << 20;
const mostFiles = 100;

class TooLarge extends Error {}

/** @param {string} id */
const placesOf = (id) => ({
  files: id === own ? `${own}/` : `chapters/${id}/`,
  starter: `checks/${id}/starter/`,
});

/** @param {import('./store.js').Store} store */
export function pack(store) {
  /** @type {Record<string, Uint8Array>} */
  const entries = {};
  const add = (/** @type {string} */ folder, /** @type {Files} */ files) => {
    for (const [name, text] of Object.entries(files)) entries[folder + name] = strToU8(text);
  };
  for (const id of store.ids()) {
    const work = store.read(id);
    if (!work) continue;
    const places = placesOf(id);
    add(places.files, work.files);
    work.copies.forEach((copy, i) => add(`backups/${id}/${i + 1}/`, copy.files));
    if (id !== own) add(places.starter, work.starter);
  }
  return zipSync(entries);
}

/**
 * Also takes a zip of a copy of the workbook, or of its chapters/, within any folder.
 * @param {Uint8Array} bytes
 * @returns {{ id: string, files: Files, starter: Files }[]}
 */
export function unpack(bytes) {
  const wanted =
    /(^|\/)(chapters\/\d\d-[^/]+|checks\/[^/]+\/starter|your-program)\/[^./][^/]*\.(cu|cuh|cc|cpp|cxx|h|hh|hpp|hxx|inc|inl)$/;
  let total = 0;
  let entries;
  try {
    entries = unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!wanted.test(name.replaceAll('\\', '/'))) return false;
        if (originalSize > mostBytes)
          throw new TooLarge(`${name} is larger than the limit of 1 MiB.`);
        if ((total += originalSize) > 16 * mostBytes)
          throw new TooLarge('Its programs are larger than the limit of 16 MiB.');
        return true;
      },
    });
  } catch (error) {
    throw error instanceof TooLarge ? error : new Error('It is not a zip file.');
  }
  const within = (/** @type {string} */ place) =>
    Object.entries(entries).flatMap(([name, data]) => {
      const [, rest] = `/${name.replaceAll('\\', '/')}`.split(`/${place}`);
      return rest === undefined ? [] : [{ name: rest, data }];
    });
  const filesIn = (/** @type {string} */ place) => {
    const found = within(place);
    if (found.length > mostFiles) throw new Error(`${place} has more than ${mostFiles} files.`);
    if (new Set(found.map(({ name }) => name)).size < found.length)
      throw new Error(`It has two copies of ${place}.`);
    return Object.fromEntries(
      found.map(({ name, data }) => {
        if (data.includes(0))
          throw new Error(`${place}${name} is UTF-16 or not text. Save it as UTF-8.`);
        return [name, strFromU8(data).replace(/\r\n?/g, '\n')];
      }),
    );
  };
  const chapters = [...RELEASE.chapters, own].map((id) => {
    const places = placesOf(id);
    return { id, files: filesIn(places.files), starter: filesIn(places.starter) };
  });
  return chapters.filter(({ files }) => Object.keys(files).length > 0);
}
