// Ranks a stage from its players' figures, as scoring/ranking.py does. One score moves many ranks,
// so the stream sends only the figures.

const PROVISIONAL = 1;
const AWAITING_CARD = 2;
const UNCHECKED = 4;
const UNPLAYED = 8;

function player([number, points, placement, wins, made, best_game, marks], parts) {
  return {
    number,
    // Equal numbers of parts give equal quotients, so ties stay exact.
    figures: { points, placement: placement / parts, wins: wins / parts, made, best_game },
    provisional: Boolean(marks & PROVISIONAL),
    awaitingCard: Boolean(marks & AWAITING_CARD),
    unchecked: Boolean(marks & UNCHECKED),
    unplayed: Boolean(marks & UNPLAYED),
  };
}

export class Board {
  constructor({ revision, stage, parts, measures, rows, earlier, out, places, first_place: firstPlace }) {
    Object.assign(this, { revision, stage, parts, measures, earlier, places, firstPlace, out: new Set(out) });
    this.players = new Map(rows.map((row) => [row[0], player(row, parts)]));
    this.update([]);
  }

  // Takes the rows of a message. Those of disqualified players are passed over.
  update(rows) {
    for (const row of rows) if (this.players.has(row[0])) this.players.set(row[0], player(row, this.parts));
    this.winner = null;
    const all = [...this.players.values()];
    this.unranked = all.filter(({ unplayed }) => unplayed).sort((a, b) => a.number - b.number);
    const ranked = this.rank(all.filter(({ unplayed }) => !unplayed));
    const first = ranked.filter(({ rank }) => rank === 1).map(({ number }) => number);
    if (String(this.firstPlace?.among) === String(first)) this.winner = this.firstPlace.winner;
    this.ranked = this.winner ? this.rank(ranked) : ranked;
    this.cut = this.findCut();
  }

  // Some or all of the players in order, each with `rank`, and `aheadOn` where that needs saying.
  among(wanted) {
    return this.rank(this.ranked.filter(({ number }) => wanted(number)));
  }

  rank(players) {
    const key = ({ number, figures }) => [
      ...this.measures.map((measure) => -figures[measure]),
      this.earlier[number] ?? Number.MAX_SAFE_INTEGER,
      number === this.winner ? 0 : 1,
    ];
    const separators = [...this.measures, "earlier_stage", "play_off"];
    const differ = (a, b) => a.key.findIndex((value, index) => value !== b.key[index]);
    const rows = players.map((one) => ({ ...one, key: key(one), aheadOn: null }));
    rows.sort((a, b) => {
      const index = differ(a, b);
      return index < 0 ? a.number - b.number : a.key[index] - b.key[index];
    });
    rows.forEach((row, position) => {
      const above = rows[position - 1];
      const index = above ? differ(above, row) : 0;
      row.rank = index < 0 ? above.rank : position + 1;
      if (index > 0) above.aheadOn = separators[index];
    });
    return rows;
  }

  // `lastIn` and `firstOut` stand on each side of the line. Null while everyone is level.
  findCut() {
    if (!this.places || !(this.ranked.at(-1)?.rank > 1)) return null;
    const able = this.ranked.filter(({ number }) => !this.out.has(number));
    const [lastIn, firstOut] = [able[this.places - 1], able[this.places]];
    const level = firstOut && lastIn.rank === firstOut.rank ? lastIn.rank : null;
    const numbers = (rows) => new Set(rows.map(({ number }) => number));
    return {
      safe: numbers(able.slice(0, this.places).filter(({ rank }) => rank !== level)),
      tied: numbers(able.filter(({ rank }) => rank === level)),
      lastIn,
      firstOut,
    };
  }
}
