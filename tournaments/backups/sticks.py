"""Finding USB sticks and the backups on them, also on a spare laptop that has never had one."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

from tournaments.backups import second_folder
from tournaments.backups.folder import Backup, BackupFolder

# As `second_folder` names them.
_FOLDER = "bondebridge-" + "[0-9a-f]" * 6
# Where macOS and Linux put a drive that is plugged in. Windows calls it removable.
_PLUGGED_IN = ("/Volumes/", "/media/", "/run/media/", "/mnt/")
_OF_NO_USE = {"ro", "readonly", "cdrom", "dontbrowse"}


def plugged_in() -> list[Path]:
    """The sticks that could take backups."""
    found = set()
    for drive in psutil.disk_partitions():
        options = set(drive.opts.split(","))
        is_stick = "removable" in options or drive.mountpoint.startswith(_PLUGGED_IN)
        if is_stick and not options & _OF_NO_USE and os.access(drive.mountpoint, os.W_OK):
            found.add(Path(drive.mountpoint))
    return sorted(found)


def backups() -> list[Backup]:
    """The newest first: in the second folder, and at the top of any drive or one folder down."""
    places = [
        (Path(drive.mountpoint), pattern)
        for drive in psutil.disk_partitions()
        for pattern in (_FOLDER, f"*/{_FOLDER}")
    ]
    if named := second_folder.get_path():
        places.append((named, _FOLDER))
    found: set[Backup] = set()
    for place, pattern in places:
        # An empty card reader, or a stick that is pulled out meanwhile.
        with suppress(OSError):
            for folder in place.glob(pattern):
                found.update(BackupFolder(folder.resolve()).backups())
    return sorted(found, key=lambda backup: backup.at, reverse=True)
