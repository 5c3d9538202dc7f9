// Pages through what does not fit on the hall screen.

import { fitText } from "./fit-text.js";

const PAGE_MS = 10000;

const scene = document.getElementById("scene");
const heading = document.getElementById("heading");
const button = document.getElementById("full-screen");
let page = 0;
let showing = scene.dataset.scene;
let turning = null;

// Each list starts on a page of its own, and its entries are all of one height.
function pages() {
  return [...scene.querySelectorAll("[data-paged]")].flatMap((list) => {
    const whole = list.closest("table") ?? list;
    const entries = [...list.children];
    whole.classList.remove("off-page");
    entries[0].classList.remove("off-page");
    fitText(entries[0]);
    const first = entries[0].getBoundingClientRect();
    const { top, width } = whole.getBoundingClientRect();
    const lines = Math.floor((scene.clientHeight - (first.top - top)) / first.height);
    const size = Math.max(1, lines) * Math.max(1, Math.floor((width + 1) / first.width));
    const count = Math.ceil(entries.length / size);
    return Array.from({ length: count }, (_, n) => [whole, entries.slice(n * size, (n + 1) * size)]);
  });
}

function show() {
  if (scene.dataset.scene !== showing) {
    showing = scene.dataset.scene;
    return turnTo(0);
  }
  fitText(heading);
  const all = pages();
  page = all.length && (page + all.length) % all.length;
  all.forEach(([whole, entries], index) => {
    whole.classList.toggle("off-page", whole !== all[page][0]);
    for (const entry of entries) entry.classList.toggle("off-page", index !== page);
  });
  for (const shown of all[page]?.[1] ?? [scene]) fitText(shown);
  document.getElementById("page-number").textContent = all.length > 1 ? `${page + 1} / ${all.length}` : "";
}

function turnTo(number) {
  page = number;
  clearTimeout(turning);
  turning = setTimeout(() => turnTo(page + 1), PAGE_MS);
  show();
}

document.addEventListener("shown", show);
window.addEventListener("resize", show);
// The clock takes more or less room as it runs.
new ResizeObserver(() => fitText(heading)).observe(heading.querySelector(".facts"));
document.addEventListener("keydown", ({ key }) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (step) turnTo(page + step);
});
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", () => (button.hidden = Boolean(document.fullscreenElement)));
turnTo(0);
