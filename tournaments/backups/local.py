"""The backups that the site keeps in its data folder."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Min
from django.utils.translation import gettext as _
from filelock import FileLock

from tournaments.backups import files
from tournaments.backups.folder import BackupFolder, Trigger
from tournaments.common import notes
from tournaments.common.exceptions import Unavailable
from tournaments.models import Event

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def local_folder() -> BackupFolder:
    return BackupFolder(settings.DATA / "backups")


def back_up(trigger: Trigger, *, delete_older: bool = False) -> Path:
    folder = local_folder()
    try:
        with FileLock(settings.DATA / "backups.lock"):
            folder.path.mkdir(mode=0o700, exist_ok=True)
            files.write(path := folder.new_path(trigger))
            if delete_older:
                folder.keep_only({path})
            else:
                folder.prune(path)
    except files.FAULTS as fault:
        notes.try_write("backups-fault", files.cause(fault))
        raise Unavailable(failure_message(files.cause(fault)), code="backup_failed") from fault
    notes.try_write("backups-fault", "")
    return path


def has_lost_database() -> bool:
    """Whether the site has no event, and backups from before its first account was made."""
    backups = local_folder().backups()
    began = User.objects.aggregate(at=Min("date_joined"))["at"]
    return bool(began and backups and backups[-1].at < began) and not Event.objects.exists()


def failure_message(cause: str) -> str:
    sentence = _("No backup could be made in %(folder)s: %(cause)s.")
    return sentence % {"folder": local_folder().path, "cause": _(cause)}


def backed_up_first(
    trigger: Trigger,
) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """Backs up SQLite before a service. It goes above `changes_event`, so that no save waits.

    A failed backup stops only the deletion of an event. The others can be undone or redone.
    """

    def decorate(service: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        @wraps(service)
        def after_backup(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
            try:
                if files.live_file():
                    back_up(trigger)
            except Unavailable as refusal:
                if trigger == Trigger.DELETION:
                    detail = f"{refusal.detail} {_('Nothing was changed.')}"
                    raise Unavailable(detail, code=refusal.code) from refusal
            return service(*args, **kwargs)

        return after_backup

    return decorate
