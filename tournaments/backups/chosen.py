"""The one backup that has been chosen on the page, and waits for the organiser's yes.

It is a checked copy, so it does not matter if the stick is pulled out or the list is thinned.
"""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.files import File
from filelock import FileLock

from tournaments.backups import restoring
from tournaments.backups.folder import read_name
from tournaments.common import limits, notes


@dataclass(frozen=True)
class Chosen:
    """Choosing the same file again gives the same key: its digest, and when it was made."""

    key: str

    @property
    def path(self) -> Path:
        return _folder() / self.key

    @property
    def made_at(self) -> datetime | None:
        seconds = self.key.partition("_")[2]
        return datetime.fromtimestamp(int(seconds), UTC) if seconds else None


def choose(backup: Path, name: str) -> Chosen:
    with _lock(), restoring.checked_copy(backup, name) as copy:
        with backup.open("rb") as file:
            key = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        if (named := read_name(name)) and named[0].year in limits.YEARS:
            key += f"_{int(named[0].timestamp())}"
        forget()
        _folder().mkdir(mode=0o700, exist_ok=True)
        copy.replace(Chosen(key).path)
    return Chosen(key)


def choose_upload(upload: "File[bytes]") -> Chosen:
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=settings.DATA) as scratch:
        with (path := Path(scratch, "upload")).open("wb") as file:
            file.writelines(upload.chunks())
        return choose(path, upload.name or "")


@contextmanager
def held(key: str) -> Iterator[Chosen | None]:
    """None if it has been restored, or another has been chosen since. A second click waits here."""
    with _lock():
        yield Chosen(key) if key in {path.name for path in _folder().glob("*")} else None


def mark_restored(chosen: Chosen) -> None:
    notes.try_write("backups-restored", chosen.key)
    forget()


def was_restored_last(key: str) -> bool:
    return notes.read("backups-restored") == key


def forget() -> None:
    shutil.rmtree(_folder(), ignore_errors=True)


def _folder() -> Path:
    return Path(settings.DATA, "chosen-backup")


def _lock() -> FileLock:
    return FileLock(settings.DATA / "restoring.lock")
