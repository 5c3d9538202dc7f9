// What concerns the table as a whole: its result, where its players go next, and its call.

import { figure, formatText } from "../text.js";
import { askFirst, button, h } from "./elements.js";

export function resultView(game, { asking }) {
  const { sheet, places, totals } = game;
  const seats = [...places.keys()].sort((one, other) => places[one] - places[other]);
  const row = (seat) =>
    h(
      "tr",
      { class: places[seat] === 1 && "winner" },
      h("td", `${places[seat]}.`),
      h(
        "th",
        { scope: "row" },
        sheet.labels[seat],
        sheet.left_after[seat] !== null && [" ", h("span.badge", gettext("Stand-in"))],
      ),
      h("td.number", figure(totals[seat])),
    );
  const counts = sheet.ended_after !== 0 || sheet.unchecked;
  const ended = counts
    ? gettext("The organiser ended the game after round %(round)s.")
    : gettext("The game was ended with no complete round, and counts for nothing.");
  return h(
    "section.card.stack",
    { id: "result" },
    h("h2", { tabindex: "-1" }, gettext("The game is over")),
    sheet.ended_after !== null && h("p", formatText(ended, { round: sheet.ended_after })),
    sheet.unchecked && h("p", gettext("These totals are from the paper card.")),
    counts && h("table.result", h("tbody", seats.map(row))),
    confirmation(game, asking),
  );
}

function confirmation(game, asking) {
  if (game.sheet.confirmed) {
    return h(
      "p.notice.success",
      { id: "confirmed" },
      gettext("The sheet is confirmed. Only the organiser can change it now."),
    );
  }
  // A copy of the sheet that an earlier release kept has no `disagreement`.
  if (game.sheet.disagreement?.length) return disagreementView(game.sheet);
  if (game.confirming) {
    return h(
      "p.notice.warning",
      { id: "confirming" },
      game.sheet.run_elsewhere
        ? gettext("The confirmation has not been sent. Show the sheet to the organiser.")
        : gettext("The confirmation is waiting to be sent. Keep this page open."),
    );
  }
  return askFirst(asking, "confirm", {
    look: ".primary",
    label: gettext("Confirm the sheet"),
    question: gettext("Does everyone agree? After this, only the organiser can change the sheet."),
    yes: gettext("Yes, confirm"),
  });
}

function disagreementView({ disagreement, labels }) {
  const sentence = gettext(
    "%(name)s: signed for %(signed)s points and %(signed_made)s made. The rounds give %(counted)s and %(made)s.",
  );
  const withoutMade = gettext("%(name)s: signed for %(signed)s points. The rounds give %(counted)s.");
  const line = (one) => {
    const [signed, counted] = [one.signed_points, one.points].map(figure);
    const words = one.made_known === false ? withoutMade : sentence;
    return h("p", formatText(words, { ...one, name: labels[one.seat - 1], signed, counted }));
  };
  return h(
    "div.notice.warning.stack.tight",
    { id: "disagreement", role: "alert" },
    h("b", gettext("Not confirmed: the rounds and the signed card differ.")),
    disagreement.map(line),
    h(
      "p",
      gettext(
        "Your rounds are saved. If one was tapped wrongly, correct it below. Otherwise the score desk decides.",
      ),
    ),
  );
}

export function nextView({ sheet }, seats) {
  if (!seats.length) return null;
  const row = (number, index) => {
    const next = seats.find((seat) => seat.number === number);
    const where = next
      ? h("b", formatText(gettext("Table %(table)s, seat %(seat)s"), next))
      : h("span.muted", gettext("Not seated"));
    return h("tr", h("th", { scope: "row" }, sheet.labels[index]), h("td.number", where));
  };
  return h(
    "section.card.stack.tight",
    { id: "next" },
    h("h2", formatText(gettext("Next: sitting %(sitting)s"), seats[0])),
    h("table", h("tbody", sheet.numbers.map(row))),
  );
}

export function callView({ sheet }, { callFailed }) {
  return h(
    "div.stack.tight",
    { id: "call" },
    h(
      "div",
      { "aria-live": "polite" },
      sheet.calling && h("p.notice.warning", gettext("The organiser has been called.")),
      callFailed && h("p.notice.error", gettext("That did not get through. Raise a hand instead.")),
    ),
    button("", "call", sheet.calling ? gettext("Cancel the call") : gettext("Call the organiser")),
  );
}
