"""Copies of the backups on a USB stick, which may be pulled out or fill up at any time."""

import os
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from filelock import FileLock

from tournaments.backups import files
from tournaments.backups.folder import BackupFolder
from tournaments.backups.local import local_folder
from tournaments.common import notes
from tournaments.common.exceptions import Refused

VARIABLE = "BONDEBRIDGE_BACKUPS"


def get_path() -> Path | None:
    text = os.environ.get(VARIABLE) or notes.read("backups-second-folder")
    return Path(text) if text else None


def set_path(text: str) -> None:
    """An empty text stops the copying."""
    text = text.strip().strip('"')
    try:
        if text and not (Path(text).is_absolute() and Path(text).is_dir()):
            sentence = _("The computer that runs the site has no such folder. Give its whole path.")
            raise Refused(sentence, attr="folder")
        if text and Path(text).resolve().is_relative_to(settings.DATA.resolve()):
            sentence = _(
                "That is the site's own folder. Choose one on a USB stick or another disk."
            )
            raise Refused(sentence, attr="folder")
        if text:
            tempfile.TemporaryFile(dir=text).close()
        notes.write("backups-second-folder", text)
    except OSError as fault:
        sentence = _("That folder cannot be used: %(cause)s.") % {"cause": _(files.cause(fault))}
        raise Refused(sentence, attr="folder") from fault
    notes.try_write("backups-copy-fault", "")


def copy_newest() -> None:
    """A failure is noted for `problem` to report."""
    if (folder := _folder()) is None:
        return
    try:
        with _lock():
            # Never its parents: a stick that is gone must not become a folder on this disk.
            # No mode: on NTFS, 0o700 admits this account alone, and not the spare laptop's.
            folder.path.mkdir(exist_ok=True)
            newest = local_folder().newest()
            if newest and not (path := folder.path / newest.path.name).exists():
                with files.replacing(path) as draft:
                    shutil.copyfile(newest.path, draft)
                folder.prune(path)
    except OSError as fault:
        notes.try_write("backups-copy-fault", files.cause(fault))
    else:
        notes.try_write("backups-copy-fault", "")


def delete_all() -> bool:
    """Whether none is left there."""
    if (folder := _folder()) is None:
        return True
    try:
        with _lock():
            folder.keep_only(set())
        return folder.path.parent.is_dir()
    except OSError:
        return False


def problem() -> str:
    """Empty if there is none."""
    if (folder := get_path()) is None:
        return ""
    if not os.path.isdir(folder):  # noqa: PTH112  Path.is_dir raises on a failing disk.
        sentence = _("The second folder, %(folder)s, is not there. Is the USB stick plugged in?")
        return sentence % {"folder": folder}
    if cause := notes.read("backups-copy-fault"):
        sentence = _("The last backup could not be copied to %(folder)s: %(cause)s.")
        return sentence % {"folder": folder, "cause": _(cause)}
    return ""


def _folder() -> BackupFolder | None:
    """One for each installation, so that a spare laptop never thins out the first one's."""
    folder = get_path()
    installation = salted_hmac("backups", "", str(settings.SECRET_KEY)).hexdigest()[:6]
    return BackupFolder(folder / f"bondebridge-{installation}") if folder else None


def _lock() -> FileLock:
    return FileLock(settings.DATA / "backups-copying.lock")
