// The preview of an entry list: its columns, ticks and corrected names.

import { wasEdited } from "./form-edited.js";
import { uploadPreview } from "./upload-preview.js";

const form = document.getElementById("entry-list");
// The columns that the organiser has changed, the latest last. The rest are left to the reader.
const chosen = new Map();
const { preview, now: showPreview, soon } = uploadPreview(form, { onStartOver: () => chosen.clear() });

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

preview.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-name]")) return;
  if (target.value.trim()) target.closest("li").querySelector("[name=take]").checked = true;
  soon();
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
