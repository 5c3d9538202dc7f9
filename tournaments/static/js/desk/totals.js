// Signed totals without the mouse: Enter moves to the next number, and saves after the last.

import { wasEdited } from "../form-edited.js";

const form = document.getElementById("totals");
const fields = [...form.querySelectorAll("input:not([type=hidden])")];

form.addEventListener("focusin", ({ target }) => target.select?.());
form.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.getElementById("leave").click();
  const index = fields.indexOf(event.target);
  if (index < 0) return;
  // In a number field, these arrows would otherwise change the score.
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
  if (!step || (event.key === "Enter" && index === fields.length - 1)) return;
  event.preventDefault();
  fields[index + step]?.focus();
});

// Selecting a number that is half typed would let its next digit replace it.
if (!wasEdited(form)) {
  const first = form.querySelector("[aria-invalid=true]") ?? form.querySelector("[autofocus]") ?? fields[0];
  first.focus();
  first.select();
}
