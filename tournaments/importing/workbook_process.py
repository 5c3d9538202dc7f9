"""Reads a workbook from standard input and prints its cells as JSON.

This runs as a process of its own. Calamine sets aside memory for every cell between the first
and the last in use, and aborts when it cannot, so a small file could take the server down.
"""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_CELLS = 10_000_000
UNREADABLE, PASSWORD_PROTECTED, TOO_LARGE = 10, 11, 12

_MAX_MEMORY = 768 * 1024 * 1024


def main(max_rows: int, max_characters: int) -> int:
    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        sheets, cells, characters = [], 0, 0
        for metadata in workbook.sheets_metadata:
            if metadata.visible != SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(metadata.name)
            if sheet.end is None:
                continue
            cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
            if cells > MAX_CELLS:
                return TOO_LARGE
            rows = list(islice(_rows(sheet), max_rows + 1))
            # Every cell may point at the same long text, which the file holds only once.
            characters += sum(len(cell) for _number, row in rows for cell in row)
            if characters > max_characters:
                return TOO_LARGE
            sheets.append((metadata.name, rows))
    except PasswordError:
        return PASSWORD_PROTECTED
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # A panic in calamine is not an Exception.
        return TOO_LARGE if "limit exceeded" in str(error).lower() else UNREADABLE
    print(json.dumps(sheets))
    return 0


def _rows(sheet: "CalamineSheet") -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
        if row.count("") < len(row):
            yield number, [_text(value) for value in row]


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2])))
