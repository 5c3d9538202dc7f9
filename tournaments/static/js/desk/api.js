// Talks to the API from a signed-in page. Gives {data}, or {error} in the API's shape.

import { timeout } from "../timeout.js";

const TIMEOUT_MS = 20000;

export async function send(address, method, body) {
  const headers = { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
  if (typeof body === "string") headers["Content-Type"] = "application/json";
  try {
    const signal = timeout(TIMEOUT_MS);
    const reply = await fetch(address, { method, headers, body, signal });
    if (reply.status === 404) {
      const detail = gettext(
        "Not saved: you are no longer a helper at this event, or the table has been removed. Ask the organiser. What you typed is kept.",
      );
      return { error: { detail } };
    }
    const data = await reply.json();
    if (reply.ok) return { data };
    const [error] = data.errors;
    if (reply.status === 401 || error.detail.startsWith("CSRF")) {
      error.detail = gettext("You have been signed out. Reload the page: what you typed is kept.");
    }
    return { error };
  } catch {
    const detail = gettext("The server did not answer. What you typed is kept, so try again.");
    return { error: { detail } };
  }
}
