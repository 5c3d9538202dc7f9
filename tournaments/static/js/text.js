// Sentences and figures, worded as the server words them.

export const formatText = (sentence, facts) => interpolate(sentence, facts, true);

export function figure(value) {
  const digits = String(Number(value.toFixed(2)));
  return digits.replace(".", get_format("DECIMAL_SEPARATOR")).replace("-", "−");
}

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
