// Lets the page open offline, which browsers allow only under HTTPS.

import { servedSheet, worker } from "./page.js";

export async function keepPageOffline() {
  if (!navigator.serviceWorker || !servedSheet) return;
  try {
    await navigator.serviceWorker.register(worker);
    // This first visit went past the worker, so it is told what the page is made of.
    const files = performance.getEntriesByType("resource").map(({ name }) => name);
    (await navigator.serviceWorker.ready).active.postMessage([location.href, ...files]);
  } catch {
    // A private window may refuse. The page then works as it does over plain HTTP.
  }
}
