// What browsers allow only under HTTPS: opening the page offline, and keeping the screen awake.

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

let lock = null;

// Browsers drop the lock when the page is hidden, and refuse it on a low battery.
export function keepAwake(wanted) {
  if (!navigator.wakeLock) return;
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock.request("screen").catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
