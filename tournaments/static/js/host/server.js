// One request to the sheet's API.

import { api } from "./page.js";

const TIMEOUT_MS = 8000;

// Its message, if it has one, is the site's own explanation of why it can save nothing just now.
export class NoContact extends Error {}

// Gives `{data}` or a refusal as `{error}`. Whatever is not plainly the site's own answer is
// NoContact: a timeout, a server error, a redirect, or a wifi sign-in page that says 200.
export async function ask(method, path, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  let reply, data;
  try {
    reply = await fetch(api + path, {
      method,
      body: body && JSON.stringify(body),
      headers: { "Content-Type": "application/json", Accept: "application/json" },
      redirect: "error",
      signal: giveUp.signal,
    });
    data = await reply.json();
  } catch {
    throw new NoContact();
  } finally {
    clearTimeout(timer);
  }
  if (reply.ok && Array.isArray(data?.schedule ?? data)) return { data };
  // A copy may yet take over, or lead to the computer that has. So the step waits.
  if (data?.errors?.[0]?.code === "read_only_copy")
    throw new NoContact(gettext("The computer at this address is not running the event just now."));
  if ([400, 404, 409].includes(reply.status) && data?.errors?.[0]) return { error: data.errors[0] };
  throw new NoContact((reply.status === 503 && data?.errors?.[0]?.detail) || "");
}
