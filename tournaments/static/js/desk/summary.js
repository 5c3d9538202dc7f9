// What is said under the grid about the card as a whole.

import { aboutRounds, formatText } from "../text.js";
import { isWhole, lengthOf, playedOf, removedBy, unlikeSigned } from "./typed-card.js";

const listing = (sentence, rounds) => formatText(sentence, { rounds: rounds.join(", ") });

// Everything in which the card departs from what is saved, a sentence each.
export function departures(card, saved, { differing: all, unchecked }) {
  const found = [];
  const removed = removedBy(card, saved);
  if (removed.length) found.push(aboutRounds(gettext("Saving removes %(rounds)s."), removed));
  const differing = all.filter((number) => !removed.includes(number));
  if (differing.length) {
    const sentence = ngettext(
      "Round %(rounds)s differs from what is saved.",
      "Rounds %(rounds)s differ from what is saved.",
      differing.length,
    );
    found.push(listing(sentence, differing));
  }
  const names = unlikeSigned(card, saved).map((seat) => saved.labels[seat]);
  if (names.length && (differing.length || !unchecked.length)) {
    const sentence = gettext("The rounds do not give what was signed for %(names)s.");
    found.push(formatText(sentence, { names: names.join(", ") }));
  }
  if (saved.ended_after !== null && (!card.ended || playedOf(card) > saved.ended_after)) {
    const sentence = saved.ended_after
      ? gettext("The game is saved as ended after round %(ended_after)s.")
      : gettext("The game is saved as ended with no complete round.");
    found.push(formatText(sentence, saved));
  }
  if (saved.rounds.length && card.first_dealer !== saved.first_dealer) {
    const name = saved.labels[saved.first_dealer - 1];
    found.push(formatText(gettext("%(name)s is saved as the first dealer."), { name }));
  }
  return found;
}

// A notice's kind and its sentences.
export function verdict(card, saved, found) {
  const { faulty, unchecked } = found;
  const differences = departures(card, saved, found);
  if (faulty.length) {
    const sentence = ngettext(
      "Round %(rounds)s has a fault.",
      "Rounds %(rounds)s have faults.",
      faulty.length,
    );
    return ["error", [listing(sentence, faulty), ...differences]];
  }
  const rest = gettext("Not typed, and kept as saved: %(rounds)s.");
  const kept = unchecked.length ? [aboutRounds(rest, unchecked)] : [];
  if (differences.length) return ["warning", [...differences, ...kept]];
  if (kept.length || !lengthOf(card)) return ["", kept];
  if (!isWhole(card, saved)) {
    const sentence = saved.signed
      ? gettext("The card is not full. Saved now, the signed totals still count.")
      : gettext("The card is not full. Saved now, the game stays unfinished.");
    return ["", [sentence]];
  }
  if (saved.signed) return ["success", [gettext("The card matches the signed totals.")]];
  if (saved.rounds.length) return ["success", [gettext("The card matches the saved rounds.")]];
  return ["success", [gettext("The card has no faults.")]];
}
