"""What this computer remembers outside the database, so that a restore leaves it as it is."""

from contextlib import suppress
from typing import Literal

from django.conf import settings

_Key = Literal[
    "backups-second-folder",
    "backups-fault",
    "backups-copy-fault",
    "backups-contents",
    "backups-restored",
    "hall-address",
    "reached-address",
    "last-listened",
    "running-at",
]


def read(note: _Key) -> str:
    try:
        text: str = (settings.DATA / f"{note}.txt").read_text("utf-8", "replace")
    except OSError:
        return ""
    return text


def write(note: _Key, text: str) -> None:
    if text != read(note):
        (settings.DATA / f"{note}.txt").write_text(text, "utf-8", "replace")


def try_write(note: _Key, text: str) -> None:
    """For a note that may be lost, as it will be on a full disk."""
    with suppress(OSError):
        write(note, text)
