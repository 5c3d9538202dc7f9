// Says that contact is lost, and how old the page is.

import { formatText, setText } from "../text.js";

const notice = document.getElementById("contact");
let ticking = null;

function age(ms) {
  const minutes = Math.floor(ms / 60000);
  if (minutes < 1) return gettext("less than a minute");
  return formatText(ngettext("%(minutes)s minute", "%(minutes)s minutes", minutes), { minutes });
}

export function showContact(connected, heardAt) {
  if (connected) {
    clearInterval(ticking);
    notice.hidden = true;
  } else if (notice.hidden) {
    const sentence = gettext("No contact. What you see is %(age)s old. The page catches up by itself.");
    const update = () => setText(notice, formatText(sentence, { age: age(Date.now() - heardAt) }));
    notice.hidden = false;
    ticking = setInterval(update, 5000);
    update();
  }
}
