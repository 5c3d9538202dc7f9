// Asks where a phone that has picked a name should be.

import { timeout } from "../timeout.js";

const TIMEOUT_MS = 8000;
const RETRY_MS = 3000;
const LOOK_MS = 15000;

// Gives a function that asks. It is also called when the phone wakes, and now and then for as long
// as `isDue()`, since no stream tells of the series' next night.
export function watchPlace(address, onPlace, isDue = () => true) {
  let latest = 0;
  let retry = null;

  async function ask() {
    clearTimeout(retry);
    if (document.hidden) return;
    const mine = ++latest;
    let place = null;
    try {
      const reply = await fetch(address(), { redirect: "error", signal: timeout(TIMEOUT_MS) });
      place = await reply.json();
    } catch {
      // Tried again below.
    }
    if (mine !== latest) return;
    if (place?.state) onPlace(place);
    else retry = setTimeout(ask, RETRY_MS * (1 + Math.random()));
  }

  setInterval(() => isDue() && ask(), LOOK_MS);
  document.addEventListener("visibilitychange", ask);
  window.addEventListener("online", ask);
  return ask;
}
