// Follows the event's stream. New figures are applied in place; the page is fetched again only when
// something that the stream does not carry has changed.

import { refresh } from "../patch.js";
import { follow } from "../stream.js";
import { Board } from "./board.js";
import { showContact } from "./connection-notice.js";

// A hall's phones spread their fetches over this long for each player in the event.
const SPREAD_MS = 10;
const LONGEST_SPREAD_MS = 20000;
const REST_MS = 500;
const RETRY_MS = 3000;
// For pages that show more than the stream carries: how soon they fetch after any change.
const PACE_MS = { often: 5000, slowly: 60000 };
const HEAD_FIELDS = ["layout", "sitting", "adjustments"];

const start = document.getElementById("live").dataset;
const pace = document.querySelector("[data-refetch]")?.dataset.refetch;

function inTurn() {
  const spread = pace === "often" ? 0 : Math.min(start.players * SPREAD_MS, LONGEST_SPREAD_MS);
  return REST_MS + spread * Math.random();
}

// `onChange(board, changed)` is called at once, and after each change. `board` may be null.
export function followEvent(onChange) {
  let board, since, timer;
  // The revision that the next fetch must show. The stream brings what has happened since.
  let wanted = null;
  let dueAt = Infinity;
  let fetching = false;

  function begin() {
    board = start.board ? new Board(JSON.parse(start.board)) : null;
    since = board?.revision ?? start.revision;
    wanted = null;
    onChange(board, new Set());
  }

  function fetchIn(ms) {
    if (fetching || performance.now() + ms >= dueAt) return;
    dueAt = performance.now() + ms;
    clearTimeout(timer);
    timer = setTimeout(fetchAgain, ms);
  }

  async function fetchAgain() {
    dueAt = Infinity;
    fetching = true;
    const askedAt = Date.now();
    try {
      await refresh({ "X-Revision": wanted });
    } catch {
      fetching = false;
      showContact(false, askedAt);
      fetchIn(RETRY_MS * (0.5 + Math.random()));
      return;
    }
    fetching = false;
    begin();
    // The opening message brings whatever happened while the page was on its way.
    reconnect();
  }

  // How soon the message calls for a fetch, if it does.
  function urgency(message) {
    const { revision, tables } = message;
    const shown = Number(start.revision);
    const privileged = "privileged" in start;
    const rearranged = HEAD_FIELDS.some((field) => message[field] !== Number(start[field]));
    if (start.watched.split(",").some((id) => tables[id] > shown)) return REST_MS * Math.random();
    // An organiser's page shows more than the public stream carries.
    if (privileged && revision !== shown) return REST_MS;
    // A restore takes the revision back.
    if (rearranged || revision < shown) return inTurn();
    return pace && revision !== shown ? PACE_MS[pace] * (0.5 + Math.random()) : null;
  }

  function hear(message) {
    const ms = urgency(message);
    if (ms !== null) {
      // A page that the stream can complete makes do with the first revision that called for it.
      if (wanted === null || pace || start.watched || "privileged" in start) wanted = message.revision;
      fetchIn(ms);
    }
    since = message.revision;
    if (board?.stage === message.stage && message.rows.length && !("privileged" in start)) {
      const ranked = board.ranked.length;
      board.update(message.rows);
      // One more or fewer with a rank in a later stage moves everyone who went out before it.
      if (board.stage > 1 && board.ranked.length !== ranked && document.querySelector(".ranking")) {
        wanted = message.revision;
        fetchIn(inTurn());
      }
      onChange(board, new Set(message.rows.map(([number]) => number)));
    }
  }

  begin();
  const reconnect = follow(() => `${start.stream}?since=${since}`, hear, showContact);
}
