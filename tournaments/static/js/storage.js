// What the browser keeps. Each thing is an item of its own in localStorage, so that two tabs
// never write over each other's. What a full or blocked storage will not take stays in memory.

const PREFIX = "bondebridge.";
const unkept = new Map();

function attempt(action, otherwise) {
  try {
    return action(window.localStorage);
  } catch {
    return otherwise;
  }
}

export function read(name) {
  if (unkept.has(name)) return unkept.get(name);
  return attempt((storage) => JSON.parse(storage.getItem(PREFIX + name)), null);
}

export function write(name, value) {
  unkept.set(name, value);
  // Room may have been freed for what was turned away before.
  for (const [waiting, item] of unkept) {
    attempt((storage) => {
      storage.setItem(PREFIX + waiting, JSON.stringify(item));
      unkept.delete(waiting);
    });
  }
}

export function remove(name) {
  unkept.delete(name);
  attempt((storage) => storage.removeItem(PREFIX + name));
}

export function names(start) {
  const stored = attempt((storage) => Object.keys(storage), [])
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => name.slice(PREFIX.length));
  return [...new Set([...stored, ...unkept.keys()])].filter((name) => name.startsWith(start));
}

// Whether the item would survive a reload.
export const isKept = (name) => !unkept.has(name);

export const keepsAll = () => unkept.size === 0;

// Hears of what other tabs write.
export function watch(listener) {
  window.addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(PREFIX)) listener();
  });
}
