// The words that are split over two lines, or partly hidden by a box that cannot be scrolled.
(tooLong) => {
  // No column can be wide enough for everything: an address, a key, or a name made to be too long.
  const ADDRESS = /\S+:\/\/\S+/g;
  const LONGEST_WORD = 20;
  // A line may end at a hyphen or a slash.
  const WORD = /[\p{L}\p{N}]{2,}/gu;
  const faults = new Set();
  const range = new Range();

  // For each axis, the boxes that hide what lies outside them, up to the first that scrolls.
  function cuttersOf(element, axis) {
    const found = [];
    for (let box = element; box !== document.body; box = box.parentElement) {
      const overflow = getComputedStyle(box)[axis];
      if (overflow === "auto" || overflow === "scroll") break;
      if (overflow !== "visible") found.push(box.getBoundingClientRect());
    }
    return found;
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const element = text.parentElement;
    if (!text.data.trim() || !element.checkVisibility() || element.closest("textarea, select, svg")) continue;
    const [across, down] = ["overflowX", "overflowY"].map((axis) => cuttersOf(element, axis));
    // Text for screen readers only.
    if (across.some(({ width }) => width <= 1)) continue;
    const { webkitLineClamp, writingMode } = getComputedStyle(element);
    // The masthead has one line for the event's name, and a sheet a few for a player's.
    const mayBeCut = element.closest(".brand") || (webkitLineClamp !== "none" && text.data.includes(tooLong));
    const stands = writingMode !== "horizontal-tb";
    const words = text.data.replace(ADDRESS, (address) => " ".repeat(address.length)).matchAll(WORD);
    for (const { 0: word, index } of words) {
      if (word.length > LONGEST_WORD) continue;
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const parts = [...range.getClientRects()].filter(({ width }) => width);
      if (!parts.length) continue;
      const { left, right, top, bottom, height } = range.getBoundingClientRect();
      const isBroken = new Set(parts.map((part) => Math.round(stands ? part.left : part.top))).size > 1;
      // A line's box is taller than its letters.
      const isCut =
        across.some((box) => left < box.left - 1 || right > box.right + 1) ||
        down.some((box) => top < box.top - height / 4 || bottom > box.bottom + height / 4);
      const place = `${element.parentElement.localName}.${element.parentElement.classList[0] ?? ""} > ${element.localName}`;
      if (isBroken) faults.add(`broken word: ${word} in ${place}`);
      else if (isCut && !mayBeCut) faults.add(`clipped word: ${word} in ${place}`);
    }
  }
  return [...faults];
}
