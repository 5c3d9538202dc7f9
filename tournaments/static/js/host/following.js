// Follows the event's pulse, and fetches only what concerns this table.

import { follow } from "../stream.js";
import * as copy from "./saved-sheet.js";
import { stream } from "./page.js";
import { draw, passing } from "./screen.js";
import { ask } from "./server.js";
import * as sync from "./sync.js";

// Tells the organiser that the phone is alive, and catches up if the stream has died unnoticed.
const LOOK_MS = 60000;

let layoutSeen = null;
let seatsKnown = false;

async function fetchNextSeats() {
  seatsKnown = true;
  const { data } = await ask("GET", "next/").catch(() => ({}));
  if (data) passing.nextSeats = data;
  else seatsKnown = false;
  draw();
}

function hear({ revision, layout, tables = [] }, first) {
  const rearranged = first || layout !== layoutSeen;
  layoutSeen = layout;
  const ours = tables.includes(copy.sheet.id) && revision !== copy.sheet.revision;
  if (rearranged || ours) sync.refetch();
  if (rearranged || !seatsKnown) fetchNextSeats();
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
