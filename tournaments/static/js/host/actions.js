// What each button does. It gets what was on the screen, and the button's `value` and `seat`.

import * as drafts from "./drafts.js";
import { gameFrom } from "./game.js";
import * as outbox from "./outbox.js";
import { passing } from "./screen.js";
import { NoContact } from "./server.js";
import * as sync from "./sync.js";

export const actions = {
  tap({ draft }, value, seat) {
    const row = draft[draft.row].map((old, index) => (index === seat - 1 ? Number(value) : old));
    drafts.keep({ ...draft, [draft.row]: row });
  },

  chooseTrump: ({ draft }, trump) => drafts.keep({ ...draft, trump }),

  // Going back to the tricks saves a changed bid, as starting play does.
  showRow(shown, row) {
    const { draft } = shown;
    if (row === "tricks" && !draft.correcting && drafts.changesBids(draft)) actions.save(shown);
    else drafts.keep({ ...draft, row });
  },

  save({ sheet, draft }) {
    const { number, over, base } = draft;
    const entry = drafts.entryOf(draft);
    if (!outbox.sameEntry(entry, over)) {
      outbox.add(sheet, { kind: "round", number, entry, over, base });
    }
    if (entry.tricks) drafts.drop(draft);
    else drafts.keep({ ...draft, row: "tricks", over: entry });
  },

  correct: ({ game }, number) => drafts.keep(drafts.newDraft(game, Number(number))),

  cancel: ({ draft }) => drafts.drop(draft),

  ask(_, action) {
    passing.asking = action;
  },

  nameDealer: ({ sheet }, seat) => outbox.add(sheet, { kind: "dealer", seat: Number(seat) }),

  confirm: ({ sheet, game }) => outbox.add(sheet, { kind: "confirm", totals: game.totals }),

  keepMine({ sheet, conflict: { number, steps, stored, mine } }) {
    const step = { kind: "round", number, entry: mine, over: stored, base: stored.revision };
    outbox.substitute(sheet, steps, step);
  },

  keepTheirs({ sheet, conflict: { number, steps, stored, mine } }) {
    outbox.remove(steps);
    if (stored.tricks || !mine.tricks) return;
    // The other has no tricks, so this phone's are offered for the host to save.
    const game = gameFrom(sheet, outbox.waiting(sheet));
    drafts.keep({ ...drafts.newDraft(game, number), tricks: mine.tricks });
  },

  keepTaps({ game, overtaken: { draft, number, mine, row } }) {
    drafts.drop(draft);
    drafts.keep({
      ...drafts.newDraft(game, number),
      ...mine,
      tricks: mine.tricks ?? draft.tricks,
      row,
    });
  },

  dropTaps({ game, overtaken: { draft, number, stored } }) {
    drafts.drop(draft);
    if (!stored.tricks) drafts.keep({ ...drafts.newDraft(game, number), tricks: draft.tricks });
  },

  adopt: ({ sheet, stranded }) => outbox.adopt(sheet, stranded),

  discardStranded: ({ stranded }) => outbox.remove(stranded),

  discardAll: ({ stranded, waiting }) => outbox.remove([...stranded, ...waiting]),

  discardRefused: ({ refused }) => outbox.remove(refused),

  discardHeld: ({ game }) => outbox.remove(game.held),

  // A call is never kept for later: the table must know at once whether anyone is coming.
  async call({ sheet }) {
    try {
      passing.callFailed = Boolean(await sync.exchange(sheet.calling ? "DELETE" : "POST", "call/"));
    } catch (error) {
      if (!(error instanceof NoContact)) throw error;
      passing.callFailed = true;
    }
  },
};
