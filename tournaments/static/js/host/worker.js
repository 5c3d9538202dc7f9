// The service worker. It keeps the host's page and its files for when the network fails, and never
// touches the API.

const CACHE = "bondebridge-host";
const TIMEOUT_MS = 4000;
// When the page itself came from the cache, its files do not each wait for the network.
let offline = false;

const isPage = ({ pathname }) => /^\/t\/[\w-]+\/$/.test(pathname);
const isFile = ({ pathname }) => pathname.startsWith("/static/") || pathname === "/words.js";
const isOurs = (url) => url.origin === location.origin && (isPage(url) || isFile(url));

async function fetchAndKeep(request) {
  const reply = await fetch(request);
  if (reply.status >= 500) throw new Error(`The server answered ${reply.status}.`);
  if (reply.ok) {
    const copy = reply.clone();
    // A full cache must not cost the reply.
    await caches
      .open(CACHE)
      .then((cache) => cache.put(request, copy))
      .catch(() => {});
  }
  return reply;
}

async function answer(request) {
  const kept = await caches.match(request, { ignoreVary: true });
  const page = request.mode === "navigate";
  if (!kept) return fetchAndKeep(request);
  if (offline && !page) return kept;
  const late = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS, kept));
  const reply = await Promise.race([fetchAndKeep(request).catch(() => kept), late]);
  if (page) offline = reply === kept;
  return reply;
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  const addresses = event.data.filter((address) => isOurs(new URL(address)));
  const keep = async (address) =>
    (await caches.match(address, { ignoreVary: true })) ?? fetchAndKeep(address);
  event.waitUntil(Promise.allSettled(addresses.map(keep)));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && isOurs(new URL(request.url))) event.respondWith(answer(request));
});
