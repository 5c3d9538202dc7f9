// The phone's copy of the sheet as the server last gave it.

import * as storage from "../storage.js";
import * as outbox from "./outbox.js";
import { key, servedSheet } from "./page.js";

const NAME = `sheet.${key}`;
const KEPT_MS = 30 * 24 * 3600 * 1000;

function isOlder(one, other) {
  if (!other) return false;
  if (one.revision < other.revision || one.layout < other.layout) return true;
  // Until a sheet is reset, none of its rounds goes away or back to an earlier revision.
  const lacks = ({ number, revision }) => (one.rounds[number - 1]?.revision ?? 0) < revision;
  return outbox.gameOf(one) === outbox.gameOf(other) && other.rounds.some(lacks);
}

// The page may be older than the stored copy: the service worker serves it when offline.
export let sheet = storage.read(NAME)?.sheet ?? servedSheet;
if (servedSheet && !isOlder(servedSheet, sheet)) sheet = servedSheet;

// `before` was the copy when the request left, so an answer older than that is not just late.
export function accept(fresh, before) {
  if (isOlder(fresh, before)) outbox.addFirst(before, lostSince(before, fresh));
  else if (isOlder(fresh, sheet)) return;
  sheet = fresh;
  storage.write(NAME, { sheet, at: Date.now() });
}

// The server has been restored from a backup. These steps bring it up to what it had.
function lostSince(had, restored) {
  const sameGame = outbox.gameOf(had) === outbox.gameOf(restored);
  const steps = [];
  const [{ dealer }] = had.schedule;
  if (!restored.rounds.length && dealer !== restored.schedule[0].dealer) {
    steps.push({ kind: "dealer", seat: dealer });
  }
  for (const { number, bids, tricks, trump, revision } of had.rounds) {
    const [entry, stored] = [{ bids, tricks, trump }, sameGame && restored.rounds[number - 1]];
    if (outbox.covers(stored, entry)) continue;
    const over = stored && stored.revision < revision ? stored : null;
    steps.push({ kind: "round", number, entry, over, base: over?.revision ?? 0 });
  }
  return steps;
}

// Another tab removes a step once it is saved, and this tab must then have the round.
export function followOtherTabs() {
  const theirs = storage.read(NAME)?.sheet;
  if (theirs && !isOlder(theirs, sheet)) sheet = theirs;
}

// Waiting steps are never cleared away.
export function clearOldCopies() {
  for (const name of [...storage.names("sheet."), ...storage.names("draft.")]) {
    if (Date.now() - storage.read(name)?.at > KEPT_MS) storage.remove(name);
  }
}
