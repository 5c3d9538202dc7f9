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

// The rounds as they were before each change that this phone has seen.
export let earlier = storage.read(NAME)?.earlier ?? [];

export function versionOf({ number, bids, tricks, trump, revision }) {
  return { number, bids, tricks, trump, revision };
}

function keep(fresh) {
  const isChanged = (round) => !outbox.sameEntry(round, fresh.rounds[round.number - 1]);
  const sameGame = sheet && outbox.gameOf(sheet) === outbox.gameOf(fresh);
  earlier = sameGame ? [...earlier, ...sheet.rounds.filter(isChanged).map(versionOf)] : [];
  sheet = fresh;
  storage.write(NAME, { sheet, earlier, at: Date.now() });
}

// `before` was the copy when the request left, so an answer older than that is not just late.
export function accept(fresh, before) {
  if (isOlder(fresh, before)) outbox.addFirst(before, lostSince(before, earlier, fresh));
  else if (isOlder(fresh, sheet)) return;
  keep(fresh);
}

// For a page from another home. A copy from when this address was the home is of no more use.
export function startAfresh() {
  if (servedSheet) keep(servedSheet);
}

// The server has been restored from a backup, or is a spare that was a little behind. These steps
// bring it up to what the phone `had`. They replace only what the phone has `seen` replaced, since
// anything else was entered there afterwards, and comes up as a conflict.
export function lostSince(had, seen, now) {
  const sameGame = now && outbox.gameOf(had) === outbox.gameOf(now);
  const steps = [];
  const [{ dealer }] = had.schedule;
  const isChosen = had.rounds.length > 0 || dealer !== 1;
  if (now && !now.rounds.length && isChosen && dealer !== now.schedule[0].dealer) {
    steps.push({ kind: "dealer", seat: dealer });
  }
  for (const { number, bids, tricks, trump, revision } of had.rounds) {
    const [entry, stored] = [{ bids, tricks, trump }, sameGame && now.rounds[number - 1]];
    if (outbox.covers(stored, entry)) continue;
    const wasSeen = seen.some((old) => old.number === number && outbox.sameEntry(old, stored));
    const over = wasSeen && stored.revision < revision ? stored : null;
    steps.push({ kind: "round", number, entry, over, base: over?.revision ?? 0 });
  }
  return steps;
}

// Another tab removes a step once it is saved, and this tab must then have the round.
export function followOtherTabs() {
  const theirs = storage.read(NAME);
  if (theirs?.sheet && !isOlder(theirs.sheet, sheet)) ({ sheet, earlier = [] } = theirs);
}

// Waiting steps are never cleared away.
export function clearOldCopies() {
  for (const name of [...storage.names("sheet."), ...storage.names("draft.")]) {
    if (Date.now() - storage.read(name)?.at > KEPT_MS) storage.remove(name);
  }
}
