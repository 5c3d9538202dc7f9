// The button that sent a form. Safari's submit event names it only from version 15.4.

let clicked = null;

// Enter in a field clicks the form's first button, so that is heard here too.
document.addEventListener("click", ({ target }) => (clicked = target.closest?.("button")), true);

export function pressedButton(form) {
  return clicked?.form === form ? clicked : null;
}
