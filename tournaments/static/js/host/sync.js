// Sends the outbox in order, one request at a time, and keeps the copy of the sheet fresh.

import * as copy from "./saved-sheet.js";
import * as outbox from "./outbox.js";
import { servedSheet } from "./page.js";
import { ask, NoContact } from "./server.js";

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 8000;

// `gone`: the key opens no table. `remark`: why a step that holds no score was dropped.
// `outage`: why the server, though it answers, cannot save.
export const state = { contact: true, gone: !servedSheet, remark: "", outage: "" };

// Refusals by step id. A refused step is tried again once the sheet is no longer `against`.
const refusals = new Map();
let behind = true;
let busy = false;
let failures = 0;
let retry = null;
let changed = () => {};

export function onChange(listener) {
  changed = listener;
}

// The first waiting step that the server turned down, with the error's `code` and `detail`.
export function refusal() {
  const step = outbox.waiting(copy.sheet).find(({ id }) => refusals.has(id));
  return step && { step, ...refusals.get(step.id) };
}

export function refetch() {
  behind = true;
  send();
}

export async function send() {
  if (busy) return;
  busy = true;
  clearTimeout(retry);
  try {
    for (let step; behind || (step = nextStep()); changed()) {
      await (behind ? fetchSheet() : sendStep(step));
      state.contact = true;
    }
    failures = 0;
    state.outage = "";
  } catch (error) {
    if (!(error instanceof NoContact)) throw error;
    // Anything may have happened meanwhile, so the next try fetches the sheet first.
    behind = true;
    state.contact = false;
    state.outage = error.message;
    const pause = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
    retry = setTimeout(send, pause * (0.5 + Math.random() / 2));
  } finally {
    busy = false;
    changed();
  }
}

// Gives the refusal, if there is one.
export async function exchange(method, path, body) {
  const before = copy.sheet;
  const { data, error } = await ask(method, path, body);
  if (data) copy.accept(data, before);
  return error;
}

async function fetchSheet() {
  behind = false;
  state.gone = Boolean(await exchange("GET", ""));
}

// A refused round holds back later rounds and the confirmation, but not earlier rounds.
function nextStep() {
  if (state.gone) return null;
  const now = JSON.stringify(copy.sheet);
  let held = Infinity;
  return outbox.waiting(copy.sheet).find((step) => {
    if (refusals.get(step.id)?.against === now) held = Math.min(held, step.number);
    return step.kind === "confirm" ? held === Infinity : (step.number ?? 0) < held;
  });
}

// The stored round's revision if the step may replace it, and else 0, which never overwrites.
// A step that was made on top of another has no `base`, and knows its forerunner by its content.
function baseFor({ number, entry, over, base }) {
  const stored = copy.sheet.rounds[number - 1];
  if (!stored) return 0;
  const seen = outbox.sameEntry(stored, over) && stored.revision <= (base ?? Infinity);
  const onlyAddsTricks = entry.tricks && !stored.tricks && outbox.sameBids(stored, entry);
  return seen || onlyAddsTricks ? stored.revision : 0;
}

function requestFor(step) {
  const { epoch } = copy.sheet;
  if (step.kind === "dealer") return ["PUT", "first-dealer/", { seat: step.seat, epoch }];
  if (step.kind === "confirm") return ["POST", "confirm/", { totals: step.totals }];
  return ["PUT", `rounds/${step.number}/`, { ...step.entry, base_revision: baseFor(step), epoch }];
}

// Rounds that wait behind a refused one may have been saved, just so, by another phone.
function dropRoundsAlreadySaved() {
  const waiting = outbox.waiting(copy.sheet);
  for (const { number, entry } of outbox.latest(waiting)) {
    if (outbox.covers(copy.sheet.rounds[number - 1], entry)) {
      outbox.remove(waiting.filter((step) => step.number === number));
    }
  }
}

async function sendStep(step) {
  const [method, path, body] = requestFor(step);
  const error = await exchange(method, path, body);
  if (!error) return outbox.remove([step]);
  await fetchSheet();
  if (state.gone) return;
  if (step.kind !== "round") {
    // The result says why a sheet that disagrees with its signed totals is not confirmed.
    if (error.code !== "totals_disagree") state.remark = error.detail;
    return outbox.remove([step]);
  }
  dropRoundsAlreadySaved();
  // Another phone may have got to where this round's later steps were going.
  const stored = copy.sheet.rounds[step.number - 1];
  const steps = outbox.waiting(copy.sheet).filter(({ number }) => number === step.number);
  const reached = steps.map(({ entry }) => outbox.covers(stored, entry)).lastIndexOf(true);
  if (!steps.length) return;
  if (reached >= 0) return outbox.remove(steps.slice(0, reached + 1));
  const replaceable = !stored || baseFor(step) > 0;
  if (replaceable && baseFor(step) !== body.base_revision) return;
  refusals.set(step.id, { ...error, against: JSON.stringify(copy.sheet) });
}
