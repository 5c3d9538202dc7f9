"""xlsx, xls and ods files."""

import io
import json
import subprocess
import zipfile
from importlib.util import find_spec

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.exceptions import TooLarge
from tournaments.common.processes import module_process
from tournaments.importing import workbook_process
from tournaments.importing.exceptions import InvalidFile, UnreadableFile
from tournaments.importing.table import Bounds, Table, non_blank_rows

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TIMEOUT_SECONDS = 30


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def read_workbook(data: bytes, bounds: Bounds) -> list[Table]:
    """The sheets that are not hidden."""
    # requirements.txt leaves it out where it has no wheel.
    if not find_spec("python_calamine"):
        raise InvalidFile(_("This computer cannot read workbooks. Save the list as CSV."))
    if data.startswith(_ZIP):
        _check_zip(data)
    most = [str(bounds.rows), str(limits.UNPACKED_BYTES)]
    command = module_process(workbook_process.__name__, *most)
    try:
        process = subprocess.run(
            **command, input=data, capture_output=True, timeout=_TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise _too_many_cells() from None
    if process.returncode == workbook_process.PASSWORD_PROTECTED:
        raise InvalidFile(_("The file is protected by a password. Save it without."))
    if process.returncode == workbook_process.TOO_LARGE or b"memory allocation" in process.stderr:
        raise _too_many_cells()
    if b"Traceback" in process.stderr:
        raise RuntimeError(process.stderr.decode(errors="replace"))
    if process.returncode:
        raise UnreadableFile
    return [Table(non_blank_rows(rows, bounds), name) for name, rows in json.loads(process.stdout)]


def _check_zip(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.filelist) <= limits.UNPACKED_BYTES:
                # zipfile unpacks other methods without a bound, and no workbook uses them.
                other = any(one.compress_type > zipfile.ZIP_DEFLATED for one in archive.filelist)
                if other or archive.testzip():
                    raise zipfile.BadZipFile
                return
    except Exception as error:  # zipfile lets a dozen kinds of error through from a broken file.
        raise UnreadableFile from error
    message = _("The file is larger than %(size)d MB when unpacked.")
    raise TooLarge(message % {"size": limits.UNPACKED_BYTES // limits.MB}, attr="file")


def _too_many_cells() -> TooLarge:
    message = _(
        "The workbook is too large: the limits are %(cells)d million cells, counting the empty "
        "ones in between, and %(size)d MB of text. Copy the list to a new file."
    )
    cells, size = workbook_process.MAX_CELLS // 10**6, limits.UNPACKED_BYTES // limits.MB
    return TooLarge(message % {"cells": cells, "size": size}, attr="file")
