// Shows the preview of an entry list in place. The file stays in its field, so the server need not
// keep it between the preview and the organiser's yes.

import { wasEdited } from "./form-edited.js";
import { formatText, showNotice } from "./text.js";

const TYPING_MS = 400;

const form = document.getElementById("entry-list");
const preview = document.getElementById("preview");
const state = document.getElementById("preview-state");
const { file, text } = form.elements;
// The columns that the organiser has changed, the latest last. The rest are left to the reader.
const chosen = new Map();
let request = null;
let timer = null;

function startOver() {
  clearTimeout(timer);
  request?.abort();
  chosen.clear();
  preview.replaceChildren();
  showNotice(state, "");
}

async function showPreview() {
  if (!file.files.length && !text.value.trim()) return;
  const most = Number(form.dataset.mostBytes);
  if (file.files[0]?.size > most) {
    const sentence = gettext("The file is larger than %(size)s MB.");
    return showNotice(state, formatText(sentence, { size: most / 2 ** 20 }), "error");
  }
  request?.abort();
  const { signal } = (request = new AbortController());
  preview.querySelector("[name=agree]")?.setAttribute("disabled", "");
  if (!preview.children.length) showNotice(state, gettext("Reading the list…"));
  try {
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form), signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const focused = document.activeElement.id;
    preview.replaceChildren(...page.getElementById("preview").childNodes);
    document.getElementById(focused)?.focus({ preventScroll: true });
    showNotice(state, "");
  } catch {
    if (signal.aborted) return;
    file.value = "";
    preview.replaceChildren();
    const advice = gettext("The list did not reach the server. Reload the page and try again.");
    showNotice(state, advice, "error");
  }
}

function choose(column) {
  // A role has one column, so the newest choice takes it from any other.
  const role = (value) => value.split(":")[1];
  for (const [id, value] of chosen) {
    if (role(value) === role(column.value) && role(value) !== "ignored") chosen.delete(id);
  }
  chosen.set(column.id, column.value);
}

form.addEventListener("formdata", ({ formData: data }) => {
  data.delete("column");
  for (const value of chosen.values()) data.append("column", value);
});

file.addEventListener("change", () => {
  text.value = "";
  startOver();
  showPreview();
});

text.addEventListener("input", () => {
  file.value = "";
  startOver();
  timer = setTimeout(showPreview, TYPING_MS);
});

preview.addEventListener("change", ({ target }) => {
  if (target.name === "column") choose(target);
  showPreview();
});

if (wasEdited(form)) showPreview();
