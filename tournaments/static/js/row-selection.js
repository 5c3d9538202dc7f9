// Ticking rows in a list: all at once, or a range with Shift.

const form = document.querySelector("[data-row-selection]");
const boxes = () => [...form.querySelectorAll("[name=chosen]")];
let previous = null;

form?.addEventListener("click", ({ target, shiftKey }) => {
  if (target.name === "everyone") {
    for (const box of boxes()) box.checked = target.checked;
  } else if (target.name === "chosen") {
    const all = boxes();
    if (shiftKey && all.includes(previous)) {
      const ends = [all.indexOf(previous), all.indexOf(target)];
      for (const box of all.slice(Math.min(...ends), Math.max(...ends) + 1)) box.checked = target.checked;
    }
    previous = target;
    form.elements.everyone.checked = false;
  }
});

// After a new search, "all" would mean other players than those who were ticked.
document.addEventListener("refreshed", () => {
  if (form.elements.everyone) form.elements.everyone.checked = false;
});
