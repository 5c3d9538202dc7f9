// Follows the event's pulse, and fetches only what concerns this table.

import { follow } from "../stream.js";
import * as copy from "./saved-sheet.js";
import { stream } from "./page.js";
import { draw, passing } from "./screen.js";
import { ask } from "./server.js";
import * as sync from "./sync.js";

// Tells the organiser that the phone is alive, and catches up if the stream has died unnoticed.
const LOOK_MS = 60000;
// A change of layout reaches every table at once, so they fetch in the order of their numbers.
const TURN_MS = 20;

let layoutSeen = null;
let seatsKnown = false;

async function fetchNextSeats() {
  seatsKnown = true;
  const { data } = await ask("GET", "next/").catch(() => ({}));
  if (data) passing.nextSeats = data;
  else seatsKnown = false;
  draw();
}

function fetchAll() {
  sync.refetch();
  fetchNextSeats();
}

function hear({ revision, layout, tables = [] }, first) {
  const rearranged = layout !== layoutSeen;
  layoutSeen = layout;
  const ours = tables.includes(copy.sheet.id) && revision !== copy.sheet.revision;
  if (rearranged && !first) return setTimeout(fetchAll, TURN_MS * (copy.sheet.table - 1));
  if (first || ours) sync.refetch();
  if (first || !seatsKnown) fetchNextSeats();
}

export function followEvent() {
  // When the stream breaks, a request finds out whether contact is lost.
  if (stream)
    follow(stream, hear, (connected) => connected || (sync.state.contact && sync.refetch()));
  const look = () => document.hidden || (seatsKnown ? sync.refetch() : fetchAll());
  setInterval(look, LOOK_MS);
  document.addEventListener("visibilitychange", look);
  window.addEventListener("online", sync.refetch);
}
