// Rounds that the server does not have: a conflict to settle, or entries that it would not take.

import { trumpName } from "../rounds.js";
import { formatText } from "../text.js";
import { askFirst, button, h, roundName, short } from "./elements.js";
import { latest } from "./outbox.js";

const pair = ({ bids, tricks }, seat) => `${bids[seat]} / ${tricks?.[seat] ?? "–"}`;

export function conflictView({ labels, rules }, { number, mine, stored }) {
  const row = (name, ...values) =>
    h(
      "tr",
      { class: values[0] !== values[1] && "differs" },
      h("th", { scope: "row" }, name),
      values.map((value) => h("td.number", value)),
    );
  const head = (text) => h("th.number", { scope: "col" }, text);
  return h(
    "section.card.stack.problem",
    { id: "conflict", role: "alert" },
    h("h2", formatText(gettext("Two entries for round %(round)s"), { round: number })),
    h("p", gettext("This round was also entered somewhere else. Ask the table which is right.")),
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          h("th", { scope: "col" }, gettext("Bid / tricks")),
          head(gettext("This phone")),
          head(gettext("The other")),
        ),
      ),
      h(
        "tbody",
        labels.map((name, seat) => row(short(name), pair(mine, seat), pair(stored, seat))),
        rules.trump === "drawn" &&
          row(gettext("Trump"), trumpName(mine.trump), trumpName(stored.trump)),
      ),
    ),
    h(
      "div.pair",
      button("", "keepMine", gettext("Use this phone's")),
      button("", "keepTheirs", gettext("Use the other")),
    ),
  );
}

export function refusedView(steps, { code, detail }, { asking }) {
  const advice =
    code === "sheet_confirmed"
      ? gettext(
          "The sheet was confirmed before these arrived. Show them to the organiser. If the sheet is reopened, they are sent by themselves.",
        )
      : [detail, " ", gettext("Show these rounds to the organiser.")];
  return unsaved("refused", steps, advice, discard(asking, "discardRefused"));
}

export function goneView(steps, { asking }) {
  const advice = gettext(
    "Open the table's new card on this phone to send these rounds, or show them to the organiser.",
  );
  return unsaved("stranded", steps, advice, discard(asking, "discardAll"));
}

export function strandedView(steps, { numbers }, key, { asking }) {
  const samePlayers = steps.every((step) => String(step.numbers) === String(numbers));
  let advice = gettext(
    "The sheet was reset before these arrived. Ask the organiser whether they still count.",
  );
  if (steps[0].key !== key) {
    advice = gettext("These were entered with the table's old card. Send them to this sheet.");
  }
  if (!samePlayers) {
    advice = gettext("The table has other players now. Show these rounds to the organiser.");
  }
  return unsaved(
    "stranded",
    steps,
    advice,
    samePlayers && button(".primary", "adopt", gettext("Send them to this sheet")),
    discard(asking, "discardStranded"),
  );
}

export function leftBehindView(step) {
  const sentence = gettext(
    "This phone has unsent rounds from table %(table)s, sitting %(sitting)s.",
  );
  return h(
    "div.notice.warning.stack.tight",
    h("p", formatText(sentence, step)),
    h("a.button", { href: `../${step.key}/` }, gettext("Open that sheet to send them")),
  );
}

const discard = (asking, action) =>
  askFirst(asking, action, {
    look: ".danger",
    label: gettext("Discard them"),
    question: gettext("These rounds exist only on this phone. Discard them for good?"),
    yes: gettext("Yes, discard"),
  });

function unsaved(id, steps, advice, ...buttons) {
  const round = ({ number, entry, labels }) =>
    h(
      "table",
      h(
        "caption",
        roundName(number),
        " · ",
        trumpName(entry.trump),
        " · ",
        h("small", gettext("Bid / tricks")),
      ),
      h(
        "tbody",
        labels.map((name, seat) =>
          h("tr", h("th", { scope: "row" }, short(name)), h("td.number", pair(entry, seat))),
        ),
      ),
    );
  return h(
    "section.card.stack.problem",
    { id },
    h("h2", gettext("Rounds that are not saved")),
    h("p", { role: "alert" }, advice),
    buttons,
    latest(steps).map(round),
  );
}

export function outageView(cause) {
  const promise = gettext("The phone tries again by itself. Play on.");
  return h("p.notice.warning", { id: "outage", role: "alert" }, `${cause} ${promise}`);
}
