// Rounds that the server does not have: a conflict to settle, or entries that it would not take.

import { trumpName } from "../rounds.js";
import { aboutRounds, formatText, roundsInWords } from "../text.js";
import { askFirst, button, h, roundName, short } from "./elements.js";
import { latest } from "./outbox.js";

const pair = ({ bids, tricks }, seat) => `${bids[seat] ?? "–"} / ${tricks?.[seat] ?? "–"}`;

// A number that one of the two does not have is no difference.
const differAt = (one, other, seat) =>
  ["bids", "tricks"].some((row) => {
    const [mine, theirs] = [one[row]?.[seat] ?? null, other[row]?.[seat] ?? null];
    return mine !== null && theirs !== null && mine !== theirs;
  });

function bothEntries({ labels, rules }, { mine, stored }) {
  const row = (name, differs, ...values) =>
    h(
      "tr",
      { class: differs && "differs" },
      h("th", { scope: "row" }, name),
      values.map((value) => h("td.number", value)),
    );
  const head = (text) => h("th.number", { scope: "col" }, text);
  const seatRow = (name, seat) =>
    row(short(name), differAt(mine, stored, seat), pair(mine, seat), pair(stored, seat));
  const trumps = [mine.trump, stored.trump];
  return h(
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
      labels.map(seatRow),
      rules.trump === "drawn" &&
        row(gettext("Trump"), trumps[0] !== trumps[1], ...trumps.map(trumpName)),
    ),
  );
}

function twoEntries(sheet, entries, advice, ...buttons) {
  return h(
    "section.card.stack.problem",
    { id: "conflict", role: "alert" },
    h("h2", formatText(gettext("Two entries for round %(round)s"), { round: entries.number })),
    h("p", advice),
    bothEntries(sheet, entries),
    h("div.pair", buttons),
  );
}

const askTheTable = () =>
  gettext("This round was also entered somewhere else. Ask the table which is right.");

export const conflictView = (sheet, conflict) =>
  twoEntries(
    sheet,
    conflict,
    askTheTable(),
    button("", "keepMine", gettext("Use this phone's")),
    button("", "keepTheirs", gettext("Use the other")),
  );

export function overtakenView({ sheet, locked }, overtaken, { settling }) {
  const choice = (look, action, label) => button(look, action, label, { disabled: settling });
  if (!overtaken.differs) {
    return h(
      "section.card.stack",
      { id: "conflict", role: "alert" },
      h("h2", roundName(overtaken.number)),
      h("p", gettext("Another phone has saved this round, and it agrees with your taps.")),
      bothEntries(sheet, overtaken),
      choice(".primary", "dropTaps", gettext("Go on")),
    );
  }
  const view = (...rest) => twoEntries(sheet, overtaken, ...rest);
  const theirs = choice("", "dropTaps", gettext("Use the other"));
  if (locked) {
    const advice = gettext(
      "The sheet was confirmed before your taps were saved. If they are right, show them to the organiser.",
    );
    return view(advice, theirs);
  }
  return view(askTheTable(), choice("", "keepTaps", gettext("Use this phone's")), theirs);
}

export function refusedView({ rounds }, steps, { code, detail }, { asking }) {
  const advice =
    code === "sheet_confirmed"
      ? gettext(
          "The sheet was confirmed before these arrived. Show them to the organiser. If the sheet is reopened, they are sent by themselves.",
        )
      : [detail, " ", gettext("Show these rounds to the organiser.")];
  const compared = steps.map((step) => ({ ...step, saved: rounds[step.number - 1] }));
  return unsaved("refused", compared, advice, discard(asking, "discardRefused", steps));
}

const numbersOf = (steps) => latest(steps).map(({ number }) => number);

export function heldNotice({ held, complete }) {
  const sentence = gettext("Save round %(round)s, and the phone then sends %(rounds)s.");
  const facts = { round: complete + 1, rounds: roundsInWords(numbersOf(held)) };
  return h("p.notice.warning", { id: "held-notice", role: "status" }, formatText(sentence, facts));
}

export function heldView(steps, { asking }) {
  const advice = gettext("These are sent once the rounds before them are saved.");
  return unsaved("held", steps, advice, discard(asking, "discardHeld", steps));
}

export function goneView(steps, { asking }) {
  const advice = gettext(
    "Open the table's new card on this phone. If it does not offer to send these rounds, show them to the organiser.",
  );
  return unsaved("stranded", steps, advice, discard(asking, "discardAll", steps));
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
    discard(asking, "discardStranded", steps),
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

const discard = (asking, action, steps) =>
  askFirst(asking, action, {
    look: ".danger",
    label: gettext("Discard them"),
    question: aboutRounds(
      gettext("Only this phone has these numbers for %(rounds)s. Discard them for good?"),
      numbersOf(steps),
    ),
    yes: gettext("Yes, discard"),
  });

function unsaved(id, steps, advice, ...buttons) {
  const seatRow = (name, seat, { entry, saved }) => {
    const differs = saved && differAt(entry, saved, seat);
    const note =
      differs && formatText(gettext("saved: %(numbers)s"), { numbers: pair(saved, seat) });
    return h(
      "tr",
      { class: differs && "differs" },
      h("th", { scope: "row" }, short(name), note && [" ", h("small", note)]),
      h("td.number", pair(entry, seat)),
    );
  };
  const round = ({ number, entry, labels, saved }) =>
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
        labels.map((name, seat) => seatRow(name, seat, { entry, saved })),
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

// The rounds stay in the outbox, and are sent if the event comes back to this address.
export function elsewhereView(waiting) {
  const rounds = numbersOf(waiting);
  const unsent = gettext("This phone has not sent %(rounds)s. Show the sheet to the organiser.");
  return h(
    "section.card.stack.problem",
    { id: "elsewhere", role: "alert" },
    h("h2", gettext("The event is run on another computer")),
    h(
      "p",
      gettext(
        "What you enter here does not get there. Ask the organiser for the table's code on that computer, or keep score on the paper card.",
      ),
    ),
    rounds.length > 0 && h("p", aboutRounds(unsent, rounds)),
  );
}

export function movedView() {
  const news = gettext("A spare computer has taken over, and this page has moved to it. Play on.");
  return h("p.notice", { id: "moved", role: "status" }, news);
}
