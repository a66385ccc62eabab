// The service worker. With no network, it answers from what page/offline.js has kept.
addEventListener('fetch', (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== 'GET' || request.url.endsWith('.bin')) return;
  const kept = async () =>
    (await caches.match(request, { ignoreSearch: true })) ?? Response.error();
  event.respondWith(fetch(request).catch(kept));
});

addEventListener('activate', (/** @type {any} */ event) =>
  event.waitUntil(event.target.clients.claim()),
);
