"""A backup's checksum, since SQLite does not notice a changed byte inside a row.

It stands in the two fields that SQLite's header leaves to programs, so the file stays a database.
"""

import zlib
from pathlib import Path
from typing import BinaryIO

_USER_VERSION, _APPLICATION_ID, _HEADER_BYTES = slice(60, 64), slice(68, 72), 100
_MARK, _BLANK = b"Bond", bytes(4)


def add(path: Path) -> None:
    with path.open("r+b") as file:
        header = bytearray(file.read(_HEADER_BYTES))
        header[_USER_VERSION], header[_APPLICATION_ID] = _BLANK, _MARK
        header[_USER_VERSION] = _checksum(header, file)
        file.seek(0)
        file.write(header)


def verify_and_remove(path: Path) -> bool:
    """Whether it was whole. A database that was copied by hand has no checksum, and passes."""
    with path.open("r+b") as file:
        header = bytearray(file.read(_HEADER_BYTES))
        if header[_APPLICATION_ID] != _MARK:
            return True
        written, header[_USER_VERSION] = header[_USER_VERSION], _BLANK
        whole = written == _checksum(header, file)
        header[_APPLICATION_ID] = _BLANK
        file.seek(0)
        file.write(header)
    return whole


def _checksum(header: bytearray, rest: BinaryIO) -> bytes:
    total = zlib.crc32(header)
    while block := rest.read(1 << 20):
        total = zlib.crc32(block, total)
    return total.to_bytes(4)
