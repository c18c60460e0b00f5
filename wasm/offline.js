// The service worker. It keeps one build's files together, so that the page opens with no network.
// A newer build takes over when the last tab of the old one has been closed.

const worker = /** @type {any} */ (self);
const OURS = `patience ${worker.registration.scope} `;
const CACHE = `${OURS}__VERSION__`;

async function keepFiles() {
  const names = Object.keys(await (await fetch("files.json", { cache: "no-cache" })).json());
  const cache = await caches.open(CACHE);
  /** @param {string} name */
  async function keep(name) {
    const response = await fetch(name, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${name} could not be loaded.`);
    // A copy forgets that the host redirected it. A browser opens no page from a redirected response.
    await cache.put(name, new Response(response.body, response));
  }
  await Promise.all(["./", "files.json", ...names].map(keep));
}

async function dropOlderFiles() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function kept(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepFiles());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlderFiles());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(kept(event.request));
