// Makes the text in each `data-fit` box as large as the box allows, so that no name is cut short.
// The stylesheet multiplies the font's size by `--fit`.

const SMALLEST = 0.1;
const STEP = 0.92;

export function fitText(within) {
  for (const box of within.querySelectorAll("[data-fit]")) box.style.setProperty("--fit", SMALLEST);
  for (const box of within.querySelectorAll("[data-fit]")) {
    // A table's cell grows where another box would overflow.
    const room = box.offsetHeight;
    const fits = () => box.scrollHeight <= room && box.offsetHeight <= room && box.scrollWidth <= box.clientWidth;
    for (let size = 1; size > SMALLEST; size *= STEP) {
      box.style.setProperty("--fit", size);
      if (fits()) break;
    }
  }
}
