// Finds the spare that has taken over the event. While all is well it asks nothing of anyone.

const WORKER = "/t/ask-spares.js";
// A spare that the home cannot reach may have taken over too. It is asked every this many turns.
const TURNS_BETWEEN_CHECKS = 5;

// As the stream's `homes` event has it.
let known = { is_home: true, generation: 0, spares: [] };
// A home that goes back to a backup forgets the spares that were paired since.
const everNamed = new Map();
let streamLost = false;
let onLearnt = () => {};

export function learnHomes(homes) {
  known = homes;
  for (const spare of homes.spares) everNamed.set(`${spare.site}/${spare.slug}`, spare);
  onLearnt();
}

// One that was dropped on purpose must not draw pages away from a home that is only out of reach.
const sparesToAsk = () => (known.is_home ? known.spares : [...everNamed.values()]);

export function noteStream(connected) {
  streamLost = !connected;
}

const isSpare = (spare) =>
  /^https?:\/\/[\w.:[\]-]+$/.test(spare?.site) && /^[\w-]+$/.test(spare.slug);

// Calls `go({site, slug})` for as long as another computer is the event's newer home. A turn takes
// about `turnMs`. A page `ofCrowd` fetches the worker at a turn, and asks only when it must.
export function followHome(go, { turnMs, ofCrowd = false, isCutOff = () => false }) {
  let worker = null;
  let turns = 0;
  // A spare that has been the home, and is no longer, names its own spares. They are remembered,
  // since it may be switched off before one of them takes over.
  const further = new Map();

  function hear({ data }) {
    const answers = data.filter(({ identity }) => identity === known.identity);
    for (const spare of answers.flatMap(({ spares }) => spares ?? []).filter(isSpare))
      further.set(spare.site, spare);
    const newer = answers.filter((one) => one.is_home && one.generation > known.generation);
    if (newer.length) go(newer.sort((one, other) => other.generation - one.generation)[0]);
  }

  // It must be fetched while the home still answers.
  function startWorker() {
    if (worker || !sparesToAsk().length) return;
    worker = new Worker(WORKER);
    worker.onmessage = hear;
    worker.onerror = () => (worker = null);
  }

  function turn() {
    setTimeout(turn, turnMs * (0.5 + Math.random()));
    startWorker();
    const checkDue = ++turns % TURNS_BETWEEN_CHECKS === 0 && known.spares.some((one) => !one.in_touch);
    if (!sparesToAsk().length || (ofCrowd && document.hidden)) return;
    if (!(streamLost || !known.is_home || isCutOff() || (checkDue && !ofCrowd))) return;
    const all = [...further.values(), ...sparesToAsk()].map((one) => [`${one.site}/${one.slug}`, one]);
    worker.postMessage([...new Map(all).values()]);
  }

  if (!ofCrowd) onLearnt = startWorker;
  turn();
}
