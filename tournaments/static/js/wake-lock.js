// Keeps the screen lit. Browsers allow it under HTTPS, and on the computer that runs the site.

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
