// Runs every .clock on the page by the server's time, whatever the device believes.

import { formatText, setText } from "./text.js";
import { timeout } from "./timeout.js";

// A start that is further off than this is told by its time of day.
const COUNTDOWN_MS = 3600000;

// The server's time minus performance.now(), which no change to the device's clock can move.
let offset = null;
let asking = false;

async function askTime(address) {
  asking = true;
  try {
    const sent = performance.now();
    const { now } = await (await fetch(address, { signal: timeout(5000) })).json();
    offset = now - (sent + performance.now()) / 2;
    asking = false;
  } catch {
    setTimeout(() => askTime(address), 5000);
  }
}

function minutes(ms) {
  const seconds = Math.ceil(ms / 1000);
  const pad = (number) => String(number).padStart(2, "0");
  const rest = `${pad(Math.floor(seconds / 60) % 60)}:${pad(seconds % 60)}`;
  return seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${rest}` : rest;
}

// By the clock in the hall, wherever the reader is.
function laterStart(starts, now, timeZone) {
  const written = (moment, parts) => new Date(moment).toLocaleString(document.documentElement.lang, { timeZone, ...parts });
  const time = written(starts, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  const date = { year: "numeric", month: "numeric", day: "numeric" };
  if (written(starts, date) === written(now, date)) return formatText(gettext("Starts at %(time)s"), { time });
  const day = written(starts, { weekday: "long", day: "numeric", month: "long" });
  return formatText(gettext("Starts on %(day)s at %(time)s"), { day, time });
}

function reading({ starts, ends, paused, zone, playing }) {
  const now = Number(paused) || performance.now() + offset;
  const timed = (sentence, ms) => formatText(sentence, { time: minutes(ms) });
  // A table may begin ahead of the clock.
  if (playing && now < starts && !paused) return [""];
  if (starts - now > COUNTDOWN_MS && !paused) return [laterStart(Number(starts), now, zone), "later"];
  if (starts && now < starts && !paused) return [timed(gettext("Starts in %(time)s"), starts - now)];
  if (!ends) return [""];
  if (now >= ends) return [gettext("Time is up"), "over"];
  if (paused) return [timed(gettext("Paused, %(time)s left"), ends - Math.max(now, starts))];
  return [timed(gettext("%(time)s left"), ends - now)];
}

function tick() {
  for (const clock of document.getElementsByClassName("clock")) {
    if (offset === null) {
      if (!asking) askTime(clock.dataset.time);
      return;
    }
    const [text, look] = reading(clock.dataset);
    setText(clock, text);
    for (const name of ["later", "over"]) clock.classList.toggle(name, look === name);
  }
}

// A phone's steady clock stands still while it sleeps.
document.addEventListener("visibilitychange", () => {
  const clock = document.querySelector(".clock");
  if (clock && !document.hidden && !asking) askTime(clock.dataset.time);
});
setInterval(tick, 250);
tick();
