// Follows the event's stream. New figures are applied in place; the page is fetched again only when
// something that the stream does not carry has changed. benchmarks/followers.py does the same.

import { followHome } from "../new-home.js";
import { refresh } from "../patch.js";
import { follow } from "../stream.js";
import { Board } from "./board.js";
import { showContact } from "./connection-notice.js";

// A hall's phones spread their fetches over this long for each player in the event.
const SPREAD_MS = 20;
const LONGEST_SPREAD_MS = 30000;
const REST_MS = 500;
// The wait doubles with each fetch that fails.
const FIRST_RETRY_MS = 3000;
const LONGEST_RETRY_MS = 48000;
// For pages that show more than the stream carries: how soon they fetch after a change.
const PACE_MS = { often: 5000, slowly: 60000 };
// How often a page without contact asks whether a spare has taken over.
const TURN_MS = { screen: 3000, crowd: 30000 };
const HEAD_FIELDS = ["layout", "sitting", "adjustments"];

const start = document.getElementById("live").dataset;
// A hall screen's scene says how often it has been steered, and its pace changes with it.
const screen = document.querySelector("[data-steerings]")?.dataset;
const pace = () => document.querySelector("[data-refetch]")?.dataset.refetch;

function inTurn() {
  const spread = screen ? 0 : Math.min(start.players * SPREAD_MS, LONGEST_SPREAD_MS);
  return REST_MS + spread * Math.random();
}

function moveTo({ site, slug }) {
  const path = location.pathname.replace(`/e/${start.event}/`, `/e/${slug}/`);
  location.replace(site + path + location.search);
}

// `onChange(board, changed)` is called at once, and after each change. `board` may be null, and
// `changed` is null for a page that has just come. `seats.player()` gives the start number whose
// seats `seats.show` is to hear of. Returns a function that connects afresh.
export function followEvent(onChange, seats) {
  let board, since, layout, timer, heard;
  // The revision that the next fetch must show. The stream brings what has happened since.
  let wanted = null;
  // Whether the board has had every row since it came. If so, a fetch can leave the standings out.
  let whole = true;
  let dueAt = Infinity;
  let fetching = false;
  let failures = 0;

  function begin() {
    if (!("kept" in start)) {
      board = start.board ? new Board(JSON.parse(start.board)) : null;
      since = board?.revision ?? Number(start.revision);
      whole = true;
    }
    wanted = null;
    onChange(board, null);
  }

  function fetchIn(ms) {
    if (fetching || (failures && dueAt < Infinity) || performance.now() + ms >= dueAt) return;
    dueAt = performance.now() + ms;
    clearTimeout(timer);
    timer = setTimeout(fetchAgain, ms);
  }

  async function fetchAgain() {
    dueAt = Infinity;
    fetching = true;
    const askedAt = Date.now();
    try {
      await refresh({ "X-Revision": wanted, ...(board && whole && { "X-Kept": start.mark }) });
    } catch (error) {
      fetching = false;
      // A site that is only busy goes on sending the scores.
      if (error.status !== 503) showContact(false, askedAt);
      fetchIn(Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random()));
      return;
    }
    fetching = false;
    failures = 0;
    begin();
    // Much may have happened while the page was on its way. A board that is kept has had it all.
    if ("kept" in start) hear({ ...heard, rows: [] }, false);
    else reconnect();
  }

  // How soon the message calls for a fetch, if it does.
  function urgency(message, first) {
    const { revision, tables } = message;
    const shown = Number(start.revision);
    // A fetch can overtake the stream. Only a restore takes the revision back.
    if (!first && since <= revision && revision < shown) return board && !whole ? inTurn() : null;
    const rearranged = HEAD_FIELDS.some((field) => message[field] !== Number(start[field]));
    if (tables[start.watched] > shown) return REST_MS * Math.random();
    // An organiser's page shows more than the public stream carries.
    if ("privileged" in start && revision !== shown) return REST_MS;
    const steered = screen && message.steerings !== Number(screen.steerings);
    if (rearranged || steered || revision < shown || (board && !whole)) return inTurn();
    const moved = pace() === "often" ? revision !== shown : Object.keys(tables).length;
    return pace() && moved ? PACE_MS[pace()] * (0.5 + Math.random()) : null;
  }

  function hear(message, first) {
    const skips = first ? since < message.layout : message.layout !== layout && !message.continues;
    if (skips || message.revision < since) whole = false;
    const ms = urgency(message, first);
    if (ms !== null) {
      // A page that the stream can complete makes do with the first revision that called for it.
      if (wanted === null || screen || pace() || start.watched || "privileged" in start) wanted = message.revision;
      fetchIn(ms);
    }
    ({ revision: since, layout } = heard = message);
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

  function address() {
    const player = seats.player();
    return `${start.stream}?since=${since}${player ? `&player=${player}` : ""}`;
  }

  document.addEventListener("outdated", () => {
    wanted = since;
    fetchIn(0);
  });
  begin();
  const reconnect = follow(address, hear, showContact, seats.show);
  followHome(moveTo, { turnMs: screen ? TURN_MS.screen : TURN_MS.crowd, ofCrowd: !screen });
  return reconnect;
}
