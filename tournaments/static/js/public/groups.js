// Which group of the next stage each player is heading for, as standings/groups.py works it out.

const FEWEST_PLAYERS = 2;
const SMALLEST_LAST = 3;

// A is 0, and AA follows Z.
export function letter(index) {
  return (index >= 26 ? letter(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

// As scoring/seating/_sizes.py gives them, with the odd ones last.
function tables(players, [preferred, most]) {
  const fewest = Math.ceil(players / most);
  let last = Math.floor(players / (preferred === 2 ? 2 : 3));
  if (last < fewest) last = Math.floor(players / 2);
  if (players < SMALLEST_LAST || last < fewest) return [];
  const off = (count) => Math.abs(players - count * preferred);
  let count = fewest;
  for (let other = fewest; other <= last; other++) if (off(other) <= off(count)) count = other;
  const sizes = Array.from({ length: count }, (_, n) => Math.floor(players / count) + (n < players % count));
  return sizes.sort((a, b) => Math.abs(a - preferred) - Math.abs(b - preferred));
}

export function groupSizes(places, { sizes: wanted, tables: perTable }, able) {
  const sizes = [Math.min(able, places)];
  let left = able - sizes[0];
  for (const size of wanted) {
    if (!left) break;
    const own = size === null && perTable ? tables(left, perTable) : [];
    if (own.length) return sizes.concat(own);
    sizes.push(Math.min(left, size ?? left));
    left -= sizes[sizes.length - 1];
  }
  if (sizes.length > 2 && sizes[sizes.length - 1] < SMALLEST_LAST) sizes.push(sizes.pop() + sizes.pop());
  return sizes.filter((size, index) => !index || size >= FEWEST_PLAYERS);
}

// By start number, the best and the worst group that the player's rank can give. Infinity is none.
export function prospects(able, sizes) {
  const groups = sizes.flatMap((size, index) => Array(size).fill(index));
  const byRank = new Map();
  able.forEach(({ rank }, position) => {
    const group = groups[position] ?? Infinity;
    if (!byRank.has(rank)) byRank.set(rank, { best: group });
    byRank.get(rank).worst = group;
  });
  return new Map(able.map(({ number, rank }) => [number, byRank.get(rank)]));
}

// The start numbers of the first rows that can get no higher than a group.
export function firstInGroups(rows, heading) {
  const first = new Set();
  let reached = 0;
  for (const { number } of heading ? rows : []) {
    const best = heading.get(number)?.best;
    if (!(best > reached)) continue;
    first.add(number);
    reached = best;
  }
  return first;
}
