// After a first use, keeps the whole site for a visit with no network.

/**
 * @param {string} site its address
 * @param {string} version
 */
export async function keepForOffline(site, version) {
  if (!navigator.serviceWorker) return;
  await navigator.serviceWorker.register(new URL('offline.js', site));
  const name = `site ${site} ${version}`;
  const cache = await caches.open(name);
  // The scripts and styles have names that only a page knows.
  const own = performance.getEntriesByType('resource').map((entry) => entry.name);
  const addresses = [...RELEASE.pages.map((page) => new URL(page, site).href), ...own];
  const keep = async (/** @type {string} */ address) =>
    (await cache.match(address)) ?? cache.add(new Request(address, { cache: 'no-cache' }));
  const wanted = addresses.filter(
    (address) => address.startsWith(site) && !address.endsWith('.bin'),
  );
  const results = await Promise.allSettled(wanted.map(keep));
  if (results.some(({ status }) => status === 'rejected')) return;
  for (const other of await caches.keys()) {
    if (other !== name && other.startsWith(`site ${site} `)) await caches.delete(other);
  }
}
