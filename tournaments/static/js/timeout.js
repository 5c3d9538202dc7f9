// A signal that aborts a fetch after a while. Safari has AbortSignal.timeout only from version 16.

export function timeout(ms) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), ms);
  return giveUp.signal;
}
