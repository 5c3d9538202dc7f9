// Sentences and figures, worded as the server words them.

export const formatText = (sentence, facts) => interpolate(sentence, facts, true);

export function figure(value) {
  if (value === null) return "–";
  const digits = String(Number(value.toFixed(2)));
  return digits.replace(".", get_format("DECIMAL_SEPARATOR")).replace("-", "−");
}

// For the middle of a sentence: “round 6”, or “rounds 2, 6–20”.
export function roundsInWords(rounds) {
  const runs = [];
  for (const number of rounds) {
    const run = runs[runs.length - 1];
    if (run && run[run.length - 1] === number - 1) run.push(number);
    else runs.push([number]);
  }
  const numbers = runs
    .map((run) => (run.length > 1 ? `${run[0]}–${run.pop()}` : run[0]))
    .join(", ");
  const words = ngettext("round %(numbers)s", "rounds %(numbers)s", rounds.length);
  return formatText(words, { numbers });
}

export const aboutRounds = (sentence, rounds) =>
  formatText(sentence, { rounds: roundsInWords(rounds) });

// Writing the same text again would clear a selection, and have a screen reader repeat it.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// A notice is hidden while it has nothing to say. `kind` is success, warning or error.
export function showNotice(notice, text, kind = "") {
  notice.className = `notice ${kind}`;
  notice.hidden = !text;
  setText(notice, text);
}
