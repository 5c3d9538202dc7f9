// Sentences about the standings, as standings/rows.py words them.

import { figure, formatText } from "../text.js";
import { letter } from "./groups.js";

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
    if (!Object.values(upper.figures).some(Boolean)) return "";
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

function nextGroup({ stage, stages }, index) {
  if (index === Infinity) return gettext("no group");
  return formatText(stage + 1 === stages ? gettext("%(group)s final") : gettext("group %(group)s"), { group: letter(index) });
}

// Pairs of a kind and its words.
export function remarks(board, row, below, overall, startsGroup) {
  const heading = board.cut?.heading?.get(row.number);
  return Object.entries({
    border: startsGroup && formatText(gettext("%(group)s from here"), { group: nextGroup(board, heading.best) }),
    overall: row.rank !== overall && formatText(gettext("rank %(rank)s overall"), { rank: overall }),
    [row.aheadOn === board.measures[1] ? "ahead-in-view" : "ahead"]:
      row.aheadOn && note(board, row, below),
    level: board.cut?.tied.has(row.number) ? gettext("level at the cut") : heading?.best < heading?.worst && gettext("level at a border"),
    awaiting: row.awaitingCard && !board.allAwaitCards && gettext("awaiting their card"),
  }).filter(([, text]) => text);
}

export function rankInWords({ rank, provisional }) {
  if (!rank) return gettext("No rank");
  return formatText(gettext("Rank %(rank)s"), { rank }) + (provisional ? ` (${gettext("provisional")})` : "");
}

// What a rank means for the player, or why there is none, as standings/outlook.py says it.
export function outlook(board, row) {
  if (row.unplayed) return gettext("No game that counts");
  return [placeInGroup(board, row), distanceToCut(board, row), prospect(board, row)].filter(Boolean).join(" · ");
}

function placeInGroup({ stage, stages, ranked }, { group, rank }) {
  if (group === undefined) return "";
  const place = rank - ranked.findIndex((one) => one.group === group);
  const sentence = stage === stages ? gettext("No. %(place)s in the %(group)s final") : gettext("No. %(place)s in group %(group)s");
  return formatText(sentence, { place, group: letter(group) });
}

function prospect(board, { number }) {
  const heading = board.cut?.heading?.get(number);
  if (!heading) return "";
  const [best, worst] = [nextGroup(board, heading.best), nextGroup(board, heading.worst)];
  if (best === worst) return formatText(gettext("As things stand: %(group)s"), { group: best });
  return formatText(gettext("As things stand: from %(best)s to %(worst)s"), { best, worst });
}

function distanceToCut({ cut, passedOver, measures }, { number, group, figures }) {
  if (!cut?.firstOut || passedOver.has(number)) return "";
  if (cut.tied.has(number)) return gettext("Level at the cut");
  const [other, sentence] = cut.safe.has(number)
    ? [cut.firstOut, gettext("Above the cut by %(gap)s on %(measure)s")]
    : [cut.lastIn, gettext("Below the cut by %(gap)s on %(measure)s")];
  // Scores do not compare across groups.
  if (other.group !== group) return cut.safe.has(number) ? gettext("Above the cut") : gettext("Below the cut");
  const measure = measures.find((name) => figures[name] !== other.figures[name]);
  if (!measure) return "";
  const gap = figure(Math.abs(figures[measure] - other.figures[measure]));
  return formatText(sentence, { gap, measure: MEASURES[measure] });
}
