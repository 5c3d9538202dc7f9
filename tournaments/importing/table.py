"""Rows of text, whatever kind of file they came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

import ftfy
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.exceptions import TooLarge
from tournaments.common.names import tidy
from tournaments.importing.text import is_garbled

# Room for a full event, with its titles, repeats and everyone who is not coming.
MAX_ROWS = 4 * limits.PLAYERS
MAX_COLUMNS = 500
# The headings are looked for in this many rows from the top.
HEADER_SEARCH_ROWS = 100

_HORIZONTAL_RULE = re.compile(r"[-=_:+|*–— ]{3,}|[;,| ]+|```\w*")
_INTEGER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{0,20})?(?:[eE]\+?0*\d)?")
_EXCERPT_LENGTH = 40
# Enough to see that a cell is too long for a name. Longer ones are comments, and go unread.
_MAX_CELL_LENGTH = 10 * limits.NAME_LENGTH


@dataclass(frozen=True)
class Bounds:
    rows: int
    columns: int


OF_A_LIST = Bounds(MAX_ROWS, MAX_COLUMNS)


@dataclass(frozen=True)
class Row:
    """`number` counts as a spreadsheet does. `cells` are as written, up to the last in use."""

    number: int
    cells: tuple[str, ...]
    encoding_doubtful: bool = False

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column]

    def text(self, column: int | None) -> str:
        return tidy(self.cell(column))

    def is_garbled(self, column: int) -> bool:
        cell = self.cell(column)
        return not cell.isascii() and (self.encoding_doubtful or is_garbled(cell))

    @property
    def texts(self) -> list[str]:
        return [self.text(column) for column in range(len(self.cells))]

    @property
    def filled_columns(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    @property
    def has_one_cell(self) -> bool:
        return len(self.filled_columns) == 1

    @property
    def first_text(self) -> str:
        return self.text(self.filled_columns[0])


@dataclass(frozen=True)
class Table:
    """The rows that are not blank. `name` is a workbook's sheet, `separator` a text file's."""

    rows: tuple[Row, ...]
    name: str = ""
    separator: str = ""


def non_blank_rows(
    rows: Iterable[tuple[int, Sequence[str]]], bounds: Bounds = OF_A_LIST
) -> tuple[Row, ...]:
    """Leaves out blank rows and ruled lines, mends “BjÃ¸rn”, and stops at a limit."""
    kept = []
    for count, (number, given) in enumerate(rows):
        cells = [cell.strip()[:_MAX_CELL_LENGTH].replace("\0", "") for cell in given]
        while cells and not cells[-1]:
            cells.pop()
        if count >= bounds.rows:
            message = _("The file has more than %(rows)d rows. An event takes %(players)d players.")
            if bounds != OF_A_LIST:
                message = _("The file has more than %(rows)d rows. Split it by season.")
            raise TooLarge(message % {"rows": bounds.rows, "players": limits.PLAYERS}, attr="file")
        if len(cells) > bounds.columns:
            message = _("Row %(row)d has more than %(columns)d columns.")
            raise TooLarge(message % {"row": number, "columns": bounds.columns}, attr="file")
        if any(cell and tidy(cell) and not _HORIZONTAL_RULE.fullmatch(cell) for cell in cells):
            kept.append((number, cells))
    # ftfy gets the cells together, since “PÃ¥l” alone is too little for it to go by.
    texts = list(dict.fromkeys(c for _number, cells in kept for c in cells if not c.isascii()))
    fixed = dict(zip(texts, ftfy.fix_encoding("\0".join(texts)).split("\0"), strict=False))
    return tuple(Row(number, tuple(fixed.get(c, c) for c in cells)) for number, cells in kept)


def parse_integer(text: str) -> int | None:
    """3, also as spreadsheets and people write it: 03, 3., 3,00 and 3.00E+00."""
    text = text.replace("−", "-")
    if not _INTEGER.fullmatch(text):
        return None
    value = Decimal(text.replace(",", "."))
    return int(value) if value == int(value) else None


def excerpt(text: str) -> str:
    """Enough of a cell to find it by, in a message."""
    return text if len(text) <= _EXCERPT_LENGTH else f"{text[:_EXCERPT_LENGTH]}…"


def quoted(text: str) -> str:
    """An excerpt, in the quotation marks of the reader's language."""
    return _("“%(text)s”") % {"text": excerpt(text)}
