// Shows the preview of an entry list in place. The file stays in its field, so the server need not
// keep it between the preview and the organiser's yes.

import { wasEdited } from "./form-edited.js";
import { patch } from "./patch.js";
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

function outdatePreview() {
  clearTimeout(timer);
  request?.abort();
  preview.querySelector("[name=agree]")?.setAttribute("disabled", "");
}

// A field that has been touched no longer follows its attributes, so its state is set as well.
function show(fresh) {
  patch(preview, fresh);
  for (const box of preview.querySelectorAll("[type=checkbox]")) box.checked = box.defaultChecked;
  for (const option of preview.querySelectorAll("option[selected]")) option.selected = true;
  for (const name of preview.querySelectorAll("[data-name]")) {
    if (name.value !== name.defaultValue) name.value = name.defaultValue;
  }
}

async function showPreview() {
  if (!file.files.length && !text.value.trim()) return;
  const most = Number(form.dataset.mostBytes);
  if (file.files[0]?.size > most) {
    const sentence = gettext("The file is larger than %(size)s MB.");
    return showNotice(state, formatText(sentence, { size: most / 2 ** 20 }), "error");
  }
  outdatePreview();
  const { signal } = (request = new AbortController());
  if (!preview.children.length) showNotice(state, gettext("Reading the list…"));
  try {
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form), signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    show(page.getElementById("preview"));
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
  // Likewise only the ticks and names that differ from what the reader proposed.
  const changed = [...preview.querySelectorAll("[name=take]")].filter((box) => box.checked !== "proposed" in box.dataset);
  data.set("rows", changed.map((box) => box.value).join(" "));
  data.delete("take");
  for (const box of changed) if (box.checked) data.append("take", box.value);
  const names = [...preview.querySelectorAll("[data-name]")];
  const edited = new Set(names.filter((one) => one.value !== one.dataset.name).map((one) => one.name));
  for (const { name } of names) if (!edited.has(name)) data.delete(name);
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

preview.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-name]")) return;
  if (target.value.trim()) target.closest("li").querySelector("[name=take]").checked = true;
  outdatePreview();
  timer = setTimeout(showPreview, TYPING_MS);
});

// Enter in a name would otherwise press the button that stores the list.
preview.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-name]")) event.preventDefault();
});

preview.addEventListener("click", ({ target }) => {
  if (target.id !== "take-all") return;
  for (const box of target.parentElement.querySelectorAll("[name=take]")) box.checked = true;
  showPreview();
});

preview.addEventListener("change", ({ target }) => {
  if (target.matches("[data-name]")) return;
  if (target.name === "column") choose(target);
  showPreview();
});

if (wasEdited(form)) showPreview();
