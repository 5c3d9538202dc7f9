// Moves the page to the spare that has taken over, with all that this phone knows of the event.
// Nothing is removed here, so a move that fails loses nothing.

import { followHome, learnHomes } from "../new-home.js";
import * as storage from "../storage.js";
import { takenIn } from "./arriving.js";
import * as outbox from "./outbox.js";
import { wayBack } from "./own-place.js";
import { key, servedHomes } from "./page.js";
import { packed } from "./parcel.js";
import * as copy from "./saved-sheet.js";
import { draw, passing } from "./screen.js";
import * as sync from "./sync.js";

const TURN_MS = 3000;
// The page waits this long after a tap, so that it does not go from under a thumb.
const STILL_MS = 1500;
// If the new page has not come by then, the buttons work again until the next try.
const PATIENCE_MS = 20000;
// A game that ended this shortly before the last contact may not have reached the spare either.
const RECENT_MS = 5 * 60 * 1000;
const OTHER_SHEETS = 2;

let tappedAt = -Infinity;
let due = null;

function slim({ key, sheet, earlier = [] }) {
  const { event, sitting, table, epoch, numbers, labels, totals, confirmed, unchecked } = sheet;
  const kept = { event, sitting, table, epoch, numbers, labels, totals, confirmed, unchecked };
  const rounds = sheet.rounds.map(copy.versionOf);
  return { key, earlier, sheet: { ...kept, rounds, schedule: sheet.schedule.slice(0, 1) } };
}

function parcelFor(slug) {
  const { sheet, earlier } = copy;
  const since = (storage.read(`sheet.${key}`)?.at ?? Date.now()) - RECENT_MS;
  const others = storage
    .names("sheet.")
    .map((name) => ({ ...storage.read(name), key: name.slice("sheet.".length) }))
    .filter((other) => other.key !== key && other.at > since && other.sheet.event === sheet?.event)
    .sort((one, other) => other.at - one.at);
  // What came from an earlier home, and was never compared with this one.
  const brought = storage
    .names("brought.")
    .map(storage.read)
    .filter((one) => one?.sheet.event === sheet?.event);
  const copies = [{ key, sheet, earlier }, ...others.slice(0, OTHER_SHEETS), ...brought];
  return {
    event: slug,
    language: document.documentElement.lang,
    steps: outbox.all().filter((step) => step.key === key || step.event === sheet?.event),
    copies: copies.filter((one) => one?.sheet).map(slim),
    drafts: storage.names(`draft.${key}.`).map(storage.read).filter(Boolean),
    taken: takenIn(),
    wayBack: wayBack(),
  };
}

function setMoving(moving) {
  passing.moving = moving;
  draw();
}

// The page that was on its way would lack what is tapped from now on.
function stay() {
  window.stop();
  setMoving(false);
}

function go(home) {
  clearTimeout(due);
  if (passing.moving) return;
  const wait = tappedAt + STILL_MS - performance.now();
  if (wait > 0) {
    due = setTimeout(go, wait, home);
    return;
  }
  setMoving(true);
  setTimeout(stay, PATIENCE_MS);
  location.replace(home.site + location.pathname + location.search + packed(parcelFor(home.slug)));
}

export function followTakeOver() {
  for (const name of ["pointerdown", "click"])
    document.addEventListener(name, () => (tappedAt = performance.now()));
  if (servedHomes) learnHomes(servedHomes);
  followHome(go, { turnMs: TURN_MS, isCutOff: () => !sync.state.contact });
}
