// Deals the rows of the hall screen's lists out to columns and pages, all of lines of one height.

const FEWEST_LINES = 9;
const MOST_LINES = 14;
const NARROWEST_COLUMN_PX = 300;

const hasHead = (table) => Boolean(table.tHead || table.caption);

// A column is a list of pieces: a table, and those of its rows that stand there under its head.
function columnsOf(tables, lines, apart) {
  const columns = [];
  let free = 0;
  for (const table of tables) {
    const rows = [...table.tBodies].flatMap((body) => [...body.rows]);
    const head = Number(hasHead(table));
    // A short list is kept whole, and a long one leaves no row or two by themselves.
    if (apart || "apart" in table.dataset || free < head + (rows.length < lines / 2 ? rows.length : 3)) free = 0;
    while (rows.length) {
      if (free <= head) {
        columns.push([]);
        free = lines;
      }
      const own = rows.splice(0, free - head);
      columns[columns.length - 1].push({ table, rows: own });
      free -= head + own.length;
    }
  }
  return columns;
}

// As few pages as possible. Then as few columns, and then as few lines, since that gives larger type.
export function layOut(lists, width) {
  const tables = [...lists.querySelectorAll("table")];
  const most = Math.max(1, Math.min(lists.dataset.mostColumns, Math.floor(width / NARROWEST_COLUMN_PX)));
  const columns = (lines) => columnsOf(tables, lines, "apart" in lists.dataset);
  const fewest = columns(MOST_LINES).length;
  const across = Math.min(most, fewest);
  const count = Math.ceil(fewest / across);
  let lines = FEWEST_LINES;
  while (lines < MOST_LINES && columns(lines).length > count * across) lines++;
  const all = columns(lines);
  const pages = Array.from({ length: count }, (_, n) => all.slice(n * across, (n + 1) * across));
  return { across, lines, pages };
}

function box(className, nodes) {
  const element = Object.assign(document.createElement("div"), { className });
  element.dataset.fit = "";
  element.append(...nodes);
  return element;
}

// A name and what is said beside it get a line each, and are made to fit by themselves.
function rowCopy(row) {
  const copy = row.cloneNode(true);
  copy.removeAttribute("id");
  const cell = copy.querySelector("time") ? copy.cells[1] : copy.querySelector("th");
  const [name, ...rest] = cell.childNodes;
  const said = rest.some((node) => node.textContent.trim());
  cell.replaceChildren(box(said ? "name" : "name alone", [name]), ...(said ? [box("detail", rest)] : []));
  return copy;
}

// The list's name takes the place of the heading over the names.
function head(table) {
  const row = table.tHead?.rows[0].cloneNode(true) ?? document.createElement("tr");
  if (table.caption) {
    const cell = row.cells[1] ?? row.appendChild(Object.assign(document.createElement("th"), { colSpan: 2 }));
    cell.replaceChildren(box("caption", [table.caption.textContent]));
  }
  return row;
}

function pieceCopy({ table, rows }) {
  const copy = document.createElement("table");
  copy.classList.toggle("sittings-left", table.classList.contains("sittings-left"));
  if (hasHead(table)) copy.createTHead().append(head(table));
  copy.createTBody().append(...rows.map(rowCopy));
  return copy;
}

// The lists themselves stay as they came, so that the stream and a fetch can go on changing them.
export function columnCopies(page) {
  return page.map((pieces) => {
    const column = document.createElement("div");
    column.append(...pieces.map(pieceCopy));
    return column;
  });
}
