// Works out where things stand, and draws the page from that.

import { patch } from "../patch.js";
import * as copy from "./saved-sheet.js";
import { openDraft, overtaken as overtakenIn } from "./drafts.js";
import { gameFrom } from "./game.js";
import { h } from "./elements.js";
import * as outbox from "./outbox.js";
import { key, root } from "./page.js";
import { roundView } from "./round-view.js";
import { sheetView } from "./sheet-view.js";
import { statusView, storageWarning } from "./status-view.js";
import * as sync from "./sync.js";
import { callView, nextView, resultView } from "./table-view.js";
import {
  conflictView,
  elsewhereView,
  goneView,
  heldNotice,
  heldView,
  leftBehindView,
  movedView,
  outageView,
  overtakenView,
  refusedView,
  strandedView,
} from "./problem-view.js";

// State that need not survive a reload. `asking` names the action that awaits a second tap.
// `settling` holds for a moment after a question has taken the place of the numbers being tapped.
// `moving` holds while the page goes to a new home, and `moved` from then until the next save.
export const passing = {
  asking: null,
  callFailed: false,
  nextSeats: [],
  settling: false,
  moving: false,
  moved: false,
};

const SETTLING_MS = 1000;

// What is on the screen. A tap acts on this, and never on something the host has not seen.
export let shown = null;

function situation() {
  const { sheet } = copy;
  const base = { ...sync.state, sheet, waiting: [], stranded: outbox.stranded(sheet) };
  if (!sheet) return base;
  const waiting = outbox.waiting(sheet);
  const game = gameFrom(sheet, waiting);
  // A round that came too early is sent once the host has entered what it lacks.
  const found = sync.refusal();
  const refusal = found?.code === "round_out_of_order" && !sheet.finished ? null : found;
  const refused = waiting.filter((step) => step.number >= refusal?.step.number);
  const conflict = refusal?.code === "stale_revision" && conflictOf(sheet, waiting, refusal.step);
  const overtaken = !base.gone && !conflict && overtakenIn(game);
  const draft = !base.gone && !conflict && !overtaken && openDraft(game);
  return { ...base, waiting, game, refusal, refused, conflict, overtaken, draft };
}

function conflictOf(sheet, waiting, { number }) {
  const stored = sheet.rounds[number - 1];
  const steps = waiting.filter((step) => step.number === number);
  const { entry } = steps[steps.length - 1];
  // Bids alone say nothing against the other's tricks.
  return (
    stored && { number, steps, stored, mine: { ...entry, tricks: entry.tricks ?? stored.tricks } }
  );
}

function parts({
  sheet,
  game,
  draft,
  conflict,
  overtaken,
  refusal,
  refused,
  waiting,
  stranded,
  gone,
  remark,
  outage,
}) {
  if (gone) {
    const steps = [...stranded, ...waiting].filter((step) => step.entry);
    return [
      steps.length > 0 && goneView(steps, passing),
      game && sheetView(game, { editable: false }),
    ];
  }
  const next = nextView(game, passing.nextSeats);
  const held = draft && !refusal && game.held.length > 0;
  const marked = sheet.confirmed ? refused.map(({ number }) => number) : [];
  const onPaper = sheet.on_paper && !game.finished;
  return [
    sheet.run_elsewhere && elsewhereView(waiting),
    sheet.announcement &&
      h("p.notice.announcement", { id: "announcement", role: "status" }, sheet.announcement),
    onPaper && h("p.notice", { id: "paper" }, gettext("This table keeps score on the paper card.")),
    remark && h("p.notice.warning", { id: "remark", role: "alert" }, remark),
    ...outbox.leftBehind(sheet).map(leftBehindView),
    conflict && conflictView(sheet, conflict),
    overtaken && overtakenView(game, overtaken, passing),
    !conflict && refusal && refusedView(sheet, refused, refusal, passing),
    stranded.some((step) => step.entry) && strandedView(stranded, sheet, key, passing),
    held && heldNotice(game),
    draft && roundView(game, draft, passing),
    !draft && !conflict && !overtaken && game.finished && resultView(game, passing),
    game.finished && next,
    // Below the round, so that the buttons do not move under the host's thumb.
    outage && !sheet.run_elsewhere && outageView(outage),
    passing.moved && !outage && !sheet.run_elsewhere && movedView(),
    callView(game, passing),
    sheetView(game, { editable: !game.locked && !conflict && !overtaken, marked }),
    held && heldView(game.held, passing),
    !game.finished && next,
  ];
}

const problemIn = ({ sheet, refusal, overtaken, stranded, gone, remark }) =>
  refusal?.step.id ?? overtaken?.number ?? stranded[0]?.id ?? (gone || sheet?.run_elsewhere || remark);

// A tap that was meant for a number must not answer the question.
function settle() {
  passing.settling = true;
  setTimeout(() => {
    passing.settling = false;
    draw();
  }, SETTLING_MS);
}

const watchers = [];
export const afterDraw = (watcher) => watchers.push(watcher);

export function draw() {
  const before = shown;
  shown = situation();
  if (shown.overtaken && before?.draft) settle();
  const fresh = root.cloneNode();
  fresh.append(...[storageWarning(shown), ...parts(shown)].filter(Boolean));
  fresh.classList.toggle("moving", passing.moving);
  patch(root, fresh);
  patch(document.getElementById("status"), statusView(shown, passing));
  document.getElementById("gone").hidden = !shown.gone;
  const clock = document.querySelector(".clock");
  Object.assign(clock.dataset, shown.sheet?.clock, { playing: shown.game?.entries.length ? "yes" : "" });
  // A game that is over has no start to wait for, and no time to run out of.
  clock.hidden = Boolean(shown.game?.finished);
  // Another phone's rounds must not pull a reader away from the sheet, but trouble must.
  if (before && problemIn(before) !== problemIn(shown)) window.scrollTo(0, 0);
  for (const watcher of watchers) watcher();
}
