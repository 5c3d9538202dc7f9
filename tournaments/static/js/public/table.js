// Brings the latest stage's table in line with the board, touching only what differs.

import { figure, setText } from "../text.js";
import { remarks } from "./wording.js";

function showRemarks(small, said) {
  const parts = said.map(([className, text]) => ({ className, textContent: `${text} ` }));
  if (small.textContent === parts.map(({ textContent }) => textContent).join("")) return;
  small.replaceChildren(...parts.map((part) => Object.assign(document.createElement("span"), part)));
}

function sayOnce(id, text) {
  const line = document.getElementById(id);
  if (!line) return;
  line.hidden = !text;
  setText(line, text || "");
}

// A long list shows its top and the rows around the phone's owner, until more is asked for.
const LONG = 60;
const TOP = 15;
const NEIGHBOURS = 4;

const numberOf = (element) => Number(element.id.slice(1));
let everyone = false;
// Of the latest stage's table: its rows by start number, the first that is not on the board, and
// those in view while it is folded.
let elements, bottom, inView;

function near(rows, own) {
  return rows.filter((_row, index) => index < TOP || (own >= 0 && Math.abs(index - own) <= NEIGHBOURS));
}

function unfold(rows, own) {
  for (const [index, element] of rows.entries()) {
    const gap = own - NEIGHBOURS > TOP && index === TOP;
    if (element.dataset.near !== (gap ? "gap" : "")) element.dataset.near = gap ? "gap" : "";
  }
}

// After a fetch, a search or a choice. Earlier stages stand still, and are folded as they stand.
function fold(board, me) {
  const button = document.getElementById("show-all");
  const wanted = Boolean(button) && !everyone && !document.getElementById("search").value.trim();
  const tables = [...document.querySelectorAll(".ranking")];
  for (const table of tables) {
    const rows = [...table.tBodies[0].rows];
    for (const element of table.querySelectorAll("[data-near]")) delete element.dataset.near;
    const own = rows.findIndex((element) => numberOf(element) === me);
    const folded = table.classList.toggle("folded", wanted && rows.length > LONG);
    if (folded) unfold(near(rows, own), own);
    if (table.id === `stage-${board.stage}`) {
      elements = new Map(rows.map((element) => [numberOf(element), element]));
      bottom = rows.filter((element) => !board.players.has(numberOf(element)));
      inView = folded ? near(rows, own) : [];
    }
  }
  if (button) button.hidden = !tables.some((table) => table.classList.contains("folded"));
}

// `changed` holds the start numbers whose figures are new, or is null where any row may be old.
export function showStandings(board, changed, me) {
  if (!board) return;
  if (!changed) fold(board, me);
  const table = document.getElementById(`stage-${board.stage}`);
  if (!table) return;
  const ranked = "filtered" in table.dataset ? board.among((n) => elements.has(n)) : board.ranked;
  const rows = ranked.concat(board.unranked).filter(({ number }) => elements.has(number));
  const folded = table.classList.contains("folded");
  const own = rows.findIndex(({ number }) => number === me);
  const shown = folded ? near([...rows.keys()], own) : [...rows.keys()];
  if (folded) {
    const now = shown.map((index) => elements.get(rows[index].number));
    const out = bottom.filter((element) => numberOf(element) === me);
    for (const element of inView) if (!now.includes(element)) delete element.dataset.near;
    unfold((inView = [...now, ...out]), own);
  }

  sayOnce(`awaited-${board.stage}`, board.allAwaitCards && gettext("Every table's card is still awaited."));
  const uncounted = board.lacksMade && rows.some(({ figures }) => figures.made === null);
  sayOnce(`uncounted-${board.stage}`, uncounted && gettext("Some signed cards gave no bids made. Where those would decide, the rank is shared."));

  const columns = table.dataset.columns.split(",");
  const lastAbove = rows.filter(({ number }) => board.cut?.safe.has(number)).at(-1);
  const focused = document.activeElement;
  // The others keep their order among themselves, so only these have to move.
  const moves = (number) => folded || !changed || board.anyMayMove || changed.has(number) || board.firstPlace?.among.includes(number);
  let next = bottom[0] ?? null;
  for (const index of shown.reverse()) {
    const row = rows[index];
    const element = elements.get(row.number);
    // A row that a search hides is brought up to date when the search changes.
    if (element.hidden && changed) continue;
    const [rank, name, ...cells] = element.cells;
    if (moves(row.number)) {
      if (element.nextElementSibling !== next) table.tBodies[0].insertBefore(element, next);
      cells.forEach((cell, column) => setText(cell, figure(row.figures[columns[column]])));
    }
    setText(rank, `${row.rank ?? "–"}${row.provisional ? "*" : ""}`);
    showRemarks(name.lastElementChild, remarks(board, row, rows[index + 1], board.players.get(row.number).rank));
    element.classList.toggle("above", Boolean(board.cut?.safe.has(row.number)));
    element.classList.toggle("cut", row === lastAbove);
    next = element;
  }
  if (document.activeElement !== focused) focused.focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#show-all button")) return;
  everyone = true;
  document.dispatchEvent(new Event("narrowed"));
});
