// Sends the door's ticks. A tick is shown only once the server has it.

import { refresh } from "./patch.js";
import { showNotice } from "./text.js";
import { timeout } from "./timeout.js";
import { pressedButton } from "./pressed-button.js";

const TIMEOUT_MS = 10000;
// A second tap this soon on the same button is a double tap, not a change of mind.
const DOUBLE_TAP_MS = 600;
// Nobody reads a name and aims this soon after it has slid into place.
const SETTLING_MS = 700;

const list = document.getElementById("found");
const search = document.getElementById("search").elements.q;
const notSaved = document.getElementById("not-saved");
// By row and field, so that a later success cannot hide someone else's failure.
const failures = new Map();
let last = { button: null, at: 0 };
// Who stood in each place of the list for this search, and when someone else slid into it.
let shown = { search: location.search, names: names(), movedAt: [] };

function names() {
  return [...list.querySelectorAll("li")].map((row) => `${row.id} ${row.dataset.name}`);
}

document.addEventListener("refreshed", ({ timeStamp }) => {
  const now = names();
  const moved = (name, place) => (name === shown.names[place] ? shown.movedAt[place] : timeStamp);
  const movedAt = location.search === shown.search ? now.map(moved) : [];
  shown = { search: location.search, names: now, movedAt };
});

async function whyNotSaved(reply) {
  if (!reply) return gettext("Not saved. Check the network and tap again.");
  if (reply.status === 409) return reply.text();
  if (reply.redirected) return gettext("Not saved. You are signed out. Reload the page and sign in.");
  if (reply.status === 404) return gettext("Not saved. You no longer have access to this event. Ask the organiser.");
  if (reply.status === 403) return gettext("Not saved. Reload the page and tap again.");
  return gettext("Not saved. The server has a fault. Tap again, and tell the organiser if it goes on.");
}

function report(key, row, failure) {
  if (failure) failures.set(key, `${row.dataset.name}: ${failure}`);
  else failures.delete(key);
  showNotice(notSaved, [...failures.values()].join(" "), "error");
}

async function send(button) {
  const body = new FormData(list);
  body.set(button.name, button.value);
  const signal = timeout(TIMEOUT_MS);
  const reply = await fetch(button.formAction, { method: "POST", body, signal }).catch(() => null);
  return reply?.status === 204 ? null : whyNotSaved(reply);
}

// Until this script has come, the browser sends the form by itself.
list.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [button, { timeStamp }] = [pressedButton(list), event];
  if (button === last.button && timeStamp - last.at < DOUBLE_TAP_MS) return;
  const row = button.closest("li");
  const place = [...row.parentElement.children].indexOf(row);
  if (timeStamp - shown.movedAt[place] < SETTLING_MS) {
    // Where this phone's own tick made the row go, this is that tick's second tap.
    const isDoubleTap = place === last.place && timeStamp - last.at < DOUBLE_TAP_MS + SETTLING_MS;
    if (!isDoubleTap) report("moved", row, gettext("Not saved, since the list moved. Tap again if this is the one."));
    return;
  }
  last = { button, place, at: timeStamp };
  // The next name can be typed straight over this one.
  if (search.value && button.name === "checked_in") {
    search.focus({ preventScroll: true });
    search.select();
  }
  button.setAttribute("aria-busy", "true");
  const failure = await send(button);
  failures.delete("moved");
  report(row.id + button.name, row, failure);
  if (failure) last.button = null;
  else await refresh().catch(() => {});
  button.removeAttribute("aria-busy");
});
