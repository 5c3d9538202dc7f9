// The game as the table knows it: the server's sheet with the waiting steps laid over it.

import { dealOf, places, sum, totals, turned } from "../rounds.js";
import { covers, sameBids } from "./outbox.js";

export function gameFrom(sheet, waiting) {
  const players = sheet.labels.length;
  const length = sheet.ended_after ?? sheet.schedule.length;
  const steps = sheet.confirmed ? [] : waiting;

  const entries = sheet.rounds.slice(0, length);
  const rounds = steps.filter((step) => step.entry).sort((one, other) => one.number - other.number);
  for (const { number, entry } of rounds) {
    const follows = number === 1 || entries[number - 2]?.tricks;
    if (number > length || !follows || entry.bids.length !== players) continue;
    const known = entries[number - 1];
    if (covers(known, entry)) continue;
    const ruling = known && sameBids(known, { ...entry, trump: known.trump }) ? known.ruling : "";
    entries[number - 1] = {
      ...entry,
      tricks: entry.tricks ?? known?.tricks ?? null,
      ruling,
      waits: true,
    };
  }

  const named = steps.filter((step) => step.kind === "dealer").pop();
  const turn = named && !sheet.rounds.length ? named.seat - sheet.schedule[0].dealer : 0;
  const deals = sheet.schedule
    .slice(0, length)
    .map(({ number }) => turned(dealOf(sheet, number), turn, players));

  const adjusted = (seat) =>
    sum(sheet.adjustments.filter((row) => row.seat === seat + 1).map((row) => row.points));
  const scores = sheet.unchecked
    ? sheet.totals
    : totals(sheet.rules, players, entries).map((total, seat) => total + adjusted(seat));
  const complete = entries.filter((entry) => entry.tricks).length;
  const finished = sheet.finished || complete === length;
  const confirming = finished && steps.some((step) => step.kind === "confirm");

  return {
    sheet,
    players,
    deals,
    entries,
    complete,
    totals: scores,
    places: places(scores),
    finished,
    // Steps that cannot be sent until the round in play has its tricks.
    held: finished ? [] : rounds.filter(({ number }) => number > complete + 1),
    confirming,
    locked: sheet.confirmed || confirming,
  };
}
