// The page where a paper card is typed, checked and saved.

import * as storage from "../storage.js";
import { aboutRounds, formatText, showNotice, setText } from "../text.js";
import { boxes, lines, rowIndex, show, valueIn } from "./grid.js";
import { listen } from "./keys.js";
import { send } from "./api.js";
import {
  catchUp,
  freshCard,
  isSaved,
  isUntouched,
  isWhole,
  lengthOf,
  mayConfirm,
  passedOver,
  removedBy,
  roundsOf,
  rowsOf,
  sameGame,
  withSaved,
} from "./typed-card.js";
import { departures, verdict } from "./summary.js";

const part = (id) => document.getElementById(id);
const form = part("card");
const checking = "checking" in form.dataset;
const draftName = `card.${form.dataset.name}${checking ? "-check" : ""}`;
const options = [...form.elements].filter(({ name }) => name && name !== "csrfmiddlewaretoken");

let saved = JSON.parse(part("saved-card").textContent);
let card = freshCard(saved, checking);
// `strict` holds from a try at saving until the next change: the card is then taken as done.
const typing = { cursor: null, tens: 0, strict: false };
let sending = false;

// What a save would send. A check leaves alone what it has not reached, and confirms nothing then.
function toSend(typed, sheet) {
  const untyped = passedOver(typed, sheet, checking);
  const unchecked = untyped.filter((number) => sheet.rounds[number - 1].tricks);
  const whole = withSaved(typed, sheet, untyped);
  const confirmable = !unchecked.length && mayConfirm(whole, sheet);
  return {
    card: { ...whole, confirm: typed.confirm && confirmable },
    untyped,
    unchecked,
    confirmable,
  };
}

function render() {
  const sent = toSend(card, saved);
  const found = {
    ...show({ ...sent, typed: card, saved, checking, ...typing }),
    unchecked: sent.unchecked,
  };
  const [kind, sentences] = verdict(sent.card, saved, found);
  const departs = departures(sent.card, saved, found).length > 0;
  showNotice(part("verdict"), sentences.join("\n"), kind);
  part("ruling").hidden = !found.bidsAddUp;
  if (part("reason")) {
    part("reason").hidden = !(departs || saved.confirmed || card.ruling || card.reason);
  }
  part("discard").hidden = isUntouched(card, saved, checking);
  setText(part("save"), departs ? gettext("Save the card as typed") : gettext("Save the card"));
  const chosen = sent.card;
  form.elements.confirm.disabled = !sent.confirmable;
  for (const field of options) {
    const key = field.type === "checkbox" ? "checked" : "value";
    if (String(field[key]) !== String(chosen[field.name])) field[key] = chosen[field.name];
  }
  return { ...found, departs };
}

function keep() {
  typing.strict = false;
  part("removal").hidden = true;
  if (isUntouched(card, saved, checking)) storage.remove(draftName);
  else storage.write(draftName, { card, saved });
}

function changed() {
  keep();
  return render();
}

function refuse(text) {
  showNotice(part("refusal"), text, "error");
  part("refusal").focus();
}

function goToFirstGap() {
  const all = boxes.flat();
  const atFault = all.find((box) => box.matches("[aria-invalid=true]"));
  (atFault ?? all.find((box) => !box.value) ?? all[0]).focus();
}

// The grid now shows both, and the focus is kept away from the button that would overwrite.
function showChangedMeanwhile(now) {
  catchUp(card, saved, now, checking);
  saved = now;
  keep();
  typing.strict = true;
  render();
  refuse(
    gettext(
      "The sheet has been changed from somewhere else, so your card is not saved. Where the two differ, the grid shows both. Look it over, and save again.",
    ),
  );
}

// The focus is kept away from the button that removes.
function askBeforeRemoving(rounds) {
  setText(part("removal-question"), aboutRounds(gettext("Saving removes %(rounds)s."), rounds));
  setText(part("keep-rounds"), aboutRounds(gettext("Keep %(rounds)s"), rounds));
  if (part("remove-rounds")) {
    setText(part("remove-rounds"), aboutRounds(gettext("Yes, remove %(rounds)s"), rounds));
  }
  part("removal").hidden = false;
  part("removal").focus();
}

const removed = () => removedBy(toSend(card, saved).card, saved);

// `removing` holds the rounds that the typist has agreed to remove.
async function save(removing = []) {
  typing.strict = true;
  if (render().faulty.length) return goToFirstGap();
  if (sending) return;
  if (checking && !lengthOf(card))
    return refuse(gettext("Nothing is typed, so nothing was checked."));
  showNotice(part("refusal"), "");
  if (removed().length > removing.length) return askBeforeRemoving(removed());
  sending = true;
  const { card: sent, unchecked } = toSend(card, saved);
  const { rows, ...chosen } = sent;
  const body = JSON.stringify({
    ...chosen,
    rounds: roundsOf(sent),
    removing,
    version: saved.version,
  });
  const { data, error } = await send(form.dataset.save, "PUT", body);
  if (data) {
    storage.remove(draftName);
    const partly = unchecked.length ? "&part" : "";
    return location.assign(`${form.dataset.next}?change=${data.change ?? ""}${partly}`);
  }
  sending = false;
  if (!error.card) {
    refuse(error.detail);
    if (error.attr === "reason" || error.code === "sheet_confirmed") form.elements.reason?.focus();
  } else if (sameGame(saved, error.card)) showChangedMeanwhile(error.card);
  else refuse(gettext("This table has got other players or rules. Reload the page."));
}

// A stray Enter neither saves half a card nor replaces what is saved.
function enter(insisting) {
  const sent = toSend(card, saved);
  const full = isWhole(sent.card, saved) && !sent.unchecked.length;
  if (!full && !insisting) return goToFirstGap();
  typing.strict = true;
  const { departs, faulty } = render();
  if (departs && !faulty.length) part("save").focus();
  else save();
}

async function readFile({ target }) {
  if (!target.files.length) return;
  const body = new FormData();
  body.append("file", target.files[0]);
  const { data, error } = await send(form.dataset.read, "POST", body);
  target.value = "";
  if (error) return refuse(error.detail);
  card.rows = rowsOf(saved, data.rounds);
  const lacking = saved.rounds.map((_, index) => index + 1).slice(data.rounds.length);
  if (!checking) card = withSaved(card, saved, lacking);
  const seats = data.seats.map(({ name, matched }, seat) => {
    const sentence = matched
      ? gettext("“%(name)s” is %(player)s.")
      : gettext("“%(name)s” fits no single player, and is taken to be %(player)s. Check this.");
    return formatText(sentence, { name, player: saved.labels[seat] });
  });
  showNotice(part("refusal"), "");
  const news = [gettext("The file is in the grid, and not saved yet."), ...seats];
  if (lacking.length) {
    news.push(aboutRounds(gettext("Not in the file, and kept as saved: %(rounds)s."), lacking));
  }
  showNotice(
    part("news"),
    news.join("\n"),
    data.seats.every(({ matched }) => matched) ? "" : "warning",
  );
  changed();
  boxes[0][0].focus();
}

listen(boxes, {
  read: (box) => valueIn(card.rows[rowIndex(box)], box),
  write(box, value) {
    // A quick typist is already at the next table's number.
    if (sending) return;
    const { what, seat } = box.dataset;
    const row = card.rows[rowIndex(box)];
    if (what === "trump") row.trump = value;
    else row[what][seat] = value;
    keep();
  },
  cursor(cursor, tens) {
    Object.assign(typing, { cursor, tens });
    render();
  },
  enter,
});

for (const field of options) {
  field.addEventListener("input", () => {
    const read = { checkbox: field.checked, "select-one": Number(field.value) };
    card[field.name] = read[field.type] ?? field.value;
    changed();
  });
}
lines.forEach((line, index) => {
  line.querySelector("button").addEventListener("click", () => {
    card.rows[index] = rowsOf(saved, saved.rounds)[index];
    changed();
    boxes[index][0].focus();
  });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
part("save").addEventListener("keydown", (event) => event.repeat && event.preventDefault());
part("remove-rounds")?.addEventListener("click", () => save(removed()));
part("keep-rounds").addEventListener("click", () => {
  card = { ...withSaved(card, saved, removed()), ended: saved.ended_after !== null };
  changed();
  part("save").focus();
});
part("file").addEventListener("change", readFile);
part("discard").addEventListener("click", () => {
  if (!confirm(gettext("Throw away what you typed, and start again?"))) return;
  card = freshCard(saved, checking);
  showNotice(part("news"), "");
  showNotice(part("refusal"), "");
  changed();
  goToFirstGap();
});
addEventListener("beforeunload", (event) => storage.isKept(draftName) || event.preventDefault());
// Back from the next page, the browser would show this one as it was while it was saving.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const draft = storage.read(draftName);
const current = saved;
if (draft && isSaved(draft.card, current)) {
  storage.remove(draftName);
  showNotice(part("news"), gettext("What you typed earlier is saved."));
} else if (draft && sameGame(draft.saved, current)) {
  ({ card, saved } = draft);
  showNotice(part("news"), gettext("This is what you typed earlier. It is not saved yet."));
}
render();
form.inert = false;
goToFirstGap();
if (saved.version !== current.version) showChangedMeanwhile(current);
