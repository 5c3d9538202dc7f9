// Searches as you type. The search is kept in the address, so that live updates keep it too.

import { wasEdited } from "./form-edited.js";
import { refresh } from "./patch.js";

const TYPING_MS = 120;
const RETRY_MS = 2000;

const form = document.getElementById("search");
const found = document.getElementById("found");
let timer = null;

async function search() {
  const wanted = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState(null, "", `?${new URLSearchParams(wanted)}`);
  const address = location.href;
  found.setAttribute("aria-busy", "true");
  try {
    await refresh();
  } catch {
    if (address === location.href) searchIn(RETRY_MS);
  }
}

function searchIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(search, delay);
}

form.addEventListener("input", () => searchIn(TYPING_MS));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  searchIn(0);
});
if (wasEdited(form)) search();
