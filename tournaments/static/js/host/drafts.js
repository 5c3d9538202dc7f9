// Half-tapped rounds: the one in play, and one that is being corrected. They survive a reload.

import * as storage from "../storage.js";
import { gameOf, sameEntry } from "./outbox.js";
import { key } from "./page.js";

const nameOf = (correcting) => `draft.${key}.${correcting ? "correction" : "round"}`;

export function newDraft(game, number) {
  const entry = game.entries[number - 1];
  const blank = Array(game.players).fill(null);
  return {
    game: gameOf(game.sheet),
    number,
    cards: game.deals[number - 1].cards,
    correcting: Boolean(entry?.tricks),
    row: entry ? "tricks" : "bids",
    bids: entry?.bids ?? blank,
    tricks: entry?.tricks ?? blank,
    trump: game.deals[number - 1].trump ?? entry?.trump ?? null,
    over: entry ?? null,
    base: entry ? (entry.revision ?? null) : 0,
  };
}

// What the host is tapping, or null when there is nothing to enter.
export function openDraft(game) {
  if (game.locked) return null;
  const fits = (draft) =>
    draft?.game === gameOf(game.sheet) && game.deals[draft.number - 1]?.cards === draft.cards;
  // A correction stays open if its round changes meanwhile. Saving it then shows both.
  const correction = storage.read(nameOf(true));
  if (fits(correction) && correction.number <= game.complete) return correction;
  if (game.finished) return null;

  const fresh = newDraft(game, game.complete + 1);
  const kept = storage.read(nameOf(false));
  if (!fits(kept) || kept.number !== fresh.number) return fresh;
  const { bids, tricks, row, trump } = kept;
  if (!sameEntry(kept.over, fresh.over)) return { ...fresh, tricks };
  return { ...fresh, bids, tricks, row, trump: game.deals[kept.number - 1].trump ?? trump };
}

// The entry that the draft's button would save. Numbers still to be tapped are null.
export function entryOf({ bids, tricks, trump, row, correcting }) {
  return { bids, tricks: correcting || row === "tricks" ? tricks : null, trump };
}

export const keep = (draft) => storage.write(nameOf(draft.correcting), { ...draft, at: Date.now() });

export const drop = (draft) => storage.remove(nameOf(draft.correcting));
