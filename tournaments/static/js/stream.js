// Keeps one event stream open while the page is visible. Browsers allow only six connections a
// host, so a hidden tab gives its own up.

import { learnHomes, noteStream } from "./new-home.js";

const RETRY_MS = 2000;
// The server sends a beat every ten seconds. Wifi that dies often closes nothing, so silence this
// long is the only sign of it.
const SILENCE_MS = 25000;

// `address` is a string, or a function that gives one for each new connection.
// `onMessage(message, first)`: `first` marks the message that opens a connection, before which
// anything may have been missed. `onContact(connected, heardAt)` hears when contact is made or
// lost, and when the server was last heard. `onSeats(data)` hears the events of that name. Returns a
// function that connects afresh.
export function follow(address, onMessage, onContact = () => {}, onSeats = () => {}) {
  let source = null;
  let timer = null;
  let heardAt = Date.now();

  function close() {
    clearTimeout(timer);
    source?.close();
    source = null;
  }

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function heard() {
    heardAt = Date.now();
    after(SILENCE_MS, lost);
  }

  function lost() {
    close();
    noteStream(false);
    onContact(false, heardAt);
    after(RETRY_MS * (0.5 + Math.random()), open);
  }

  function open() {
    close();
    if (document.hidden) return;
    const url = new URL(typeof address === "function" ? address() : address, location.href);
    url.search += `${url.search ? "&" : ""}homes&beat`;
    let first = true;
    source = new EventSource(url);
    after(SILENCE_MS, lost);
    source.addEventListener("beat", heard);
    source.addEventListener("seats", ({ data }) => onSeats(JSON.parse(data)));
    source.addEventListener("homes", ({ data }) => learnHomes(JSON.parse(data)));
    source.onmessage = (event) => {
      heard();
      noteStream(true);
      if (first) onContact(true, heardAt);
      const opens = first;
      first = false;
      onMessage(JSON.parse(event.data), opens);
    };
    // The browser's own retry gives up on an error status, such as a proxy's during a restart.
    source.onerror = lost;
  }

  document.addEventListener("visibilitychange", open);
  window.addEventListener("online", open);
  window.addEventListener("offline", lost);
  window.addEventListener("pagehide", close);
  window.addEventListener("pageshow", (event) => event.persisted && open());
  open();
  return open;
}
