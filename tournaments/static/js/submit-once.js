// A double click would send a form twice: two events, two adjustments, or an undo that is lost.

import { pressedButton } from "./pressed-button.js";

const REST_MS = 3000;

let last = { sender: null, at: 0 };

document.addEventListener("submit", (event) => {
  const { target: form, timeStamp } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  const sender = pressedButton(form) ?? form;
  if (sender === last.sender && timeStamp - last.at < REST_MS) event.preventDefault();
  else last = { sender, at: timeStamp };
});
