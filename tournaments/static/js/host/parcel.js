// What a page takes along to the event's new home. A browser keeps its storage by address, so the
// rounds travel in the new address's fragment, which is sent to no server.

const MARK = "#moved=";

export function packed(parcel) {
  const bytes = new TextEncoder().encode(JSON.stringify(parcel));
  return MARK + btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

const isKey = (key) => /^[\w-]+$/.test(key ?? "");
const areNumbers = (row) => row.every(Number.isInteger);
const isEntry = ({ bids, tricks }) => areNumbers(bids) && areNumbers(tricks ?? []);

const isStep = (step) =>
  isKey(step.id) &&
  isKey(step.key) &&
  Array.isArray(step.labels) &&
  (step.kind === "round" ? isEntry(step.entry) : !step.entry);

const isCopy = ({ key, sheet, earlier }) =>
  isKey(key) &&
  Array.isArray(sheet.labels) &&
  Number.isInteger(sheet.schedule[0].dealer) &&
  [...sheet.rounds, ...earlier].every(isEntry);

const isDraft = ({ bids, tricks }) => Array.isArray(bids) && Array.isArray(tricks);

// Null if the address has none, or one that is cut short or misshapen.
export function unpacked() {
  if (!location.hash.startsWith(MARK)) return null;
  try {
    const bytes = Uint8Array.from(atob(location.hash.slice(MARK.length)), (c) => c.charCodeAt(0));
    const parcel = JSON.parse(new TextDecoder().decode(bytes));
    const { steps, copies, drafts, taken } = parcel;
    const isWhole = steps.every(isStep) && copies.every(isCopy) && drafts.every(isDraft);
    return isWhole && Array.isArray(taken) ? parcel : null;
  } catch {
    return null;
  }
}
