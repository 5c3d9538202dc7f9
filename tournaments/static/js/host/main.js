// Starts the host's page.

import * as storage from "../storage.js";
import { actions } from "./actions.js";
import { arrive, compareOtherSheets } from "./arriving.js";
import * as copy from "./saved-sheet.js";
import { followEvent } from "./following.js";
import { followTakeOver } from "./leaving.js";
import { allKept } from "./outbox.js";
import { root } from "./page.js";
import { draw, passing, shown } from "./screen.js";
import { keepAwake } from "../wake-lock.js";
import { keepPageOffline } from "./https-features.js";
import * as sync from "./sync.js";

function update() {
  draw();
  keepAwake(!shown.gone && !shown.sheet.confirmed);
}

// Scrolls for the host where the players do not all fit on the screen.
function showNextPlayer(seat) {
  const next = root.querySelector(`[data-seat="${seat + 1}"]`);
  if (!next || next.querySelector('[aria-pressed="true"]')) return;
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
  next.scrollIntoView({ block: "nearest", behavior });
}

root.addEventListener("click", async ({ target }) => {
  const { action, value } = target.closest("[data-action]")?.dataset ?? {};
  if (!action || passing.moving) return;
  const seat = Number(target.closest("[data-seat]")?.dataset.seat);
  Object.assign(passing, { asking: null, callFailed: false });
  const done = actions[action](shown, value, seat);
  if (action === "save") passing.moved = false;
  if (action !== "tap") sync.state.remark = "";
  update();
  // A keyboard or a screen reader must not be left on a button that is gone.
  if (!target.isConnected || target.disabled) {
    const next =
      root.querySelector(".question button, .dealers button") ?? root.querySelector("h2[tabindex]");
    next?.focus({ preventScroll: true });
  }
  if (action === "tap") showNextPlayer(seat);
  if (["save", "correct", "cancel", "keepTheirs", "keepTaps", "dropTaps"].includes(action))
    window.scrollTo(0, 0);
  await done;
  sync.send();
});

window.addEventListener("beforeunload", (event) => {
  if (shown && !passing.moving && !allKept(shown.waiting)) event.preventDefault();
});
document.addEventListener("visibilitychange", update);
storage.watch(() => {
  copy.followOtherTabs();
  update();
  sync.send();
});
sync.onChange(update);

history.scrollRestoration = "manual";
copy.clearOldCopies();
passing.moved = arrive();
update();
sync.send();
followEvent();
followTakeOver();
compareOtherSheets().then((compared) => compared && sync.refetch());
window.addEventListener("load", keepPageOffline);
