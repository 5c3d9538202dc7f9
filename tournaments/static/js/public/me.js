// Remembers which player this phone belongs to, and shows their table and rank first.

import * as storage from "../storage.js";
import { figure, formatText, setText } from "../text.js";
import { outlook, rankInWords } from "./wording.js";

const start = document.getElementById("live").dataset;
const NAME = `me.${start.event}`;
const card = document.getElementById("mine");
const claim = document.querySelector("#claim input");
let me = null;
let marked = null;
// The stream's latest message on where someone sits, and on their games.
let seated = null;

export const ownNumber = () => me;

export const seats = {
  player: () => (claim ? Number(claim.value) : card && me),
  show(news) {
    seated = news;
    showSeats();
  },
};

// Until the stream's first message, a player's page shows the seats that it came with.
function showSeats() {
  const known = seated?.player === seats.player();
  const list = document.getElementById("mine-seats");
  if (!list || (claim && !known)) return;
  const lines = known ? seated.seats.map(seatLine) : [];
  if (list.textContent !== lines.map((line) => line.textContent).join("")) list.replaceChildren(...lines);
  // An organiser's page shows more than the stream carries.
  if (claim && !("privileged" in start)) showGames(seated.games);
}

function seatLine([number, table, seat]) {
  const [line, place] = [document.createElement("p"), document.createElement("span")];
  place.textContent = formatText(gettext("table %(table)s, seat %(seat)s"), { table, seat });
  line.append(formatText(gettext("Sitting %(number)s"), { number }), ": ", place);
  return line;
}

function showGames(games) {
  const states = { playing: gettext("Under way"), left: gettext("Left the game") };
  for (const row of document.querySelectorAll("#games tbody tr")) {
    const [, points, place, state] = games.find(([table]) => row.id === `game-${table}`) ?? [];
    setText(row.querySelector(".badge"), states[state] ?? "");
    setText(row.cells[2], points === undefined ? "–" : figure(points));
    setText(row.cells[3], String(place ?? "–"));
  }
}

function remember(number) {
  storage.write(NAME, number);
  document.dispatchEvent(new Event("remembered"));
}

function showRank(board, number, otherwise) {
  const own = card ?? document.getElementById("now");
  const [rank, cut, paper] = own.querySelectorAll("[data-own]");
  const row = board?.players.get(number);
  if (!rank || !(row || otherwise)) return;
  setText(rank, row ? rankInWords(row) : otherwise());
  setText(cut, row ? outlook(board, row) : "");
  if (paper) setText(paper, row.awaitingCard ? gettext("This table keeps score on paper, and its card has not come in.") : "");
  for (const value of own.querySelectorAll("[data-measure]")) {
    setText(value, figure(row.figures[value.dataset.measure]));
  }
}

function showCard(board, entry) {
  const link = entry.querySelector("a");
  setText(document.getElementById("mine-name"), link.textContent);
  document.getElementById("mine-page").href = link.href;
  // Someone who went out in an earlier stage is not on the board, and their rank stands still.
  // A narrowed list has ranks of its own, and gives the true one beside them.
  const rank = Number.parseInt(entry.dataset.rank ?? entry.querySelector(".rank")?.textContent);
  showRank(board, me, () => (rank ? rankInWords({ rank }) : ""));
}

export function showMe(board) {
  me = storage.read(NAME);
  const entry = document.getElementById(`p${me}`);
  if (marked !== entry) marked?.classList.remove("me");
  marked = entry;
  entry?.classList.toggle("me", true);
  showSeats();
  if (card) {
    card.hidden = !entry;
    if (entry) showCard(board, entry);
  }
  if (claim) {
    claim.closest("label").hidden = false;
    claim.checked = me === Number(claim.value);
    showRank(board, Number(claim.value));
  }
}

claim?.addEventListener("change", () => remember(claim.checked ? Number(claim.value) : null));
document.getElementById("forget")?.addEventListener("click", () => {
  remember(null);
  document.getElementById("search").focus();
});
// The first name that someone searches for and opens is their own.
document.addEventListener("click", ({ target }) => {
  const entry = target.closest("[id^=p] > a, [id^=p] > th > a")?.closest("[id^=p]");
  if (entry && !me && document.getElementById("search")?.value) remember(Number(entry.id.slice(1)));
});
