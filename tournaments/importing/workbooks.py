"""xlsx, xls and ods files."""

import io
import json
import subprocess
import sys
import zipfile

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.importing import workbook_process
from tournaments.importing.table import MAX_ROWS, Table, non_blank_rows
from tournaments.refusals import Refused, TooLarge

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_TIMEOUT_SECONDS = 30
_OPEN_DOCUMENT_SHEET = b"application/vnd.oasis.opendocument.spreadsheet"


def is_workbook(data: bytes) -> bool:
    """Tells a workbook from other documents in the same wrapping, such as Word's."""
    if data.startswith(OLD_OFFICE):
        return "WordDocument".encode("utf-16-le") not in data
    return data.startswith(ZIP) and _is_zipped_workbook(data)


def read_workbook(data: bytes) -> list[Table]:
    """The sheets that are not hidden."""
    bounds = [str(MAX_ROWS), str(limits.UNPACKED_BYTES)]
    command = [sys.executable, "-P", workbook_process.__file__, *bounds]
    try:
        process = subprocess.run(command, input=data, capture_output=True, timeout=_TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_many_cells() from None
    if process.returncode == workbook_process.PASSWORD_PROTECTED:
        raise Refused(_("The file is protected by a password. Save it without."), attr="file")
    if process.returncode == workbook_process.TOO_LARGE or b"memory allocation" in process.stderr:
        raise _too_many_cells()
    if b"Traceback" in process.stderr:
        raise RuntimeError(process.stderr.decode(errors="replace"))
    if process.returncode:
        raise _damaged()
    return [Table(non_blank_rows(rows), name) for name, rows in json.loads(process.stdout)]


def _is_zipped_workbook(data: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            if unpacked <= limits.UNPACKED_BYTES:
                if any(member.compress_type > zipfile.ZIP_DEFLATED for member in archive.filelist):
                    return False
                if archive.testzip():
                    raise zipfile.BadZipFile
                names = [name.lower().replace("\\", "/") for name in archive.namelist()]
                if "mimetype" in names:
                    with archive.open("mimetype") as mimetype:
                        return mimetype.read(100).startswith(_OPEN_DOCUMENT_SHEET)
                return any(name.startswith("xl/") for name in names)
    except Exception as error:  # zipfile lets a dozen kinds of error through from a broken file.
        raise _damaged() from error
    raise TooLarge(
        _("The file is larger than %(size)d MB when unpacked.")
        % {"size": limits.UNPACKED_BYTES // limits.MB},
        attr="file",
    )


def _damaged() -> Refused:
    return Refused(_("The file is damaged or cut short."), attr="file")


def _too_many_cells() -> TooLarge:
    return TooLarge(
        _(
            "The workbook is too large: the limits are %(cells)d million cells, counting the empty "
            "ones in between, and %(size)d MB of text. Copy the list to a new file."
        )
        % {
            "cells": workbook_process.MAX_CELLS // 10**6,
            "size": limits.UNPACKED_BYTES // limits.MB,
        },
        attr="file",
    )
