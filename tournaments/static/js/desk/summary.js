// What is said under the grid about the card as a whole.

import { formatText } from "../text.js";
import { isWhole, lengthOf, unlikeSigned } from "./typed-card.js";

const aboutRounds = (sentence, rounds) => formatText(sentence, { rounds: rounds.join(", ") });

// Everything in which the card departs from what is saved, a sentence each.
export function departures(card, saved, { differing }) {
  const found = [];
  if (differing.length) {
    const sentence = ngettext(
      "Round %(rounds)s differs from what is saved.",
      "Rounds %(rounds)s differ from what is saved.",
      differing.length,
    );
    found.push(aboutRounds(sentence, differing));
  }
  const names = unlikeSigned(card, saved).map((seat) => saved.labels[seat]);
  if (names.length) {
    const sentence = gettext("The rounds do not give what was signed for %(names)s.");
    found.push(formatText(sentence, { names: names.join(", ") }));
  }
  if (saved.ended_after !== null && (!card.ended || lengthOf(card) > saved.rounds.length)) {
    const sentence = gettext("The game is saved as ended after round %(ended_after)s.");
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
  const { faulty } = found;
  const differences = departures(card, saved, found);
  if (faulty.length) {
    const sentence = ngettext(
      "Round %(rounds)s has a fault.",
      "Rounds %(rounds)s have faults.",
      faulty.length,
    );
    return ["error", [aboutRounds(sentence, faulty), ...differences]];
  }
  if (differences.length) return ["warning", differences];
  // A check that has not yet reached the last saved round has no verdict.
  if (lengthOf(card) < Math.max(saved.rounds.length, 1)) return ["", []];
  if (!isWhole(card)) {
    const sentence = saved.signed
      ? gettext("The card is not full. Saved now, the signed totals still count.")
      : gettext("The card is not full. Saved now, the game stays unfinished.");
    return ["", [sentence]];
  }
  if (saved.signed) return ["success", [gettext("The card matches the signed totals.")]];
  if (saved.rounds.length) return ["success", [gettext("The card matches the saved rounds.")]];
  return ["success", [gettext("The card has no faults.")]];
}
