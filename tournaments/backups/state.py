"""What this computer remembers about its backups. A restore must not bring back an old note."""

from contextlib import suppress
from typing import Literal

from django.conf import settings

_Key = Literal["second-folder", "fault", "copy-fault", "contents"]


def read(note: _Key) -> str:
    try:
        text: str = (settings.DATA / f"backups-{note}.txt").read_text("utf-8", "replace")
    except OSError:
        return ""
    return text


def write(note: _Key, text: str) -> None:
    if text != read(note):
        (settings.DATA / f"backups-{note}.txt").write_text(text, "utf-8", "replace")


def try_write(note: _Key, text: str) -> None:
    """For a note that may be lost, as it will be on a full disk."""
    with suppress(OSError):
        write(note, text)
