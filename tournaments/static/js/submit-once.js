// A double click would send a form twice: two events, two adjustments, or an undo that is lost.

const REST_MS = 3000;

let last = { sender: null, at: 0 };

document.addEventListener("submit", (event) => {
  const { target: form, submitter, timeStamp } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  const sender = submitter ?? form;
  if (sender === last.sender && timeStamp - last.at < REST_MS) event.preventDefault();
  else last = { sender, at: timeStamp };
});
