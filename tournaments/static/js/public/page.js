// Every public page starts here.

import "./closing.js";
import { followEvent } from "./live.js";
import { ownNumber, seats, showMe } from "./me.js";
import "./search.js";
import { showStandings } from "./table.js";

let latest = null;

function show(board, changed) {
  latest = board;
  showMe(board);
  showStandings(board, changed, ownNumber());
  document.dispatchEvent(new Event("shown"));
}

const reconnect = followEvent(show, seats);
document.addEventListener("narrowed", () => show(latest, null));
document.addEventListener("remembered", () => {
  show(latest, null);
  reconnect();
});
window.addEventListener("pageshow", ({ persisted }) => persisted && show(latest, null));
