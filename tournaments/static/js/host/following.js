// Follows the event's pulse, and fetches only what concerns this table.

import { follow } from "../stream.js";
import * as copy from "./saved-sheet.js";
import { stream } from "./page.js";
import { draw, passing } from "./screen.js";
import * as sync from "./sync.js";

// Tells the organiser that the phone is alive, and catches up if the stream has died unnoticed.
const LOOK_MS = 60000;
// An announcement or the clock reaches every table at once, so they fetch in the order of their numbers.
const TURN_MS = 20;

let layoutSeen = null;

function hear({ revision, layout, tables, next }, first) {
  if (JSON.stringify(next) !== JSON.stringify(passing.nextSeats)) {
    passing.nextSeats = next;
    draw();
  }
  const rearranged = layout !== layoutSeen;
  layoutSeen = layout;
  if (first || (tables.includes(copy.sheet.id) && revision !== copy.sheet.revision)) sync.refetch();
  else if (rearranged) setTimeout(sync.refetch, TURN_MS * (copy.sheet.table - 1));
}

export function followEvent() {
  // When the stream breaks, a request finds out whether contact is lost.
  if (stream)
    follow(stream, hear, (connected) => connected || (sync.state.contact && sync.refetch()));
  const look = () => document.hidden || sync.refetch();
  setInterval(look, LOOK_MS);
  document.addEventListener("visibilitychange", look);
  window.addEventListener("online", sync.refetch);
}
