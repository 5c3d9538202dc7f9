// A card as it is typed, and how it compares with the rules and with what is saved.
// `saved` is the API's card. A row is {trump, bids, tricks}, with null in every empty box.

import { faults, totals, turned } from "../rounds.js";

const full = (numbers) => !numbers.includes(null);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const isBlank = (row) => !row.trump && [...row.bids, ...row.tricks].every((n) => n === null);
export const isComplete = (row) => full(row.bids) && full(row.tricks);

const hasOnlyBids = (row) => full(row.bids) && row.tricks.every((n) => n === null);

export function rowsOf(saved, rounds) {
  const empty = saved.players.map(() => null);
  return saved.schedule.map((deal, index) => ({
    trump: deal.trump ? null : (rounds[index]?.trump ?? null),
    bids: [...(rounds[index]?.bids ?? empty)],
    tricks: [...(rounds[index]?.tricks ?? empty)],
  }));
}

// A card that is being checked starts empty, so that the saved numbers do not lead the eye.
export const freshCard = (saved, checking) => ({
  rows: rowsOf(saved, checking ? [] : saved.rounds),
  first_dealer: saved.first_dealer,
  ended: saved.ended_after !== null,
  confirm: true,
  ruling: false,
  reason: "",
});

export const isUntouched = (card, saved, checking) => same(card, freshCard(saved, checking));

// The saved rounds, by number, that a check has left empty. Ticking that the game was ended
// says that nothing follows the last row typed.
export function passedOver(card, saved, checking) {
  if (!checking) return [];
  const endsHere = card.ended && saved.ended_after === null;
  const rows = card.rows
    .slice(0, saved.rounds.length)
    .slice(0, endsHere ? lengthOf(card) : undefined);
  return rows.flatMap((row, index) => (isBlank(row) ? [index + 1] : []));
}

// The card with these rounds as they are saved.
export function withSaved(card, saved, rounds) {
  const savedRows = rowsOf(saved, saved.rounds);
  const rows = card.rows.map((row, index) => (rounds.includes(index + 1) ? savedRows[index] : row));
  return { ...card, rows };
}

// The saved rounds, by number, that the card would remove or leave without tricks.
export function removedBy(card, saved) {
  const length = lengthOf(card);
  const goes = ({ tricks }, index) =>
    index >= length || (tricks && index === length - 1 && hasOnlyBids(card.rows[index]));
  return saved.rounds.flatMap((round, index) => (goes(round, index) ? [index + 1] : []));
}

// Whether the sheet already says all that the card does, as after a save whose reply was lost.
export function isSaved(card, saved) {
  const sheet = freshCard(saved, false);
  const equal = ["rows", "first_dealer", "ended"].every((key) => same(card[key], sheet[key]));
  return equal && (saved.confirmed || !(card.confirm && mayConfirm(card, saved)));
}

// Takes in what has been saved since `old`, wherever the typist has changed nothing.
export function catchUp(card, old, saved, checking) {
  const [was, now] = [freshCard(old, checking), freshCard(saved, checking)];
  const newer = (mine, before, theirs) => (same(mine, before) ? theirs : mine);
  card.rows = card.rows.map((row, index) => newer(row, was.rows[index], now.rows[index]));
  for (const key of ["first_dealer", "ended"]) card[key] = newer(card[key], was[key], now[key]);
}

export const sameGame = (one, other) =>
  same([one.players, one.schedule], [other.players, other.schedule]);

export const lengthOf = (card) => card.rows.map(isBlank).lastIndexOf(false) + 1;

// Time may have run out between a round's bids and its tricks, and that round is not played.
export function playedOf(card) {
  const length = lengthOf(card);
  return length && hasOnlyBids(card.rows[length - 1]) ? length - 1 : length;
}

export function isWhole(card, saved) {
  if (!card.ended || !lengthOf(card)) return card.rows.every(isComplete);
  const played = playedOf(card);
  if (!played) return saved.ended_after === 0 && !saved.signed;
  return card.rows.slice(0, played).every(isComplete);
}

export const roundsOf = (card) =>
  card.rows
    .slice(0, lengthOf(card))
    .map((row) => ({ ...row, tricks: full(row.tricks) ? row.tricks : null }));

export const dealAt = (card, saved, index) =>
  turned(saved.schedule[index], card.first_dealer - 1, saved.players.length);

// Whether an organiser has already let these bids stand.
export const isRuled = (card, saved, index) =>
  Boolean(saved.rounds[index]?.ruling) && same(saved.rounds[index].bids, card.rows[index].bids);

// A row's faults as far as it is typed. Its empty boxes count only once the typist has `left` it.
export function faultsAt(card, saved, index, left) {
  const row = card.rows[index];
  const length = lengthOf(card);
  if (index >= length) return [];
  const zeroed = (numbers) => numbers.map((number) => number ?? 0);
  const entry = {
    bids: zeroed(row.bids),
    tricks: zeroed(row.tricks),
    trump: row.trump,
    ruling: isRuled(card, saved, index),
  };
  const early = { bids_equal_cards: !full(row.bids), tricks_do_not_add_up: !full(row.tricks) };
  const found = faults(dealAt(card, saved, index), row.bids.length, entry);
  const onlyBid = index === length - 1 && hasOnlyBids(row);
  const gaps = left && !isComplete(row) && !onlyBid ? [{ code: "empty_box" }] : [];
  return [...gaps, ...found.filter((fault) => !early[fault.code])];
}

// Each seat's points and bids made, in the complete rows up to `through`.
export function scoreOf(card, saved, through) {
  const played = card.rows.slice(0, through).filter(isComplete);
  return {
    points: totals(saved.rules, saved.players.length, played),
    made: saved.players.map(
      (_, seat) => played.filter((row) => row.bids[seat] === row.tricks[seat]).length,
    ),
  };
}

// Null where none was signed.
export function signedFigure({ signed }, what, seat) {
  return !signed || (what === "made" && signed.made_known?.[seat] === false) ? null : signed[what][seat];
}

// The seats, from 0, for which a whole card gives other figures than were signed.
export function unlikeSigned(card, saved, figures = ["points", "made"]) {
  if (!saved.signed || !isWhole(card, saved)) return [];
  const score = scoreOf(card, saved);
  const differs = (seat) =>
    figures.some((what) => ![null, score[what][seat]].includes(signedFigure(saved, what, seat)));
  return [...saved.players.keys()].filter(differs);
}

export const mayConfirm = (card, saved) =>
  isWhole(card, saved) && !unlikeSigned(card, saved).length;
