"""Writes listings as CSV for Norwegian Excel, and as xlsx. No text is ever taken for a formula."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from io import BytesIO, StringIO

from defusedcsv import csv
from xlsxwriter import Workbook

from tournaments.common.formatting import decimal
from tournaments.exporting.lists import Cell, Listing

_WIDEST_COLUMN = 40


def as_csv(listing: Listing) -> bytes:
    """UTF-8 with a byte-order mark, semicolons and decimal commas."""
    # A long list has the same few values again and again, so each is written only once.
    field = cache(_csv_field)
    lines = (f"{';'.join(map(field, row))}\r\n" for row in (listing.headings, *listing.rows))
    return "".join(lines).encode("utf-8-sig")


def _csv_field(cell: Cell) -> str:
    text = StringIO()
    # Alone in its row, an empty cell would get quotes.
    csv.writer(text, delimiter=";").writerow([_csv_cell(cell), None])
    return text.getvalue().removesuffix(";\r\n")


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, Fraction):
        return str(decimal(cell)).removesuffix(".0").replace(".", ",")
    # defusedcsv lets a text through if it looks like a negative number.
    if isinstance(cell, str) and cell.startswith("-") and "|" not in cell:
        return f"'{cell}"
    # A space keeps an import from taking the text's own apostrophe for one that was added.
    if isinstance(cell, str) and cell.startswith("'"):
        return f" {cell}"
    return cell


def as_xlsx(listing: Listing) -> bytes:
    saved = BytesIO()
    # Each row goes to a temporary file at once. Held in memory, a cell takes 250 bytes.
    with Workbook(saved, {"constant_memory": True}) as book:
        bold = book.add_format({"bold": True})
        sheet = book.add_worksheet(listing.title)
        sheet.write_row(0, 0, listing.headings, bold)
        sheet.freeze_panes(1, 0)
        for column, width in enumerate(_widths(listing)):
            sheet.set_column(column, column, width)
        for row, cells in enumerate(listing.rows, 1):
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    if cell.startswith("<r>") and cell.endswith("</r>"):
                        # In one piece, XlsxWriter would take it for its own markup.
                        sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:])
                    elif cell:
                        sheet.write_string(row, column, cell)
                elif cell is not None:
                    sheet.write_number(row, column, cell if type(cell) is int else decimal(cell))
    return saved.getvalue()


def _widths(listing: Listing) -> Sequence[int]:
    return [
        min(_WIDEST_COLUMN, 2 + max(len(cell) for cell in set(column) if isinstance(cell, str)))
        for column in zip(listing.headings, *listing.rows, strict=True)
    ]


WRITERS = {"csv": as_csv, "xlsx": as_xlsx}
