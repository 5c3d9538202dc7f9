// On a phone that has picked a name: says whose it is, and opens that player's next sheet.

import { patch } from "../patch.js";
import { formatText } from "../text.js";
import { h } from "./elements.js";
import { watchPlace } from "./own-place.js";
import { afterDraw, passing, shown } from "./screen.js";

// A draw reaches every table at once, so they ask in the order of their numbers.
const TURN_MS = 20;

const panel = document.getElementById("own");
let place = null;
let seen = null;
let leaving = false;

const ask = watchPlace(
  () => `${panel.dataset.place}?at=${shown.sheet?.id ?? ""}`,
  (answer) => {
    place = answer;
    show();
  },
  isDue,
);

// A table's stream does not tell that another table has begun, or that a new night has.
function isDue() {
  const { gone, game } = shown;
  if (gone || game.finished || !place?.seat) return true;
  return Boolean(place.later) && (game.sheet.on_paper || !game.entries.length);
}

function isElsewhere() {
  // A sheet that is open stays open when the shared code is turned off.
  if (place.state === "no_code" && !shown.gone) return false;
  return place.address !== location.pathname + location.search;
}

// Whether the page shows anything that only this phone has.
function holdsScores() {
  const { gone, sheet, waiting, stranded, draft, overtaken } = shown;
  // The same table under a new key offers to send them.
  if (gone && sheet && place.seat?.id === sheet.id) return false;
  const unsent = [...waiting, ...stranded].some((step) => step.entry || !gone);
  return unsent || Boolean(overtaken) || Boolean(draft?.correcting);
}

const link = (look, sentence, seat, more = {}) =>
  h(`a${look}`, { href: seat.address, ...more }, formatText(sentence, seat));

// Before the game is over it must not look like the thing to press.
const goOn = (game, later) =>
  game?.finished || game?.sheet.on_paper
    ? link(".button", gettext("Go on to sitting %(sitting)s, table %(table)s"), later)
    : link(".small", gettext("Played on paper? Go on to sitting %(sitting)s"), later);

function parts() {
  const { name, seat, earlier, later } = place;
  if (isElsewhere()) {
    const moved = gettext("Your seat is no longer here, but this phone has unsaved numbers.");
    return [
      h("p.notice.warning", place.name ? moved : gettext("This phone has unsaved numbers.")),
      h("a.button", { href: place.address }, gettext("Go on anyway")),
    ];
  }
  if (!seat) return [];
  const { game } = shown;
  return [
    h(
      "p",
      h("b", formatText(gettext("%(name)s, seat %(seat)s."), { name, seat: seat.seat })),
      " ",
      h("a", { href: panel.dataset.name }, gettext("Not you?")),
    ),
    game?.entries.length === 0 &&
      !game.finished &&
      !game.sheet.on_paper &&
      h("p.muted.small", gettext("One of you keeps the score. The other phones follow along.")),
    later && goOn(game, later),
    earlier &&
      link(".small", gettext("Sitting %(sitting)s is not confirmed. Open its sheet"), earlier, {
        target: "_blank",
      }),
  ];
}

function show() {
  if (!place || leaving) return;
  if (isElsewhere() && !holdsScores()) {
    leaving = true;
    location.replace(place.address);
    return;
  }
  const fresh = panel.cloneNode();
  fresh.append(...parts().filter(Boolean));
  fresh.hidden = !fresh.firstChild;
  const playing = shown.draft && shown.game.entries.length > 0;
  fresh.toggleAttribute("data-playing", Boolean(playing));
  patch(panel, fresh);
}

function notice() {
  const { gone, sheet } = shown;
  const { finished, confirmed, numbers, labels } = sheet ?? {};
  const now = JSON.stringify([gone, finished, confirmed, numbers, labels, passing.nextSeats]);
  if (now === seen) return show();
  seen = now;
  setTimeout(ask, TURN_MS * ((sheet?.table ?? 1) - 1));
}

afterDraw(notice);
if (shown) notice();
