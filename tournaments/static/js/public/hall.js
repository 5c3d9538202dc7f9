// Shows the hall screen's lists a page at a time.

import { fitText } from "./fit-text.js";
import { columnCopies, layOut } from "./hall-pages.js";
import "./stay-lit.js";

// Pages turn sooner where that brings a list round in under a minute.
const PASS_MS = 55000;
const LONGEST_PAGE_MS = 10000;
const SHORTEST_PAGE_MS = 7000;
// A finished sitting's standings stay for a whole pass, and for at least this many turns.
const FEWEST_TURNS = 2;
// A club that would be set smaller than this share of its size takes the room of the lesser remarks.
const SMALLEST_DETAIL = 0.9;
// The event's name is left out where a long heading leaves it less than this share of its size.
const SMALLEST_NAME = 0.6;

const scene = document.getElementById("scene");
const heading = document.getElementById("heading");
const shown = document.getElementById("page");
const button = document.getElementById("full-screen");
let page = 0;
let pages = 1;
let turns = 0;
let showing = null;
let turning = null;

function fitHeading() {
  fitText(heading);
  const name = heading.querySelector(".name");
  name?.classList.toggle("cramped", name.style.getPropertyValue("--fit") < SMALLEST_NAME);
}

function show() {
  const now = `${scene.dataset.scene} ${scene.dataset.after}`;
  if (now !== showing) {
    showing = now;
    turns = 0;
    return turnTo(0);
  }
  fitHeading();
  const lists = scene.querySelector(".lists");
  document.body.classList.toggle("paged", Boolean(lists));
  const layout = lists && layOut(lists, shown.clientWidth);
  pages = layout?.pages.length ?? 1;
  page = (page + pages) % pages;
  if (layout) {
    shown.className = `${scene.dataset.scene} across-${layout.across}`;
    shown.style.setProperty("--line-height", `${Math.floor(shown.clientHeight / layout.lines)}px`);
    shown.style.setProperty("--column", `${shown.clientWidth / layout.across}px`);
  }
  shown.replaceChildren(...columnCopies(layout?.pages[page] ?? []));
  fitText(layout ? shown : scene);
  for (const detail of shown.querySelectorAll(".detail")) {
    if (detail.style.getPropertyValue("--fit") >= SMALLEST_DETAIL) continue;
    detail.classList.add("cramped");
    fitText(detail.parentElement);
  }
  document.getElementById("page-number").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
}

// The address remembers it, so that neither the next draw nor a reload brings these standings back.
function noteSeen() {
  const address = new URL(location.href);
  address.searchParams.set("seen", scene.dataset.after);
  history.replaceState(null, "", address);
  if ("thenSeating" in scene.dataset) document.dispatchEvent(new Event("outdated"));
}

function turn() {
  const passed = ++turns >= Math.max(pages, FEWEST_TURNS);
  if (passed && scene.dataset.after) noteSeen();
  // The stream tells nothing of the season's other nights.
  if ("season" in scene.dataset && turns % FEWEST_TURNS === 0) document.dispatchEvent(new Event("outdated"));
  turnTo(passed && "thenSeating" in scene.dataset ? page : page + 1);
}

function turnTo(number) {
  page = number;
  show();
  clearTimeout(turning);
  turning = setTimeout(turn, Math.max(SHORTEST_PAGE_MS, Math.min(PASS_MS / pages, LONGEST_PAGE_MS)));
}

document.addEventListener("shown", show);
window.addEventListener("resize", show);
// The clock takes more or less room as it runs.
new ResizeObserver(fitHeading).observe(heading.querySelector(".facts"));
document.addEventListener("keydown", ({ key }) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (step) turnTo(page + step);
});
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", () => (button.hidden = Boolean(document.fullscreenElement)));
show();
