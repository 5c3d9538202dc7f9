// The whole sheet, as on paper. Tapping a complete round corrects it.

import { totals } from "../rounds.js";
import { figure, formatText } from "../text.js";
import { button, h, roundName, short, signed, suit } from "./elements.js";

export function sheetView(game, { editable, marked = [] }) {
  const { labels } = game.sheet;
  const firstNames = labels.map((label) => label.split(" ")[0]);
  const column = (name, seat) => {
    const shared = firstNames.indexOf(name) !== firstNames.lastIndexOf(name);
    const shown = h("span.clipped", short(shared ? labels[seat] : name));
    return h("th", { scope: "col" }, h("div.column-name", shown));
  };
  return h(
    "section.stack.tight",
    { id: "whole-sheet" },
    h("h2", gettext("The whole sheet")),
    h(
      "p.muted.small",
      gettext("Bid / tricks, and the running total."),
      editable && game.complete > 0 && [" ", gettext("Tap a round to correct it.")],
    ),
    h(
      "table.whole",
      { class: game.players > 4 && "crowded" },
      h("thead", h("tr", h("th", { scope: "col" }, gettext("Round")), firstNames.map(column))),
      h(
        "tbody",
        game.deals.map((deal) => roundRow(game, deal, editable, marked.includes(deal.number))),
      ),
      h(
        "tfoot",
        h(
          "tr",
          h("th", { scope: "row" }, gettext("Total")),
          game.totals.map((total) => h("td", figure(total))),
        ),
      ),
    ),
    notes(game).map((note) => h("p.small", note)),
  );
}

function roundRow(game, { number, cards, trump }, editable, marked) {
  const entry = game.entries[number - 1];
  const running =
    entry?.tricks && totals(game.sheet.rules, game.players, game.entries.slice(0, number));
  const shown = trump ?? entry?.trump;
  const label = [h("b", number, entry?.ruling && "*"), h("small", cards, shown && suit(shown))];
  const correct = editable && running && { "data-action": "correct", "data-value": number };
  const name = formatText(gettext("Correct round %(round)s"), { round: number });
  const cell = (_, seat) => {
    if (!entry) return h("td");
    const bid = entry.bids[seat];
    if (!running) return h("td", h("small", `${bid}/–`));
    const made = bid === entry.tricks[seat];
    return h(
      "td",
      h(made ? "small.made" : "small.muted", `${bid}/${entry.tricks[seat]}`),
      h(made ? "b" : "span.muted", figure(running[seat])),
    );
  };
  return h(
    "tr",
    { ...correct, class: (entry?.waits && "waits") || (marked && "differs") },
    h(
      "th",
      { scope: "row" },
      correct ? button("", "correct", label, { ...correct, "aria-label": name }) : h("div", label),
    ),
    game.totals.map(cell),
  );
}

function notes({ sheet, entries }) {
  const ruling = ({ ruling: reason }, index) =>
    reason &&
    formatText(gettext("* %(round)s stands by the organiser's ruling: %(reason)s"), {
      round: roundName(index + 1),
      reason,
    });
  const adjustment = ({ seat, points, reason }) =>
    formatText(gettext("Adjustment of %(points)s for %(name)s: %(reason)s"), {
      points: signed(points),
      name: sheet.labels[seat - 1],
      reason,
    });
  const standIn = (round, seat) =>
    round !== null &&
    formatText(gettext("A stand-in plays for %(name)s from round %(round)s."), {
      name: sheet.labels[seat],
      round: round + 1,
    });
  return [
    entries.some((entry) => entry.waits) && gettext("Shaded rounds are waiting to be sent."),
    sheet.unchecked && gettext("The last line has the totals signed on the paper card."),
    ...entries.map(ruling),
    ...sheet.adjustments.map(adjustment),
    ...sheet.left_after.map(standIn),
  ].filter(Boolean);
}
