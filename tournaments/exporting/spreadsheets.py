"""Writes listings as CSV for Norwegian Excel, and as xlsx. No text is ever taken for a formula."""

from collections.abc import Sequence
from fractions import Fraction
from io import BytesIO, StringIO

from defusedcsv import csv
from xlsxwriter import Workbook

from tournaments.common.formatting import decimal
from tournaments.exporting.lists import Cell, Listing

_WIDEST_COLUMN = 40


def as_csv(listing: Listing) -> bytes:
    """UTF-8 with a byte-order mark, semicolons and decimal commas."""
    text = StringIO()
    writer = csv.writer(text, delimiter=";")
    writer.writerow(listing.headings)
    writer.writerows(map(_csv_cell, row) for row in listing.rows)
    return text.getvalue().encode("utf-8-sig")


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
    with Workbook(saved, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        sheet = book.add_worksheet(listing.title)
        sheet.write_row(0, 0, listing.headings, bold)
        sheet.freeze_panes(1, 0)
        for column, width in enumerate(_widths(listing)):
            sheet.set_column(column, column, width)
        for row, cells in enumerate(listing.rows, 1):
            for column, cell in enumerate(cells):
                if isinstance(cell, int | Fraction):
                    sheet.write_number(row, column, decimal(cell))
                elif cell:
                    sheet.write_string(row, column, cell)
    return saved.getvalue()


def _widths(listing: Listing) -> Sequence[int]:
    return [
        min(_WIDEST_COLUMN, 2 + max(len(cell) for cell in column if isinstance(cell, str)))
        for column in zip(listing.headings, *listing.rows, strict=True)
    ]


WRITERS = {"csv": as_csv, "xlsx": as_xlsx}
