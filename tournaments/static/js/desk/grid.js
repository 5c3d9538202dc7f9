// Shows a typed card in the grid, with its faults and where it differs from what is saved.

import { explain, trumpName } from "../rounds.js";
import { figure, formatText, setText } from "../text.js";
import {
  dealAt,
  faultsAt,
  isComplete,
  isRuled,
  lengthOf,
  rowsOf,
  scoreOf,
  signedFigure,
  unlikeSigned,
} from "./typed-card.js";

const SYMBOLS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠", none: "–" };

export const lines = [...document.querySelectorAll(".typed tbody tr")];
export const boxes = lines.map((line) => [...line.querySelectorAll("input")]);

export const rowIndex = (box) => lines.indexOf(box.closest("tr"));

export const valueIn = (row, { dataset: { what, seat } }) =>
  what === "trump" ? row.trump : row[what][seat];

// Returns the rounds that are at fault and those that differ, and whether a ruling is called for.
// `card` is what a save would send: `typed`, with the `untyped` rounds as they are saved.
// `unchecked` are those of them that have been played.
export function show({ card, typed, untyped, unchecked, saved, checking, cursor, tens, strict }) {
  const savedRows = rowsOf(saved, saved.rounds);
  const length = lengthOf(typed);
  const found = { faulty: [], differing: [], bidsAddUp: false };
  lines.forEach((line, index) => {
    const row = typed.rows[index];
    const left = strict || !line.contains(cursor);
    const all = faultsAt(card, saved, index, left);
    const faults = all.filter(({ code }) => !(card.ruling && code === "bids_equal_cards"));
    const passed =
      !untyped.includes(index + 1) && (!checking || strict || (left && index < length));
    const differing = boxes[index].filter((box) => {
      const [mine, theirs] = [valueIn(row, box), valueIn(savedRows[index], box)];
      return theirs !== null && mine !== theirs && (mine !== null || passed);
    });

    for (const box of boxes[index]) {
      const value = valueIn(row, box);
      const text = box === cursor && tens ? `${tens / 10}_` : String(SYMBOLS[value] ?? value ?? "");
      if (box.value !== text) box.value = text;
      box.classList.toggle("red", value === "hearts" || value === "diamonds");
      box.classList.toggle("differs", differing.includes(box));
      const invalid = String(faults.some((fault) => blames(fault, box, value)));
      if (box.getAttribute("aria-invalid") !== invalid) box.setAttribute("aria-invalid", invalid);
    }
    showScores(line, index, card, saved, isComplete(row));

    const notes = faults.slice(0, 1).map((fault) => words(fault, saved.labels));
    if (differing.length) notes.push(savedWords(differing, savedRows[index], saved.labels));
    if (isRuled(card, saved, index)) {
      notes.push(formatText(gettext("Ruling: %(reason)s"), { reason: saved.rounds[index].ruling }));
    }
    const note = line.querySelector(".note");
    setText(note.firstElementChild, notes.join(" "));
    note.classList.toggle("fault", faults.length > 0);
    note.lastElementChild.toggleAttribute("hidden", !differing.length);

    if (faults.length) found.faulty.push(index + 1);
    if (differing.length) found.differing.push(index + 1);
    found.bidsAddUp ||= all.some(({ code }) => code === "bids_equal_cards");
  });
  showTotals(typed, saved, !unchecked.length);
  return found;
}

function blames(fault, { dataset: { what, seat } }, value) {
  return {
    empty_box: value === null,
    out_of_range: what === fault.what && Number(seat) + 1 === fault.seat,
    trump_required: what === "trump",
    bids_equal_cards: what === "bids",
    tricks_do_not_add_up: what === "tricks",
  }[fault.code];
}

const words = (fault, names) =>
  fault.code === "empty_box" ? gettext("A box is empty.") : explain(fault, names);

function savedWords(differing, row, names) {
  const values = differing.map((box) => {
    const { what, seat } = box.dataset;
    if (what === "trump") return trumpName(row.trump);
    const sentence =
      what === "bids" ? gettext("%(name)s bid %(value)s") : gettext("%(name)s took %(value)s");
    return formatText(sentence, { name: names[seat], value: valueIn(row, box) });
  });
  return formatText(gettext("Saved: %(values)s."), { values: values.join(", ") });
}

function showScores(line, index, card, saved, complete) {
  const row = card.rows[index];
  const { dealer } = dealAt(card, saved, index);
  const { points } = scoreOf(card, saved, index + 1);
  setText(line.querySelector(".dealer"), String(dealer));
  line.querySelectorAll(".first").forEach((cell, seat) => {
    cell.classList.toggle("deals", seat + 1 === dealer);
  });
  line.querySelectorAll(".running").forEach((cell, seat) => {
    setText(cell, complete ? figure(points[seat]) : "");
    cell.classList.toggle("made", complete && row.bids[seat] === row.tricks[seat]);
  });
}

function showTotals(card, saved, allTyped) {
  const score = scoreOf(card, saved);
  for (const what of ["points", "made"]) {
    const unlike = allTyped ? unlikeSigned(card, saved, [what]) : [];
    document.querySelectorAll(`#${what} td`).forEach((cell, seat) => {
      const typed = figure(score[what][seat]);
      const signed = figure(signedFigure(saved, what, seat) ?? score[what][seat]);
      const both = formatText(gettext("%(typed)s (signed %(signed)s)"), { typed, signed });
      setText(cell, signed === typed ? typed : both);
      cell.classList.toggle("differs", unlike.includes(seat));
    });
  }
}
