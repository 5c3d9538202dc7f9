// Asks where a phone that has picked a name should be.

import * as storage from "../storage.js";
import { timeout } from "../timeout.js";

const TIMEOUT_MS = 8000;
const RETRY_MS = 3000;
const LOOK_MS = 15000;

// The address that gives this phone its code and name on a spare, where its cookies do not follow.
let way = null;
export const wayBack = () => way ?? storage.read("way-back");

export function comeBackBy(address) {
  if (/^\/p\/\?[\w.=&-]+$/.test(address)) storage.write("way-back", address);
}

async function comeBack() {
  const address = storage.read("way-back");
  if (!address) return;
  const reply = await fetch(address, { redirect: "manual", signal: timeout(TIMEOUT_MS) });
  if (reply.status >= 500) throw new Error(`The server answered ${reply.status}.`);
  storage.remove("way-back");
}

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
      await comeBack();
      const reply = await fetch(address(), { redirect: "error", signal: timeout(TIMEOUT_MS) });
      place = await reply.json();
    } catch {
      // Tried again below.
    }
    if (mine !== latest) return;
    if (place?.state) way = place.way_back ?? null;
    if (place?.state) onPlace(place);
    else retry = setTimeout(ask, RETRY_MS * (1 + Math.random()));
  }

  setInterval(() => isDue() && ask(), LOOK_MS);
  document.addEventListener("visibilitychange", ask);
  window.addEventListener("online", ask);
  return ask;
}
