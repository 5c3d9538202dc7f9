// The forms for past nights and for qualifiers: every change renews the preview.

import { wasEdited } from "./form-edited.js";
import { uploadPreview } from "./upload-preview.js";

const form = document.querySelector("[data-previewed]");
const sources = [...form.querySelectorAll("[data-source]")];
const { file, text } = form.elements;
const isFilled = () => sources.some((field) => field.value.trim());
const { preview, now, soon, startOver, agree } = uploadPreview(form, { isFilled });
const isTyped = (field) => field.matches("input:not([type=checkbox], [type=radio], [type=file])");

// There is one source at a time, and the answers that were given are about the last one.
for (const source of [...sources, file, text]) {
  source.addEventListener("input", () => {
    for (const other of [...sources, file, text]) if (other !== source) other.value = "";
    if (sources.includes(source)) startOver();
  });
}

form.addEventListener("input", ({ target }) => {
  if (target === file || target === text) return;
  if (target.matches("[data-answer]")) target.closest("li").querySelector("[type=checkbox]").checked = true;
  if (isTyped(target)) soon();
  else now();
});

// Enter in a field would otherwise press the button that stores.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input:not([type=file])")) event.preventDefault();
});

preview.addEventListener("click", (event) => {
  const { target } = event;
  if (target.name === "agree") {
    event.preventDefault();
    agree(target.value);
  } else if (target.id === "take-all") {
    for (const box of target.parentElement.querySelectorAll("[type=checkbox]")) box.checked = true;
    now();
  }
});

if (wasEdited(form) || isFilled()) now();
