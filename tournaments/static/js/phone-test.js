// Turns the readiness page's code green once a phone has opened it.

const EVERY_MS = 1000;
const card = document.querySelector("[data-result]");

async function reached() {
  try {
    const reply = await fetch(card.dataset.result);
    return (await reply.json()).reached;
  } catch {
    return false;
  }
}

async function look() {
  if (document.hidden || !(await reached())) return setTimeout(look, EVERY_MS);
  for (const part of card.querySelectorAll("[data-waiting]")) part.hidden = true;
  card.querySelector("[data-reached]").hidden = false;
  card.classList.add("reached");
}

look();
