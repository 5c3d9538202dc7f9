// Brings the latest stage's table in line with the board, touching only what differs.

import { figure, setText } from "../text.js";
import { remarks } from "./wording.js";

function showRemarks(small, said) {
  const parts = said.map(([className, text]) => ({ className, textContent: `${text} ` }));
  if (small.textContent === parts.map(({ textContent }) => textContent).join("")) return;
  small.replaceChildren(...parts.map((part) => Object.assign(document.createElement("span"), part)));
}

// `changed` holds the start numbers whose figures are new.
export function showStandings(board, changed) {
  const table = document.getElementById(`stage-${board.stage}`);
  if (!table) return;
  const body = table.tBodies[0];
  const numberOf = (row) => Number(row.id.slice(1));
  const elements = new Map([...body.rows].map((row) => [numberOf(row), row]));
  const overall = new Map(board.ranked.map(({ number, rank }) => [number, rank]));
  const ranked = "filtered" in table.dataset ? board.among((n) => elements.has(n)) : board.ranked;
  const rows = [...ranked, ...board.unranked].filter(({ number }) => elements.has(number));
  const columns = table.dataset.columns.split(",");
  const lastAbove = rows.filter(({ number }) => board.cut?.safe.has(number)).at(-1);
  const focused = document.activeElement;

  // The others keep their order among themselves, so only these have to move.
  const moves = (number) => changed.has(number) || board.firstPlace?.among.includes(number);
  // Those who are not on the board stay at the bottom.
  let next = [...body.rows].find((row) => !board.players.has(numberOf(row))) ?? null;
  for (let index = rows.length - 1; index >= 0; index--) {
    const row = rows[index];
    const element = elements.get(row.number);
    const [rank, name, ...cells] = element.cells;
    if (moves(row.number)) {
      if (element.nextElementSibling !== next) body.insertBefore(element, next);
      cells.forEach((cell, column) => setText(cell, figure(row.figures[columns[column]])));
    }
    setText(rank, `${row.rank ?? "–"}${row.provisional ? "*" : ""}`);
    const said = remarks(board, row, rows[index + 1], overall.get(row.number));
    showRemarks(name.lastElementChild, said);
    element.classList.toggle("above", Boolean(board.cut?.safe.has(row.number)));
    element.classList.toggle("cut", row === lastAbove);
    next = element;
  }
  if (document.activeElement !== focused) focused.focus({ preventScroll: true });
}
