// Fetches the tools once, and keeps them for later visits and for use offline.
import { XzReadableStream } from 'xz-decompress';

/** @typedef {{ name: string, bytes: number }} Archive Its name changes when its content does. */

// A page from plain http, or in a private window, may have no cache. It then downloads each time.
const kept = Promise.resolve(globalThis.caches?.open(`tools ${new URL('.', location.href)}`)).catch(
  () => undefined,
);

/**
 * @param {Archive} archive
 * @param {(bytes: number) => void} arrived
 */
async function unpacked({ name }, arrived) {
  const cache = await kept;
  const old = await cache?.match(name);
  const response = old ?? (await fetch(name).catch(() => undefined));
  if (!response) throw new Error('The compiler could not be downloaded. Are you offline?');
  if (!response.ok || !response.body)
    throw new Error(
      'The site has changed since this page was opened. Reload it; your work is kept.',
    );
  const stored = old ? undefined : cache?.put(name, response.clone()).catch(() => {});
  const counter = new TransformStream({
    transform(chunk, next) {
      arrived(chunk.length);
      next.enqueue(chunk);
    },
  });
  // The decoder takes one stream at a time, so each is in hand before it begins.
  const packed = await new Response(response.body.pipeThrough(counter)).blob();
  await stored;
  try {
    return new Uint8Array(await new Response(new XzReadableStream(packed.stream())).arrayBuffer());
  } catch {
    await cache?.delete(name);
    throw new Error('The download was damaged. Try again.');
  }
}

/**
 * @param {Archive[]} archives
 * @param {(share: number) => void} onProgress
 */
export function download(archives, onProgress) {
  kept.then(async (cache) => {
    for (const request of (await cache?.keys()) ?? []) {
      if (!archives.some(({ name }) => request.url.endsWith(name))) await cache?.delete(request);
    }
  });
  const total = archives.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  return archives.map((archive) =>
    unpacked(archive, (bytes) => onProgress((done += bytes) / total)),
  );
}
