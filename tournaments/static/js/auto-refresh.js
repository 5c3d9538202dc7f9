// Refreshes a page's live parts when the event changes. For the few screens that run an event: a
// hall of phones must not answer a change by fetching.

import { refresh } from "./patch.js";
import { follow } from "./stream.js";

// A page that is slow to make is asked for less often, which leaves the server free for saves.
const REST_MS = 700;
const RESTS_A_FETCH = 4;
const LONGEST_REST_MS = 3000;
// Such things as "last heard from" age without any change to the event.
const IDLE_MS = 20000;
// For a line that is about to change without the event doing so.
const AWAITED_MS = 3000;

const lost = document.querySelector("[data-pulse]");
let shown = Number(lost.dataset.revision);
let wanted = false;
let busy = false;

async function catchUp() {
  wanted = true;
  if (busy) return;
  busy = true;
  while (wanted && !document.hidden) {
    wanted = false;
    const askedAt = performance.now();
    try {
      await refresh();
    } catch {
      wanted = true;
    }
    const rest = Math.min(RESTS_A_FETCH * (performance.now() - askedAt), LONGEST_REST_MS);
    await new Promise((resolve) => setTimeout(resolve, Math.max(rest, REST_MS)));
  }
  busy = false;
}

follow(
  lost.dataset.pulse,
  ({ revision }) => {
    if (revision !== shown || wanted) catchUp();
    shown = revision;
  },
  (connected) => (lost.hidden = connected),
);
setInterval(catchUp, IDLE_MS);
setInterval(() => document.querySelector("[data-awaited]") && catchUp(), AWAITED_MS);
