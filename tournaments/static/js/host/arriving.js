// Takes in what a page has brought from the event's old home, and queues what this one lacks.

import * as storage from "../storage.js";
import { timeout } from "../timeout.js";
import * as drafts from "./drafts.js";
import * as outbox from "./outbox.js";
import { comeBackBy } from "./own-place.js";
import { api, key, servedSheet } from "./page.js";
import { unpacked } from "./parcel.js";
import * as copy from "./saved-sheet.js";

const RETRY_MS = 8000;
const MOST_REMEMBERED = 400;

// A second tab, or the old card scanned again, brings the same things. They count once.
export const takenIn = () => storage.read("taken") ?? [];

// What the storage has turned away is not noted, so that a reload takes it in again.
function once(mark, takeIn) {
  const taken = takenIn();
  if (taken.includes(mark)) return;
  takeIn();
  if (storage.keepsAll()) storage.write("taken", [...taken, mark].slice(-MOST_REMEMBERED));
}

// `fresh` is null where the key opens no table. Then all that the phone had is shown as unsaved.
function queueLost({ key, sheet, earlier }, fresh) {
  const steps = copy.lostSince(sheet, earlier, fresh);
  if (sheet.confirmed && !sheet.unchecked && fresh && !fresh.confirmed)
    steps.push({ kind: "confirm", totals: sheet.totals });
  const markOf = ({ number, entry, seat, totals }) =>
    [key.slice(0, 6), sheet.epoch, number, ...Object.values(entry ?? {}), seat, totals].join(" ");
  for (const step of steps.reverse())
    once(markOf(step), () => outbox.addFirst({ ...sheet, id: fresh?.id }, [step], key));
}

// Rounds that the phone's other sheets lack here are then offered as any that were left behind.
// Gives whether there were any such sheets.
export async function compareOtherSheets() {
  const names = storage.names("brought.");
  for (const name of names) {
    const brought = storage.read(name);
    try {
      const address = `${api}../${brought.key}/`;
      const reply = await fetch(address, { redirect: "error", signal: timeout(RETRY_MS) });
      const data = await reply.json();
      if (!data.schedule && reply.status !== 404) throw new Error("No sheet came.");
      queueLost(brought, data.schedule ? data : null);
      storage.remove(name);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      return compareOtherSheets();
    }
  }
  return names.length > 0;
}

// The language that the host had chosen is in a cookie, which has not followed either.
function changeLanguage(language) {
  const cookie = `django_language=${language}`;
  const isSet = () => document.cookie.includes(cookie);
  if (language === document.documentElement.lang || !/^[a-z]{2}$/.test(language) || isSet())
    return false;
  document.cookie = `${cookie}; path=/; samesite=lax`;
  return isSet();
}

// Whether the page has come from another home.
export function arrive() {
  const parcel = unpacked();
  if (!parcel) return false;
  const { event, steps, taken } = parcel;
  // This address has been the home before, and these steps have been sent from another since.
  const isSent = ({ id }) => taken.includes(id) && !steps.some((step) => step.id === id);
  outbox.remove(outbox.all().filter(isSent));
  for (const step of steps) {
    once(step.id, () => outbox.takeIn({ ...step, event }, step.key === key ? servedSheet : null));
  }
  copy.startAfresh();
  for (const one of parcel.copies) {
    const brought = { ...one, sheet: { ...one.sheet, event } };
    if (one.key === key) queueLost(brought, servedSheet);
    else storage.write(`brought.${one.key}`, brought);
  }
  for (const draft of parcel.drafts) once(`draft ${draft.number} ${draft.at}`, () => drafts.takeIn(draft));
  comeBackBy(parcel.wayBack);

  if (changeLanguage(parcel.language)) location.reload();
  // Where the storage takes nothing, the address is all that survives a reload.
  else if (storage.keepsAll()) history.replaceState(null, "", location.pathname + location.search);
  return true;
}
