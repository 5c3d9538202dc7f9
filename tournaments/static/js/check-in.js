// Sends the door's ticks. A tick is shown only once the server has it.

import { refresh } from "./patch.js";
import { showNotice } from "./text.js";

const TIMEOUT_MS = 10000;
// A second tap this soon on the same button is a double tap, not a change of mind.
const DOUBLE_TAP_MS = 600;

const list = document.getElementById("found");
const search = document.getElementById("search").elements.q;
const notSaved = document.getElementById("not-saved");
// By row and field, so that a later success cannot hide someone else's failure.
const failures = new Map();
let last = { button: null, at: 0 };

async function send(button) {
  const body = new FormData(list);
  body.set(button.name, button.value);
  const signal = AbortSignal.timeout?.(TIMEOUT_MS);
  const reply = await fetch(button.formAction, { method: "POST", body, signal }).catch(() => null);
  if (reply?.status === 204) return null;
  return reply?.status === 409 ? reply.text() : gettext("Not saved. Check the network and tap again.");
}

// Until this script has come, the browser sends the form by itself.
list.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { submitter: button, timeStamp } = event;
  if (button === last.button && timeStamp - last.at < DOUBLE_TAP_MS) return;
  last = { button, at: timeStamp };
  const row = button.closest("li");
  // The next name can be typed straight over this one.
  if (search.value && button.name === "checked_in") {
    search.focus({ preventScroll: true });
    search.select();
  }
  button.setAttribute("aria-busy", "true");
  const failure = await send(button);
  if (failure) failures.set(row.id + button.name, `${row.dataset.name}: ${failure}`);
  else failures.delete(row.id + button.name);
  showNotice(notSaved, [...failures.values()].join(" "), "error");
  if (failure) last.button = null;
  else await refresh().catch(() => {});
  button.removeAttribute("aria-busy");
});
