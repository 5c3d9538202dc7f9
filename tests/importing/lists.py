"""Short ways to write a file and to say what was read from it."""

import io

import pytest
import xlsxwriter

from tournaments.common.exceptions import Refused
from tournaments.importing.entry_list import read_entry_list


def read(file, **options):
    return read_entry_list(file.encode() if isinstance(file, str) else file, **options)


def people(file, **options):
    """Each as "number|name|club|class", without the parts that are empty."""
    return [
        "|".join(str(part) for part in (one.number, one.name, one.club, one.category) if part)
        for one in read(file, **options).entrants
    ]


def skipped(file):
    return {one.row: one.reason for one in read(file).skipped}


def doubtful(file):
    return [one.row for one in read(file).skipped if one.doubtful]


def refusal(file, kind=Refused, attr="file", **options):
    with pytest.raises(kind) as caught:
        read(file, **options)
    assert caught.value.attr == attr
    return caught.value


def xlsx(hidden=(), **sheets):
    """Each sheet is a list of rows, or a mapping from (row, column) to a cell."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            if name in hidden:
                sheet.hide()
            if isinstance(rows, dict):
                for place, cell in rows.items():
                    sheet.write(*place, cell)
            else:
                for index, row in enumerate(rows):
                    sheet.write_row(index, 0, row)
    return file.getvalue()
