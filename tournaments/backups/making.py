"""The backups that the site keeps in its data folder."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock

from tournaments.backups import files, notes
from tournaments.backups.shelf import Occasion, Shelf
from tournaments.refusals import Unavailable

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def own_shelf() -> Shelf:
    return Shelf(settings.DATA / "backups")


def make(occasion: Occasion, *, delete_older: bool = False) -> Path:
    shelf = own_shelf()
    try:
        with FileLock(settings.DATA / "backups.lock"):
            shelf.folder.mkdir(mode=0o700, exist_ok=True)
            files.write(path := shelf.new_path(occasion))
            if delete_older:
                shelf.keep_only({path})
            else:
                shelf.thin_out(path)
    except files.FAULTS as fault:
        notes.jot("fault", files.cause(fault))
        raise Unavailable(failed(files.cause(fault)), code="backup_failed") from fault
    notes.jot("fault", "")
    return path


def failed(cause: str) -> str:
    sentence = _("No backup could be made in %(folder)s: %(cause)s.")
    return sentence % {"folder": own_shelf().folder, "cause": _(cause)}


def backed_up_first(
    occasion: Occasion,
) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """Backs up SQLite before a service. It goes above `changes_event`, so that no save waits.

    A failed backup stops only the deletion of an event. The others have an undo of their own.
    """

    def decorate(service: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        @wraps(service)
        def after_backup(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
            try:
                if files.live_file():
                    make(occasion)
            except Unavailable as refusal:
                if occasion == Occasion.DELETION:
                    detail = f"{refusal.detail} {_('Nothing was changed.')}"
                    raise Unavailable(detail, code=refusal.code) from refusal
            return service(*args, **kwargs)

        return after_backup

    return decorate
