// The files that the processes share, all in memory.
import { Directory, File, OpenFile } from '@bjorn3/browser_wasi_shim';

/** @typedef {import('@bjorn3/browser_wasi_shim').Inode} Inode */

export const folder = () => new Directory(new Map());

/**
 * @param {Directory} root
 * @param {string} path
 * @returns {Inode | undefined}
 */
export function find(root, path) {
  /** @type {Inode | undefined} */
  let place = root;
  for (const name of path.split('/')) {
    if (name && name !== '.')
      place = place instanceof Directory ? place.contents.get(name) : undefined;
  }
  return place;
}

/**
 * Makes the folders on the way too.
 * @param {Directory} root
 * @param {string} path
 * @param {Uint8Array | string | Inode} content
 */
export function put(root, path, content) {
  const names = path.split('/').filter(Boolean);
  let place = root;
  for (const name of names.slice(0, -1)) {
    if (!(place.contents.get(name) instanceof Directory)) place.contents.set(name, folder());
    place = /** @type {Directory} */ (place.contents.get(name));
  }
  if (typeof content === 'string') content = new TextEncoder().encode(content);
  const inode =
    content instanceof Uint8Array ? Object.assign(new File([]), { data: content }) : content;
  place.contents.set(names[names.length - 1], inode);
}

/**
 * @param {Inode | undefined} place
 * @param {string} path
 * @returns {[string, Uint8Array][]}
 */
export function filesIn(place, path = '') {
  if (place instanceof File) return [[path, place.data]];
  if (!(place instanceof Directory)) return [];
  return [...place.contents].flatMap(([name, inner]) =>
    filesIn(inner, path ? `${path}/${name}` : name),
  );
}

/**
 * A process's root: its own folder, in which the machine's top folders show through.
 * @param {Directory} own
 * @param {Directory} machine
 */
export function rootOf(own, machine) {
  const contents = new Proxy(own.contents, {
    get(map, key) {
      if (key === 'get')
        return (/** @type {string} */ name) => map.get(name) ?? machine.contents.get(name);
      const member = Reflect.get(map, key);
      return typeof member === 'function' ? member.bind(map) : member;
    },
  });
  return Object.assign(folder(), { contents });
}

// The library copies a whole file at every write that lengthens it.
const write = OpenFile.prototype.fd_write;
OpenFile.prototype.fd_write = function (/** @type {Uint8Array} */ bytes) {
  const { file } = this;
  const size = Number(this.file_pos) + bytes.length;
  if (size > 256 << 20) return { ret: 22, nwritten: 0 }; // EFBIG
  if (size > file.data.length) {
    let buffer = file.data.buffer;
    if (file.data.byteOffset !== 0 || size > buffer.byteLength) {
      buffer = new ArrayBuffer(2 * size);
      new Uint8Array(buffer).set(file.data);
    }
    file.data = new Uint8Array(buffer, 0, size);
  }
  return write.call(this, bytes);
};
