// Says at all times which holds: everything is saved, or so many rounds wait.

import { formatText } from "../text.js";
import { changesSaved } from "./drafts.js";
import { h } from "./elements.js";
import { allKept, latest } from "./outbox.js";

export function statusView(shown, { moving }) {
  const { sheet, waiting, stranded, refusal, overtaken, draft, contact, gone } = shown;
  const elsewhere = sheet?.run_elsewhere;
  const rounds = latest(waiting).length;
  const unsaved = latest(stranded).length + (refusal || gone || elsewhere ? rounds : 0);
  let badge = h("b.badge.success", "✓ ", gettext("Saved"));
  if (gone || !sheet || elsewhere) badge = null;
  else if (waiting.length) badge = h("b.badge.warning", gettext("Waiting to be sent"));
  if (rounds) {
    const sentence = ngettext("%(rounds)s round waiting", "%(rounds)s rounds waiting", rounds);
    badge = h("b.badge.warning", formatText(sentence, { rounds }));
  }
  if (draft && changesSaved(draft)) badge = h("b.badge.warning", gettext("Change not saved"));
  if (unsaved || overtaken?.differs) {
    const numbers = latest([...stranded, ...waiting]).map(({ number }) => number);
    const count = new Set(overtaken?.differs ? [...numbers, overtaken.number] : numbers).size;
    const sentence = ngettext("%(count)s round not saved", "%(count)s rounds not saved", count);
    badge = h("b.badge.error", formatText(sentence, { count }));
  }
  const kept = rounds > 0 && allKept(waiting);
  const note = kept ? gettext("Kept here. Play on.") : gettext("No contact");
  const small = h("small", moving ? gettext("Moving to the spare") : !contact && !elsewhere && note);
  return h("div", { id: "status", role: "status" }, badge, small);
}

export function storageWarning({ waiting, contact, refusal }) {
  if (allKept(waiting) || (contact && !refusal)) return null;
  return h(
    "p.notice.error",
    { id: "unkept", role: "alert" },
    gettext(
      "This phone cannot store the waiting rounds. Do not close or reload the page, and write them on the card too.",
    ),
  );
}
