// Brings the latest stage's tables in line with the board, touching only what differs.

import { figure, setText } from "../text.js";
import { firstInGroups } from "./groups.js";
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
// The latest stage's table, or one for each group. With each go its rows by start number, those
// that are not on the board, and those in view while it is folded.
let lists = [];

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
  lists = [];
  for (const table of tables) {
    const rows = [...table.tBodies[0].rows];
    for (const element of table.querySelectorAll("[data-near]")) delete element.dataset.near;
    const own = rows.findIndex((element) => numberOf(element) === me);
    const folded = table.classList.toggle("folded", wanted && rows.length > LONG);
    if (folded) unfold(near(rows, own), own);
    if (Number(table.dataset.stage) === board.stage) {
      const elements = new Map(rows.map((element) => [numberOf(element), element]));
      const bottom = rows.filter((element) => !board.players.has(numberOf(element)));
      lists.push({ table, elements, bottom, inView: folded ? near(rows, own) : [] });
    }
  }
  if (button) button.hidden = !tables.some((table) => table.classList.contains("folded"));
}

// `changed` holds the start numbers whose figures are new, or is null where any row may be old.
export function showStandings(board, changed, me) {
  if (!board) return;
  if (!changed) fold(board, me);
  if (!lists.length) return;
  const rowsOf = new Map(lists.map((list) => [list, []]));
  const listOf = new Map(lists.flatMap((list) => [...list.elements.keys()].map((number) => [number, list])));
  const ranked = "filtered" in lists[0].table.dataset ? board.among((n) => listOf.has(n)) : board.ranked;
  const listed = ranked.concat(board.unranked).filter(({ number }) => listOf.has(number));
  for (const row of listed) rowsOf.get(listOf.get(row.number)).push(row);
  sayOnce(`awaited-${board.stage}`, board.allAwaitCards && gettext("Every table's card is still awaited."));
  const uncounted = board.lacksMade && listed.some(({ figures }) => figures.made === null);
  sayOnce(`uncounted-${board.stage}`, uncounted && gettext("Some signed cards gave no bids made. Where those would decide, the rank is shared."));
  sayOnce("provisional", hasStar(board, listed) && gettext("* Provisional: a game is still being played."));

  const lines = {
    lastAbove: listed.filter(({ number }) => board.cut?.safe.has(number)).pop(),
    borders: firstInGroups(listed, board.cut?.heading),
  };
  for (const [list, rows] of rowsOf) showList(board, list, rows, lines, changed, me);
  for (const row of board.disqualified.values()) showDisqualified(board, row);
}

// The board has only the latest stage.
function hasStar(board, listed) {
  if ([...listed, ...board.disqualified.values()].some((row) => row.provisional)) return true;
  const earlier = document.querySelectorAll(`.ranking:not([data-stage="${board.stage}"]) td.rank`);
  return [...earlier].some((cell) => cell.textContent.endsWith("*"));
}

// Their row stays where it is. In an earlier stage's table it has that stage's figures.
function showDisqualified(board, row) {
  const element = document.getElementById(`p${row.number}`);
  const table = element?.closest("table");
  if (Number(table?.dataset.stage) !== board.stage) return;
  const columns = table.dataset.columns.split(",");
  const [rank, name, ...cells] = element.cells;
  cells.forEach((cell, column) => setText(cell, figure(row.figures[columns[column]])));
  setText(rank, row.provisional ? "–*" : "–");
  showRemarks(name.querySelector("small"), remarks(board, row, null, null, false));
}

function showList(board, list, rows, { lastAbove, borders }, changed, me) {
  const { table, elements, bottom } = list;
  const folded = table.classList.contains("folded");
  const own = rows.findIndex(({ number }) => number === me);
  const shown = folded ? near([...rows.keys()], own) : [...rows.keys()];
  if (folded) {
    const now = shown.map((index) => elements.get(rows[index].number));
    const out = bottom.filter((element) => numberOf(element) === me);
    for (const element of list.inView) if (!now.includes(element)) delete element.dataset.near;
    unfold((list.inView = [...now, ...out]), own);
  }

  const columns = table.dataset.columns.split(",");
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
    showRemarks(name.querySelector("small"), remarks(board, row, rows[index + 1], board.players.get(row.number).rank, borders.has(row.number)));
    element.classList.toggle("above", Boolean(board.cut?.safe.has(row.number)));
    element.classList.toggle("cut", row === lastAbove);
    element.classList.toggle("border", borders.has(row.number));
    next = element;
  }
  if (document.activeElement !== focused) focused.focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#show-all button")) return;
  everyone = true;
  document.dispatchEvent(new Event("narrowed"));
});
