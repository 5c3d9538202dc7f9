// The button that opens the browser's print dialogue.

const button = document.querySelector("[data-print]");

button.addEventListener("click", () => window.print());
document.fonts.ready.then(() => (button.disabled = false));
