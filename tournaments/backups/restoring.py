"""Putting a backup in the place of the site's database."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from tournaments.backups import checksum, databases, files, local
from tournaments.backups.folder import Trigger
from tournaments.common.exceptions import Refused
from tournaments.models import Event
from tournaments.models.events import new_stamp

_SQLITE = b"SQLite format 3\0"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def checked_copy(backup: Path) -> Iterator[Path]:
    """A sound copy, migrated to this release. The backup itself is only read."""
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=settings.DATA) as scratch:
        copy = Path(scratch, "copy.sqlite3")
        try:
            with backup.open("rb") as file:
                if file.read(len(_SQLITE)) != _SQLITE:
                    raise Refused(
                        f"{backup} is damaged, or is not a backup. "
                        "An event's archive is loaded on the page “My events”."
                    )
            shutil.copyfile(backup, copy)
            # A database that was copied by hand has its latest saves in this file.
            if _beside(backup, "wal").exists():
                shutil.copyfile(_beside(backup, "wal"), _beside(copy, "wal"))
        except OSError as fault:
            raise Refused(f"Cannot read {backup}: {files.cause(fault)}.") from fault
        whole = checksum.verify_and_remove(copy)
        try:
            # First, since Django leaves a damaged file open, and Windows then cannot delete it.
            if is_damaged(copy):
                raise _not_as_written(backup)
            with databases.opened(copy) as database:
                _check_and_migrate(backup, database, whole)
        except (*files.FAULTS, ValueError) as fault:
            raise Refused(f"{backup} is damaged: {files.cause(fault)}.") from fault
        yield copy


def replace_database(copy: Path) -> Path | None:
    """Returns where the database that was replaced has been set aside."""
    if (live := files.live_file()) is None:
        return _replace_rows(copy)
    connection.close()
    aside = None
    if live.exists():
        aside = _move_aside(live) if is_damaged(live) else local.back_up(Trigger.RESTORE)
    # One transaction, so a power cut leaves either database and never a mixture.
    with closing(sqlite3.connect(copy)) as source, closing(sqlite3.connect(live)) as target:
        source.backup(target)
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


def _check_and_migrate(backup: Path, database: BaseDatabaseWrapper, whole: bool) -> None:
    if databases.is_from_newer_release(database):
        raise Refused(f"{backup} is from a newer release of Bondebridge. Upgrade, then restore it.")
    if not whole:
        raise _not_as_written(backup)
    if all(app != "tournaments" for app, _name in databases.applied_migrations(database)):
        raise Refused(f"{backup} is a database, but not a backup of Bondebridge.")
    databases.migrate(database)
    database.check_constraints()
    for model in databases.every_model():
        model._base_manager.using(database.alias).first()
    # A server that keeps running may have cached something else under an old stamp.
    for event in Event.objects.using(database.alias):
        event.stamp = new_stamp()
        event.save(update_fields=["stamp"])


def _not_as_written(backup: Path) -> Refused:
    return Refused(f"{backup} is damaged: it is not as it was written. Try an older backup.")


def _replace_rows(copy: Path) -> Path:
    """Servers on other machines wait meanwhile, so each save is set aside or comes after."""
    quote = connection.ops.quote_name
    tables = ", ".join(quote(model._meta.db_table) for model in databases.every_model())
    with transaction.atomic():
        connection.cursor().execute(f"LOCK TABLE {tables} IN ACCESS EXCLUSIVE MODE")
        aside = local.back_up(Trigger.RESTORE)
        with databases.opened(copy) as source:
            databases.copy_rows(source, connections[DEFAULT_DB_ALIAS])
    return aside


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
