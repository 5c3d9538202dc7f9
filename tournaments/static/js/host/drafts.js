// Half-tapped rounds: the one in play, one that is being corrected, and an earlier one that waiting
// rounds need. They survive a reload.

import * as storage from "../storage.js";
import { gameOf, sameBids, sameEntry } from "./outbox.js";
import { key } from "./page.js";

function nameOf({ correcting, earlier }) {
  if (correcting) return `draft.${key}.correction`;
  return `draft.${key}.${earlier ? "earlier" : "round"}`;
}

function stored(game, kind) {
  const draft = storage.read(nameOf(kind));
  const fits =
    draft?.game === gameOf(game.sheet) && game.deals[draft.number - 1]?.cards === draft.cards;
  return fits ? draft : null;
}

export function newDraft(game, number) {
  const entry = game.entries[number - 1];
  const blank = Array(game.players).fill(null);
  return {
    game: gameOf(game.sheet),
    number,
    cards: game.deals[number - 1].cards,
    correcting: Boolean(entry?.tricks),
    earlier: game.held.length > 0,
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
  // A correction stays open if its round changes meanwhile. Saving it then shows both.
  const correction = stored(game, { correcting: true });
  if (correction && correction.number <= game.complete) return correction;
  if (game.finished) return null;

  const fresh = newDraft(game, game.complete + 1);
  const kept = stored(game, fresh);
  if (kept?.number !== fresh.number) return fresh;
  const { bids, tricks, row, trump } = kept;
  if (!sameEntry(kept.over, fresh.over)) return { ...fresh, tricks };
  const draft = { ...fresh, bids, tricks, row, trump: game.deals[kept.number - 1].trump ?? trump };
  // The tricks are never shown beside bids that are not saved.
  return changesBids(draft) ? { ...draft, row: "bids" } : draft;
}

export const changesBids = (draft) => Boolean(draft.over) && !sameBids(draft, draft.over);

// Whether the draft shows other numbers than are saved for its round.
export const changesSaved = (draft) =>
  changesBids(draft) || (draft.correcting && !sameEntry(draft, draft.over));

// Taps that were not saved when their round was entered, or the sheet confirmed, somewhere else.
// `mine` has null where nothing was tapped yet.
export function overtaken(game) {
  const kinds = [{}, { earlier: true }, ...(game.sheet.confirmed ? [{ correcting: true }] : [])];
  const drafts = kinds.map((kind) => stored(game, kind)).filter(Boolean);
  return drafts.map((draft) => overtakenBy(game.entries[draft.number - 1], draft)).find(Boolean);
}

function overtakenBy(theirs, draft) {
  if (!theirs || (sameEntry(theirs, draft.over) && !draft.correcting)) return null;
  const tapped = (row) =>
    draft[row].some((number) => number !== null) &&
    String(draft[row]) !== String(draft.over?.[row]);
  const bids = tapped("bids") || changesBids(draft);
  const tricks = tapped("tricks");
  const mine = {
    bids: bids ? draft.bids : theirs.bids,
    trump: (bids && draft.trump) || theirs.trump,
    tricks: tricks && theirs.tricks ? draft.tricks : theirs.tricks,
  };
  if (sameEntry(mine, theirs)) return null;
  const unlike = (row) => mine[row]?.some((n, seat) => n !== null && n !== theirs[row][seat]);
  const differs = unlike("bids") || unlike("tricks") || mine.trump !== theirs.trump;
  return {
    draft,
    number: draft.number,
    mine,
    stored: theirs,
    differs,
    row: bids ? "bids" : "tricks",
  };
}

// The entry that the draft's button would save. Numbers still to be tapped are null.
export function entryOf({ bids, tricks, trump, row, correcting }) {
  return { bids, tricks: correcting || row === "tricks" ? tricks : null, trump };
}

export const keep = (draft) => storage.write(nameOf(draft), { ...draft, at: Date.now() });

export const drop = (draft) => storage.remove(nameOf(draft));

// A draft from another home gives way to later taps here.
export function takeIn(draft) {
  if (!(storage.read(nameOf(draft))?.at > draft.at)) storage.write(nameOf(draft), draft);
}
