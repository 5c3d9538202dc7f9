// Sentences about the standings, as standings/rows.py words them.

import { figure, formatText } from "../text.js";

const MEASURES = {
  points: pgettext("measure", "points"),
  placement: pgettext("measure", "placement"),
  wins: pgettext("measure", "wins"),
  made: pgettext("measure", "bids made"),
  best_game: pgettext("measure", "best game"),
};

function note(board, upper, lower) {
  if (upper.aheadOn === "play_off") return gettext("ahead by play-off or lot");
  if (upper.aheadOn === "earlier_stage") {
    return formatText(gettext("ahead on rank in the stage before, %(upper)s to %(lower)s"), {
      upper: board.earlier[upper.number] ?? "–",
      lower: board.earlier[lower.number] ?? "–",
    });
  }
  return formatText(gettext("ahead on %(measure)s, %(upper)s to %(lower)s"), {
    measure: MEASURES[upper.aheadOn],
    upper: figure(upper.figures[upper.aheadOn]),
    lower: figure(lower.figures[upper.aheadOn]),
  });
}

// Pairs of a kind and its words.
export function remarks(board, row, below, overall) {
  return Object.entries({
    overall: row.rank !== overall && formatText(gettext("rank %(rank)s overall"), { rank: overall }),
    [row.aheadOn === board.measures[1] ? "ahead-in-view" : "ahead"]:
      row.aheadOn && note(board, row, below),
    level: board.cut?.tied.has(row.number) && gettext("level at the cut"),
    awaiting: row.awaitingCard && !board.allAwaitCards && gettext("awaiting their card"),
  }).filter(([, text]) => text);
}

export function rankInWords({ rank, provisional }) {
  if (!rank) return gettext("No rank");
  return formatText(gettext("Rank %(rank)s"), { rank }) + (provisional ? ` (${gettext("provisional")})` : "");
}

// Or why there is none, for a player without a rank.
export function distanceToCut({ cut, out, measures }, { number, figures, unplayed }) {
  if (unplayed) return gettext("No game that counts");
  if (!cut?.firstOut || out.has(number)) return "";
  if (cut.tied.has(number)) return gettext("Level at the cut");
  const [other, sentence] = cut.safe.has(number)
    ? [cut.firstOut, gettext("Above the cut by %(gap)s on %(measure)s")]
    : [cut.lastIn, gettext("Below the cut by %(gap)s on %(measure)s")];
  const measure = measures.find((name) => figures[name] !== other.figures[name]);
  if (!measure) return "";
  const gap = figure(Math.abs(figures[measure] - other.figures[measure]));
  return formatText(sentence, { gap, measure: MEASURES[measure] });
}
