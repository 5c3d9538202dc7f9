"""The server's thread that backs up during play."""

import hashlib
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from tournaments.backups import files, local, second_folder
from tournaments.backups.folder import Trigger
from tournaments.common import notes
from tournaments.common.exceptions import Unavailable
from tournaments.models import Event, Member, Series, SeriesMember

MINUTES = 3
_POLL_SECONDS = 5


def serving_lock() -> FileLock:
    """Held by the one server that backs up this data folder. A restore is refused meanwhile."""
    return FileLock(settings.DATA / "serving.lock", blocking=False, thread_local=False)


@contextmanager
def scheduled_backups() -> Iterator[None]:
    """For `serve` itself and not its workers. A second server takes over when the first stops."""
    stop, lock = threading.Event(), serving_lock()

    def has_turn() -> bool:
        with suppress(Timeout):
            if not lock.is_locked:
                lock.acquire()
        return lock.is_locked

    def watch() -> None:
        while not stop.wait(_POLL_SECONDS):
            try:
                if has_turn():
                    back_up_if_due()
            except Exception:
                logging.getLogger(__name__).exception("A backup failed.")
            finally:
                connection.close()

    has_turn()
    threading.Thread(target=watch, name="backups", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        lock.release(force=True)


def back_up_if_due() -> None:
    """Makes a backup if one is due, and copies the newest to the second folder."""
    newest = local.local_folder().newest()
    recent = newest and abs(timezone.now() - newest.at) < timedelta(minutes=MINUTES)
    if files.live_file() and not recent and (Event.objects.exists() or Series.objects.exists()):
        contents = _contents()
        if newest is None or contents != notes.read("backups-contents"):
            # `back_up` has noted the cause for the pages and `doctor`.
            with suppress(Unavailable):
                local.back_up(Trigger.PLAY)
                notes.try_write("backups-contents", contents)
    second_folder.copy_newest()


def _contents() -> str:
    """Changes with any event, series or account, but not when a phone only says it is there."""
    rows = (
        Event.objects.values_list("stamp", "draft__stamp"),
        Series.objects.values_list("stamp"),
        User.objects.values_list("username", "password", "auth_token"),
        Member.objects.values_list("event", "user", "role"),
        SeriesMember.objects.values_list("series", "user"),
    )
    return hashlib.sha256(repr([list(part.order_by("pk")) for part in rows]).encode()).hexdigest()
