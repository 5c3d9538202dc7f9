"""A sheet's rounds in the least HTML that shows them. Its styles are in css/web-page.css.

A large event has 40,000 such rows, so they are not left to a template.
"""

from collections.abc import Callable
from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from tournaments.common.formatting import figure, trump_name
from tournaments.sheets.table_sheet import SheetCell, TableSheet, sheet_lines


def row_writer() -> Callable[[TableSheet], SafeString]:
    """For one file in one language. It writes each different cell once."""
    start, box = cache(_start), cache(_box)

    def rows(game: TableSheet) -> SafeString:
        parts = []
        for line in sheet_lines(game):
            parts.append(start(line["deal"].number, line["deal"].cards, line["trump"]))
            parts.extend(map(box, line["cells"]))
        return mark_safe("".join(parts))

    return rows


def _start(number: int, cards: int, trump: str | None) -> str:
    symbol = '<i class="suit suit-{}" role=img aria-label="{}"></i>'
    suit = format_html(symbol, trump, trump_name(trump)) if trump else ""
    return f"<tr><th scope=row>{number:d}<td>{cards:d} {suit}"


def _box(cell: SheetCell) -> str:
    start = "<td class=deals>" if cell.deals else "<td>"
    if cell.bid is None:
        return start
    if cell.total is None:
        return f'{start}<span class="bid open">{cell.bid:d}/…</span>'
    tag = "u" if cell.bid == cell.tricks else "i"
    return f"{start}<{tag}>{cell.bid:d}/{cell.tricks:d}</{tag}> <b>{figure(cell.total)}</b>"
