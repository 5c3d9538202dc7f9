"""Copies of the backups on a USB stick, which may be pulled out or fill up at any time."""

import os
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from filelock import FileLock

from tournaments.backups import files, notes
from tournaments.backups.making import own_shelf
from tournaments.backups.shelf import Shelf
from tournaments.refusals import Refused

VARIABLE = "BONDEBRIDGE_BACKUPS"


def named() -> Path | None:
    text = os.environ.get(VARIABLE) or notes.read("second-folder")
    return Path(text) if text else None


def name(text: str) -> None:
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
        notes.write("second-folder", text)
    except OSError as fault:
        sentence = _("That folder cannot be used: %(cause)s.") % {"cause": _(files.cause(fault))}
        raise Refused(sentence, attr="folder") from fault
    notes.jot("copy-fault", "")


def copy_newest() -> None:
    """A failure is noted for `trouble` to report."""
    if (shelf := _shelf()) is None:
        return
    try:
        with _turn():
            # Never its parents: a stick that is gone must not become a folder on this disk.
            shelf.folder.mkdir(mode=0o700, exist_ok=True)
            newest = own_shelf().newest()
            if newest and not (path := shelf.folder / newest.path.name).exists():
                with files.replacing(path) as draft:
                    shutil.copyfile(newest.path, draft)
                shelf.thin_out(path)
    except OSError as fault:
        notes.jot("copy-fault", files.cause(fault))
    else:
        notes.jot("copy-fault", "")


def delete_all() -> bool:
    """Whether none is left there."""
    if (shelf := _shelf()) is None:
        return True
    try:
        with _turn():
            shelf.keep_only(set())
        return shelf.folder.parent.is_dir()
    except OSError:
        return False


def trouble() -> str:
    """Empty if there is none."""
    if (folder := named()) is None:
        return ""
    if not os.path.isdir(folder):  # noqa: PTH112  Path.is_dir raises on a failing disk.
        sentence = _("The second folder, %(folder)s, is not there. Is the USB stick plugged in?")
        return sentence % {"folder": folder}
    if cause := notes.read("copy-fault"):
        sentence = _("The last backup could not be copied to %(folder)s: %(cause)s.")
        return sentence % {"folder": folder, "cause": _(cause)}
    return ""


def _shelf() -> Shelf | None:
    """One for each installation, so that a spare laptop never thins out the first one's."""
    folder = named()
    installation = salted_hmac("backups", "", str(settings.SECRET_KEY)).hexdigest()[:6]
    return Shelf(folder / f"bondebridge-{installation}") if folder else None


def _turn() -> FileLock:
    return FileLock(settings.DATA / "backups-copying.lock")
