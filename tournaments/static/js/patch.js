// Makes part of a page equal to a fresh copy by changing only what differs, so that scroll, focus,
// typed text and a click in progress all survive. Give rows that can move an id. What the copy marks
// with `data-keep` stays as it is.

import { timeout } from "./timeout.js";

export function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!fresh.hasAttribute("data-keep") && !old.isEqualNode(fresh)) {
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
  }
}

let asked = 0;
let shown = 0;

// Fetches the page again, and patches every element that has an id and `data-live`.
export async function refresh(headers = {}) {
  const address = location.href;
  const turn = ++asked;
  const reply = await fetch(address, { headers, signal: timeout(15000) });
  if (reply.redirected || reply.status === 404) return location.reload();
  if (!reply.ok) throw Object.assign(new Error(`The page answered ${reply.status}.`), { status: reply.status });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  // A search has changed the address meanwhile, or a later reply has overtaken this one.
  if (location.href !== address || turn < shown) return;
  shown = turn;
  for (const old of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(old.id);
    if (fresh) patch(old, fresh);
  }
  document.dispatchEvent(new Event("refreshed"));
}

function patchAttributes(old, fresh) {
  // Whether a fold is open is the reader's choice.
  const ours = ({ name }) => name !== "open";
  for (const { name } of [...old.attributes].filter(ours)) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of [...fresh.attributes].filter(ours)) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function patchChildren(old, fresh) {
  const key = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
  const spare = new Map();
  for (const child of [...old.childNodes].reverse()) {
    if (!spare.has(key(child))) spare.set(key(child), []);
    spare.get(key(child)).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(key(child))?.pop(), child]);
  for (const child of [...spare.values()].flat()) child.remove();

  const focused = document.activeElement;
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    if (kept) patch(kept, child);
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? child, next);
  }
  if (document.activeElement !== focused) focused?.focus({ preventScroll: true });
}
