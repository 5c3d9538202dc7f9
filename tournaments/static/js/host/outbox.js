// The steps that the server has not acknowledged: a round, the first dealer, or the confirmation.
//
// A round's step holds its `number` and `entry`, and what the host saw in its place: the entry
// `over`, and its revision `base` if the server had given it one.

import * as storage from "../storage.js";
import { key } from "./page.js";

const nameOf = (step) => `step.${step.id}`;
const placeOf = (sheet) => (sheet?.id ? `${sheet.event}/${sheet.id}` : null);

// A step from another home has no `place`, since a table's id differs from one to the next.
const isAt = (sheet, step) =>
  step.place
    ? step.place === placeOf(sheet)
    : ["event", "sitting", "table"].every((part) => step[part] === sheet[part]);

// Changes when the sheet is reset or other players are seated.
export const gameOf = (sheet) => `${sheet.epoch}:${sheet.numbers}`;

const alike = (one, other) => String(one) === String(other);
export const sameBids = (one, other) => alike(one.bids, other.bids) && one.trump === other.trump;
export const sameEntry = (one, other) =>
  one && other ? sameBids(one, other) && alike(one.tricks, other.tricks) : !one && !other;

// Whether `whole` says all that `part` says.
export const covers = (whole, part) =>
  Boolean(whole) && (part.tricks ? sameEntry(whole, part) : sameBids(whole, part));

export function all() {
  const steps = storage.names("step.").map(storage.read);
  return steps
    .filter((step) => step?.id)
    .sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));
}

const isFor = (sheet, step) => step.key === key && step.game === gameOf(sheet);

export const waiting = (sheet) => all().filter((step) => isFor(sheet, step));

// This table's steps from before a reset, a change of players or a new key.
export function stranded(sheet) {
  const here = (step) => step.key === key || (sheet && isAt(sheet, step));
  return all().filter((step) => here(step) && !(sheet && isFor(sheet, step)));
}

// One step for each other table of the event that this phone has left with rounds waiting.
export function leftBehind(sheet) {
  const elsewhere = (step) =>
    step.event === sheet.event && step.key !== key && !isAt(sheet, step);
  const steps = all().filter((step) => step.entry && elsewhere(step));
  return [...new Map(steps.map((step) => [step.key, step])).values()];
}

function put(sheet, step, sheetKey = key) {
  const { event, sitting, table, numbers, labels } = sheet;
  const game = { key: sheetKey, place: placeOf(sheet), game: gameOf(sheet) };
  storage.write(nameOf(step), { ...step, ...game, event, sitting, table, numbers, labels });
}

// Plain HTTP has no crypto.randomUUID.
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const orders = () => [0, ...all().map((step) => step.order)];

export function add(sheet, step) {
  put(sheet, { ...step, id: newId(), order: Math.max(...orders()) + 1 });
}

export function addFirst(sheet, steps, sheetKey = key) {
  const first = Math.min(...orders()) - steps.length;
  steps.forEach((step, index) =>
    put(sheet, { ...step, id: newId(), order: first + index }, sheetKey),
  );
}

// A step from another home. `sheet` is its sheet here, where that is known.
export function takeIn(step, sheet) {
  const order = Math.max(...orders()) + 1;
  storage.write(nameOf(step), { ...step, place: placeOf(sheet), order });
}

export function substitute(sheet, steps, step) {
  put(sheet, { ...step, id: newId(), order: steps[0].order });
  remove(steps);
}

// Hands stranded steps to this sheet. Any that disagree with it come up as conflicts.
export function adopt(sheet, steps) {
  for (const step of steps) put(sheet, { ...step, base: null });
}

export function remove(steps) {
  for (const step of steps) storage.remove(nameOf(step));
}

export const allKept = (steps) => steps.every((step) => storage.isKept(nameOf(step)));

// Each round's last step, by number.
export function latest(steps) {
  const last = new Map(steps.filter((step) => step.entry).map((step) => [step.number, step]));
  return [...last.values()].sort((one, other) => one.number - other.number);
}
