// The checks and scores of scoring/sheet.py, for pages that must answer without the server.
// `deal` is a line of a sheet's `schedule`, `rules` its `rules`, and seats count from 1.

import { formatText } from "./text.js";

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const trumpName = (trump) =>
  ({
    clubs: gettext("Clubs"),
    diamonds: gettext("Diamonds"),
    hearts: gettext("Hearts"),
    spades: gettext("Spades"),
    none: gettext("No trump"),
  })[trump];

// Everything that is wrong with `{bids, tricks, trump, ruling}`, the most basic fault first.
// `deal.trump` must be null where the trump is drawn: see `dealOf`.
export function faults(deal, players, entry) {
  const found = [];
  const add = (code, facts) => found.push({ code, round: deal.number, ...facts });
  const { cards } = deal;

  // A sum says nothing new about a row that is already at fault.
  const sound = entry.tricks ? { bids: entry.bids, tricks: entry.tricks } : { bids: entry.bids };
  for (const [what, row] of Object.entries(sound)) {
    if (row.length === players) continue;
    delete sound[what];
    add("wrong_player_count", { what, given: row.length, players });
  }
  for (const [what, row] of Object.entries(sound)) {
    row.forEach((value, index) => {
      if (Number.isInteger(value) && value >= 0 && value <= cards) return;
      delete sound[what];
      add("out_of_range", { what, seat: index + 1, value, cards });
    });
  }

  if (!deal.trump && !entry.trump) add("trump_required");
  if (deal.trump && entry.trump && entry.trump !== deal.trump) {
    add("trump_is_fixed", { trump: deal.trump });
  }

  if (sound.bids && sum(sound.bids) === cards && deal.changer && !entry.ruling) {
    add("bids_equal_cards", { cards, must_change: deal.changer });
  }
  if (sound.tricks && sum(sound.tricks) !== cards) {
    add("tricks_do_not_add_up", { cards, total: sum(sound.tricks) });
  }
  return found;
}

// A round's deal as `faults` wants it. A sheet's schedule shows a drawn trump once it is entered,
// though it can still be corrected.
export function dealOf({ rules, schedule }, number) {
  const deal = schedule[number - 1];
  return rules.trump === "drawn" ? { ...deal, trump: null } : deal;
}

// The same deal with the dealer `seats` further on.
export function turned(deal, seats, players) {
  const on = (seat) => seat && ((seat - 1 + seats + players) % players) + 1;
  return { ...deal, dealer: on(deal.dealer), leader: on(deal.leader), changer: on(deal.changer) };
}

export function points({ made, missed }, bid, tricks) {
  if (bid === tricks) {
    if (tricks === 0 && made.zero_bid !== null) return made.zero_bid;
    return made.base + made.per_trick * tricks + made.per_trick_squared * tricks ** 2;
  }
  const off = Math.abs(bid - tricks);
  const steps = missed.growth === "triangular" ? (off * (off + 1)) / 2 : off;
  // Adding zero turns −0 into 0.
  return missed.per_trick_taken * tricks + missed.per_trick_off * steps + 0;
}

// Each seat's points from the entries that have tricks.
export function totals(rules, players, entries) {
  const played = entries.filter((entry) => entry.tricks);
  return Array.from({ length: players }, (_, seat) =>
    sum(played.map(({ bids, tricks }) => points(rules, bids[seat], tricks[seat]))),
  );
}

export const places = (scores) =>
  scores.map((score) => 1 + scores.filter((other) => other > score).length);

// A fault as a sentence. `names` are the players' in seat order.
export function explain(fault, names) {
  const name = names[(fault.seat ?? fault.must_change) - 1];
  const sentence = {
    wrong_player_count: () => gettext("Give one number for each of the %(players)s players."),
    out_of_range: () => gettext("%(name)s: the number must be from 0 to %(cards)s."),
    trump_required: () => gettext("Choose the trump that was drawn."),
    trump_is_fixed: () => gettext("The rules fix this round's trump: %(trump)s."),
    bids_equal_cards: () =>
      ngettext(
        "%(cards)s bid on %(cards)s card: %(name)s must change.",
        "%(cards)s bid on %(cards)s cards: %(name)s must change.",
        fault.cards,
      ),
    tricks_do_not_add_up: () =>
      gettext("The tricks add up to %(total)s, but must add up to %(cards)s."),
  }[fault.code]();
  return formatText(sentence, { ...fault, name, trump: trumpName(fault.trump)?.toLowerCase() });
}
