// Keeps one whole release for use offline. The builder fills in the next two lines.
const folder = "ASSETS/";
const files = /** @type {string[]} */ ([/* FILES */]);

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
const assets = home + "assets/";
// A release's cache, and the lock that its pages hold, are named by the address of its folder.
const release = home + folder;
const patienceMs = 4000;

/**
 * Takes a file from the HTTP cache, but never writes there: where that cache is small, as in a
 * private window, two downloads that share an entry fail, and one of them may be the page's.
 * @param {string} address
 */
async function download(address) {
  const cached = await fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(() => undefined);
  const response = cached?.ok ? cached : await fetch(address, { cache: "no-store" });
  if (!response.ok) throw new Error(`${address}: HTTP ${response.status}`);
  return response;
}

/** A file under later/ is the page's to fetch. Once it has, every release brings its own. */
async function wantedFiles() {
  const kept = /** @type {string[]} */ ([]);
  for (const name of await caches.keys()) {
    if (name.startsWith(assets)) kept.push(...(await (await caches.open(name)).keys()).map((request) => request.url.slice(name.length)));
  }
  return files.filter((name) => !name.startsWith("later/") || kept.includes(name));
}

async function install() {
  const page = await fetch(home, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(folder)) throw new Error("the host is between two releases");
  const cache = await caches.open(release);
  await Promise.all((await wantedFiles()).map(async (name) => cache.put(release + name, await download(release + name))));
  await cache.put(home, page);
  await worker.skipWaiting();
}

// An open tab of an older release still needs its files, which the host no longer has.
async function dropUnusedReleases() {
  if (worker.registration.installing || worker.registration.waiting) return;
  for (const name of await caches.keys()) {
    if (name === release || !name.startsWith(assets)) continue;
    await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock && caches.delete(name));
  }
}

/** The host's page comes first, so that a link from a newer release opens. @param {Request} request */
async function page(request) {
  const kept = await caches.match(home, { cacheName: release, ignoreVary: true });
  if (!kept) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).then((r) => (r.status < 400 ? r : kept), () => kept);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, patienceMs, kept))]);
}

/** @param {Request} request */
async function asset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim().then(dropUnusedReleases)));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.mode === "navigate" && (address === home || address === home + "index.html")) {
    event.respondWith(page(event.request));
    event.waitUntil(dropUnusedReleases());
  } else if (address.startsWith(assets)) {
    event.respondWith(asset(event.request));
  }
});
