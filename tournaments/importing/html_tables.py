"""Tables in HTML, which is what many membership systems put in a file named .xls."""

from html.parser import HTMLParser

from tournaments.importing.table import MAX_COLUMNS, Table, non_blank_rows, parse_integer


def read_html(text: str) -> Table:
    """The rows of all the page's tables, one after another."""
    parser = _Rows()
    # The parser fails an assertion on a marked section that it does not know.
    parser.feed(text.replace("<![", "<!"))
    return Table(
        non_blank_rows(
            (number, ["".join(pieces) for pieces in cells])
            for number, cells in enumerate(parser.rows, 1)
        )
    )


class _Rows(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []
        self._cell: list[str] | None = None
        self._spanned = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append([])
            self._cell, self._spanned = None, 0
        elif tag in ("td", "th") and self.rows and len(self.rows[-1]) <= MAX_COLUMNS:
            self._cell = []
            self.rows[-1] += [[]] * self._spanned + [self._cell]
            span = parse_integer(dict(attrs).get("colspan") or "") or 1
            self._spanned = min(span - 1, MAX_COLUMNS)
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            self._cell.append(data.replace("\n", " "))
