// A worker that asks other computers whether they run the event. It has a content security policy
// of its own, so that a page's can go on forbidding every other address.

const TIMEOUT_MS = 4000;

async function ask({ site, slug }) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    const options = { credentials: "omit", redirect: "error", signal: giveUp.signal };
    const reply = await fetch(`${site}/api/v1/events/${slug}/home/`, options);
    return { ...(await reply.json()), site, slug };
  } catch {
    return { site, slug };
  }
}

self.onmessage = async ({ data }) => self.postMessage(await Promise.all(data.map(ask)));
