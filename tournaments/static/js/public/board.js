// Ranks a stage from its players' figures, as scoring/ranking.py does. One score moves many ranks,
// so the stream sends only the figures.

import { groupSizes, prospects } from "./groups.js";

const PROVISIONAL = 1;
const AWAITING_CARD = 2;
const UNPLAYED = 8;
const MADE_UNKNOWN = 16;

function player([number, points, placement, wins, counted, best_game, marks], parts) {
  const made = marks & MADE_UNKNOWN ? null : counted;
  return {
    number,
    // Equal numbers of parts give equal quotients, so ties stay exact.
    figures: { points, placement: placement / parts, wins: wins / parts, made, best_game },
    provisional: Boolean(marks & PROVISIONAL),
    awaitingCard: Boolean(marks & AWAITING_CARD),
    unplayed: Boolean(marks & UNPLAYED),
  };
}

function firstDifference({ key: one }, { key: other }) {
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return index;
  return -1;
}

// Those who are level until the bids made share their rank, if these are not known for one of them.
function levelWhereUnknown(rows, deciding) {
  const before = ({ key }) => String(key.slice(0, -deciding));
  const unknown = new Set(rows.filter(({ figures }) => figures.made === null).map(before));
  for (const row of rows) if (unknown.has(before(row))) row.key.fill(0, -deciding, -1);
}

function compare(a, b) {
  const index = firstDifference(a, b);
  return index < 0 ? a.number - b.number : a.key[index] - b.key[index];
}

export class Board {
  constructor({ revision, stage, parts, measures, rows, earlier, out, places, first_place: firstPlace, ...more }) {
    Object.assign(this, { revision, stage, parts, measures, earlier, places, firstPlace, out: new Set(out) });
    Object.assign(this, { stages: more.stages, nextGroups: more.next_groups, passedOver: new Set(more.passed_over) });
    // A is 0. In a stage without groups, everyone's is undefined.
    const groups = new Map(more.groups.flatMap((numbers, index) => numbers.map((number) => [number, index])));
    this.players = new Map(rows.map(([number]) => [number, { number, group: groups.get(number), rank: null, aheadOn: null }]));
    // It is kept from one update to the next, since a list that is nearly in order sorts quickly.
    this.order = [...this.players.values()];
    // They have no place in the order, though their games may go on. Only those with news are here.
    this.disqualified = new Map();
    this.update(rows);
  }

  // Takes the rows of a message.
  update(rows) {
    for (const row of rows) {
      const one = this.players.get(row[0]);
      if (one) Object.assign(one, player(row, this.parts), { rank: null, aheadOn: null });
      if (one) one.key = this.key(one);
      else if (this.out.has(row[0])) this.disqualified.set(row[0], { ...player(row, this.parts), rank: null });
    }
    const lacked = this.lacksMade;
    this.lacksMade = this.measures.includes("made") && this.order.some(({ figures }) => figures.made === null);
    // One player's figures may then change the order of others among themselves.
    this.anyMayMove = lacked || this.lacksMade;
    if (this.anyMayMove) this.renewKeys(this.order);
    const awaits = ({ awaitingCard }) => awaitingCard;
    this.allAwaitCards = this.order.some(awaits) && this.order.every((one) => awaits(one) || this.out.has(one.number));
    const winner = this.players.get(this.firstPlace?.winner);
    winner?.key.splice(-1, 1, 1);
    this.order.sort((a, b) => a.unplayed - b.unplayed || (a.unplayed ? a.number - b.number : compare(a, b)));
    this.unranked = this.order.filter(({ unplayed }) => unplayed);
    this.ranked = this.rank(this.order.slice(0, this.order.length - this.unranked.length));
    const first = winner && this.ranked.filter(({ rank }) => rank === 1).map(({ number }) => number);
    if (winner && String(this.firstPlace.among) === String(first)) {
      winner.key.splice(-1, 1, 0);
      this.rank(this.ranked.sort(compare));
    }
    this.cut = this.findCut();
  }

  // Some of the players in order, each with the `rank` and `aheadOn` that hold among them.
  among(wanted) {
    return this.rank(this.ranked.filter(({ number }) => wanted(number)).map((one) => ({ ...one })));
  }

  // Who won a play-off is left as it is.
  renewKeys(rows) {
    for (const row of rows) row.key = [...this.key(row).slice(0, -1), row.key[row.key.length - 1]];
    levelWhereUnknown(rows.filter(({ unplayed }) => !unplayed), this.measures.length + 2 - this.measures.indexOf("made"));
  }

  // The least comes first. Its last part is 0 for the winner of a play-off.
  key({ number, group = 0, figures }) {
    return [group, ...this.measures.map((measure) => -figures[measure]), this.earlier[number] ?? Number.MAX_SAFE_INTEGER, 1];
  }

  // Gives rows that are in order their `rank`, and `aheadOn` where that needs saying.
  rank(rows) {
    const separators = [...this.measures, "earlier_stage", "play_off"];
    rows.forEach((row, position) => {
      const above = rows[position - 1];
      const index = above ? firstDifference(above, row) : 0;
      row.rank = index < 0 ? above.rank : position + 1;
      row.aheadOn = null;
      if (index > 1) above.aheadOn = separators[index - 1];
    });
    return rows;
  }

  // `lastIn` and `firstOut` stand on each side of the line. Null while everyone is level.
  findCut() {
    if (!this.places || !(this.ranked[this.ranked.length - 1]?.rank > 1)) return null;
    const able = this.ranked.filter(({ number }) => !this.passedOver.has(number));
    const [lastIn, firstOut] = [able[this.places - 1], able[this.places]];
    const level = firstOut && lastIn.rank === firstOut.rank ? lastIn.rank : null;
    const numbers = (rows) => new Set(rows.map(({ number }) => number));
    return {
      safe: numbers(able.slice(0, this.places).filter(({ rank }) => rank !== level)),
      tied: numbers(able.filter(({ rank }) => rank === level)),
      lastIn,
      firstOut,
      heading: this.nextGroups && prospects(able, groupSizes(this.places, this.nextGroups, able.length)),
    };
  }
}
