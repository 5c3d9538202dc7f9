// Builds the page's elements. Text always goes in as text.

import { trumpName } from "../rounds.js";
import { formatText } from "../text.js";

const LONGEST_NAME = 26;

const isShown = (value) => value || value === 0;

// `h("p.notice.error", {role: "alert"}, child, …)`. Whatever is false, null or empty is left out.
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter(isShown));
  return element;
}

// A tap runs the function named `action` in actions.js.
export function button(look, action, label, attributes = {}) {
  return h(`button${look}`, { type: "button", "data-action": action, ...attributes }, label);
}

// A button for what cannot be undone. The first tap asks, and the second must land elsewhere.
export function askFirst(asking, action, { look, label, question, yes }) {
  if (asking !== action) return button(look, "ask", label, { "data-value": action });
  return h(
    "div.stack.question",
    h("p", { role: "alert" }, question),
    h("div.pair", button("", "ask", gettext("Not yet")), button(look, action, yes)),
  );
}

export const suit = (trump) =>
  h(`span.suit.suit-${trump}`, { role: "img", "aria-label": trumpName(trump) });

// Keeps the end of a long name, where namesakes are told apart.
export function short(name) {
  const letters = [...name];
  if (letters.length <= LONGEST_NAME) return name;
  return `${letters.slice(0, LONGEST_NAME - 10).join("")}…${letters.slice(-9).join("")}`;
}

export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

export const roundName = (round) => formatText(gettext("Round %(round)s"), { round });
