"""Putting a backup in the place of the site's database."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _

from tournaments.backups import checksum, databases, files, local
from tournaments.backups.folder import Trigger
from tournaments.common.exceptions import Refused
from tournaments.core import cache, history
from tournaments.core.access import ANYONE
from tournaments.core.restores import note_restore
from tournaments.core.transactions import changes_event, even_on_a_copy, write_transaction
from tournaments.models import Action, CopyLink, Event, Follower
from tournaments.models.events import new_stamp

_SQLITE = b"SQLite format 3\0"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def checked_copy(backup: Path, name: str) -> Iterator[Path]:
    """A sound copy, migrated to this release. The backup is only read. Refusals call it `name`."""
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=settings.DATA) as scratch:
        copy = Path(scratch, "copy.sqlite3")
        try:
            with backup.open("rb") as file:
                if file.read(len(_SQLITE)) != _SQLITE:
                    sentence = _(
                        "%(file)s is damaged, or is not a backup. "
                        "An event's archive is loaded on the page “My events”."
                    )
                    raise Refused(sentence % {"file": name})
            shutil.copyfile(backup, copy)
            # A database that was copied by hand has its latest saves in this file.
            if _beside(backup, "wal").exists():
                shutil.copyfile(_beside(backup, "wal"), _beside(copy, "wal"))
        except OSError as fault:
            sentence = _("Cannot read %(file)s: %(cause)s.")
            raise Refused(sentence % {"file": name, "cause": _(files.cause(fault))}) from fault
        whole = checksum.verify_and_remove(copy)
        try:
            # First, since Django leaves a damaged file open, and Windows then cannot delete it.
            if is_damaged(copy):
                raise _not_as_written(name)
            with databases.opened(copy) as database:
                _check_and_migrate(name, database, whole)
        except (*files.FAULTS, ValueError) as fault:
            sentence = _("%(file)s is damaged: %(cause)s.")
            raise Refused(sentence % {"file": name, "cause": files.cause(fault)}) from fault
        yield copy


@contextmanager
def replacing_rows(copy: Path) -> Iterator[Path]:
    """Restores under servers that are running, and gives the backup of what was there.

    It is one transaction with the caller's block. Saves wait meanwhile, so each is either in that
    backup or comes after. Sessions stay, and hold if their account's password is the same.
    """
    with write_transaction():
        if connection.vendor == "postgresql":
            quote = connection.ops.quote_name
            tables = ", ".join(quote(model._meta.db_table) for model in databases.every_model())
            connection.cursor().execute(f"LOCK TABLE {tables} IN ACCESS EXCLUSIVE MODE")
        aside = local.back_up(Trigger.RESTORE)
        replaced = list(Event.objects.all())
        with databases.opened(copy) as source:
            databases.copy_rows(source, connections[DEFAULT_DB_ALIAS], but=[Session])
        note_restore()
        for old in replaced:
            cache.forget(old)
            # An open page would not notice a change that ends at the revision that it shows.
            Event.objects.filter(slug=old.slug).update(revision=Greatest("revision", old.revision))
            if old.home_secret and not old.copy:
                # Its copies would take it for an older home than the one that they follow.
                same = Event.objects.filter(home_secret=old.home_secret, copy="")
                same.update(generation=Greatest("generation", old.generation))
        _announce_all()
        yield aside


def replace_database(copy: Path) -> Path | None:
    """While no server runs here. Returns where the replaced database has been set aside."""
    if (live := files.live_file()) is None:
        with replacing_rows(copy) as replaced:
            return replaced
    connection.close()
    aside = None
    if live.exists():
        aside = _move_aside(live) if is_damaged(live) else local.back_up(Trigger.RESTORE)
    # One transaction, so a power cut leaves either database and never a mixture.
    with closing(sqlite3.connect(copy)) as source, closing(sqlite3.connect(live)) as target:
        target.execute("PRAGMA fullfsync=ON")
        source.backup(target)
    _announce_all()
    return aside


def set_aside_if_damaged() -> Path | None:
    """For a database that no server has open."""
    live = files.live_file()
    return _move_aside(live) if live and live.exists() and is_damaged(live) else None


def is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database:
            return bool(database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok")
    except sqlite3.DatabaseError as fault:
        if fault.sqlite_errorcode & 0xFF in _DAMAGE:
            return True
        raise


def _check_and_migrate(name: str, database: BaseDatabaseWrapper, whole: bool) -> None:
    if databases.is_from_newer_release(database):
        sentence = _("%(file)s is from a newer release of Bondebridge. Upgrade, then restore it.")
        raise Refused(sentence % {"file": name})
    if not whole:
        raise _not_as_written(name)
    if all(app != "tournaments" for app, _name in databases.applied_migrations(database)):
        raise Refused(
            _("%(file)s is a database, but not a backup of Bondebridge.") % {"file": name}
        )
    databases.migrate(database)
    database.check_constraints()
    for model in databases.every_model():
        model._base_manager.using(database.alias).first()
    # The event may have another home by now, and its copies may hold more than the backup does.
    followers = Follower.objects.using(database.alias)
    followers.filter(paused="").update(paused=Follower.Pause.RESTORED)
    CopyLink.objects.using(database.alias).update(structure_digest="")
    # A server that keeps running may have cached something else under an old stamp.
    for event in Event.objects.using(database.alias):
        event.stamp = new_stamp()
        event.save(update_fields=["stamp"])


def _not_as_written(name: str) -> Refused:
    sentence = _("%(file)s is damaged: it is not as it was written. Try an older backup.")
    return Refused(sentence % {"file": name})


@even_on_a_copy()
def _announce_all() -> None:
    """Phones fetch afresh, and send again what the restore took away."""
    for event in Event.objects.all():
        changes_event(history.add)(event, ANYONE, Action.RESTORED)


def _move_aside(live: Path) -> Path:
    folder = local.local_folder()
    folder.path.mkdir(mode=0o700, exist_ok=True)
    aside = live.replace(folder.new_path(Trigger.DAMAGED))
    if _beside(live, "wal").exists():
        _beside(live, "wal").replace(_beside(aside, "wal"))
    _beside(live, "shm").unlink(missing_ok=True)
    return aside


def _beside(database: Path, ending: str) -> Path:
    return database.with_name(f"{database.name}-{ending}")
