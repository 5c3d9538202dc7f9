// One round to tap in: its deal, a row of numbers for each player, and the button that saves.

import { explain, faults, points, sum, trumpName } from "../rounds.js";
import { figure, formatText } from "../text.js";
import { changesBids, entryOf } from "./drafts.js";
import { button, h, short, signed, suit } from "./elements.js";

const TRUMPS = ["clubs", "diamonds", "hearts", "spades", "none"];
// Two rows of numbers for each of so many players are taller than a phone.
const MANY_PLAYERS = 5;
const NUMBERS_A_ROW = 6;

export function roundView(game, draft, { asking }) {
  const deal = game.deals[draft.number - 1];
  const names = game.sheet.labels.map(short);
  const check = verdict(game, deal, draft, names);
  const unsavedBids = !draft.correcting && changesBids(draft);
  const tall = game.players >= MANY_PLAYERS && deal.cards >= NUMBERS_A_ROW;
  return h(
    `section.round.${draft.row}`,
    { id: "round", "data-round": draft.number, "data-tall": tall, class: draft.correcting && "correcting" },
    heading(game, deal, draft, names),
    !game.entries.length && firstDealer(deal, names, asking),
    deal.forehead &&
      h("p.notice", gettext("Forehead round: hold your card against your forehead, unseen.")),
    !deal.trump && (draft.row === "bids" || draft.correcting) && trumpChoice(draft),
    h(
      "div.rows",
      rowTab(draft, "bids", gettext("Bids")),
      rowTab(draft, "tricks", gettext("Tricks"), !draft.over || (unsavedBids && !check.ready)),
    ),
    game.sheet.labels.map((_, seat) => playerRow(game, deal, draft, seat, check.fault)),
    foot(draft, check),
  );
}

function heading(game, deal, draft, names) {
  const facts = { round: deal.number, rounds: game.deals.length, cards: deal.cards };
  const title = draft.correcting
    ? gettext("Correct round %(round)s")
    : gettext("Round %(round)s of %(rounds)s");
  const duty = (what, seat) => h("p", h("span.muted", what), " ", h("b", names[seat - 1]));
  return h(
    "header.deal",
    h("h2", { tabindex: "-1" }, formatText(title, facts)),
    h("p.hand", formatText(ngettext("%(cards)s card", "%(cards)s cards", deal.cards), facts)),
    draft.trump &&
      h(
        "p.hand.trump",
        draft.trump !== "none" && h("span", { "aria-hidden": "true" }, suit(draft.trump), " "),
        trumpName(draft.trump),
      ),
    h("div.duties", duty(gettext("Deals:"), deal.dealer), duty(gettext("Leads:"), deal.leader)),
  );
}

function firstDealer(deal, names, asking) {
  if (asking !== "nameDealer") {
    return button(".link", "ask", gettext("Someone else deals first"), {
      "data-value": "nameDealer",
    });
  }
  const choice = (name, index) =>
    button("", "nameDealer", name, {
      "data-value": index + 1,
      "aria-pressed": String(deal.dealer === index + 1),
    });
  return h("fieldset.dealers", h("legend", gettext("Who deals first?")), names.map(choice));
}

function trumpChoice(draft) {
  const choice = (trump) =>
    button("", "chooseTrump", trump === "none" ? trumpName(trump) : suit(trump), {
      "data-value": trump,
      "aria-pressed": String(draft.trump === trump),
    });
  return h(
    "fieldset",
    h("legend", gettext("Drawn trump"), " ", h("small", gettext("J, Q, K or A: no trump"))),
    h("div.trumps", TRUMPS.map(choice)),
  );
}

function rowTab(draft, row, label, disabled = false) {
  return button("", "showRow", label, {
    "data-value": row,
    "aria-pressed": String(draft.row === row),
    disabled,
  });
}

function playerRow(game, deal, draft, seat, fault) {
  const { labels, rules, left_after: leftAfter } = game.sheet;
  const bid = draft.row === "tricks" ? draft.bids[seat] : null;
  const last = !draft.over && game.entries[deal.number - 2];
  const number = (_, value) =>
    button("", "tap", value, {
      "data-value": value,
      "aria-pressed": String(draft[draft.row][seat] === value),
      class: value === bid && "bid",
    });
  return h(
    "div.player",
    {
      role: "group",
      "aria-label": labels[seat],
      "data-seat": seat + 1,
      class: fault?.must_change === seat + 1 && "must-change",
    },
    h(
      "div.who",
      h("b.name", labels[seat]),
      deal.number > (leftAfter[seat] ?? Infinity) && h("span.badge", gettext("Stand-in")),
      bid !== null && h("span.badge.warning", formatText(gettext("bid %(bid)s"), { bid })),
      last && h("small.muted", signed(points(rules, last.bids[seat], last.tricks[seat]))),
      h("span.total", figure(game.totals[seat])),
    ),
    h("div.numbers", Array.from({ length: deal.cards + 1 }, number)),
  );
}

// What to say above the button, and whether the draft can be saved.
function verdict(game, deal, draft, names) {
  const { bids, tricks, trump } = entryOf(draft);
  if (bids.includes(null)) return { text: gettext("Tap each player's bid.") };
  const tapped = !tricks?.includes(null);
  const ruling = draft.over?.ruling && String(draft.over.bids) === String(bids);
  const [fault] = faults(deal, game.players, { bids, tricks: tapped && tricks, trump, ruling });
  if (fault) return { fault, text: explain(fault, names) };
  if (!tapped) return { text: gettext("Tap the tricks each player took.") };
  const facts = { bid: sum(bids), cards: deal.cards };
  if (tricks) return { ready: true, text: gettext("The tricks add up.") };
  let sentence = gettext("%(bid)s bid on %(cards)s.");
  if (facts.bid > deal.cards) sentence = gettext("%(bid)s bid on %(cards)s: overbid.");
  if (facts.bid < deal.cards) sentence = gettext("%(bid)s bid on %(cards)s: underbid.");
  return { ready: true, text: formatText(sentence, facts) };
}

function foot(draft, { text, fault, ready }) {
  let label = draft.row === "bids" ? gettext("Start play") : gettext("Save the round");
  if (changesBids(draft)) label = gettext("Save the new bids");
  if (draft.correcting) label = gettext("Save the correction");
  return h(
    "div.foot",
    h("p.verdict", { "aria-live": "polite", class: fault && "fault" }, text),
    h(
      "div.pair",
      draft.correcting && button("", "cancel", gettext("Cancel")),
      button(".primary", "save", label, { disabled: !ready }),
    ),
  );
}
