"""Writing one backup file, whole or not at all."""

import errno
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.utils.translation import gettext_noop

from tournaments.backups import checksum, databases
from tournaments.common.disk import replace_durably
from tournaments.core.transactions import read_snapshot

FAULTS = (OSError, sqlite3.Error, DatabaseError)
UNFINISHED = ".bondebridge-unfinished"
_USUAL_CAUSES = {
    errno.ENOSPC: gettext_noop("No space left on device"),
    errno.EACCES: gettext_noop("Permission denied"),
    errno.EPERM: gettext_noop("Permission denied"),
    errno.EROFS: gettext_noop("Read-only file system"),
    errno.ENOENT: gettext_noop("No such file or directory"),
    errno.EIO: gettext_noop("Input/output error"),
}


def cause(fault: Exception) -> str:
    """In English, as the notes keep it. `gettext` knows the usual ones."""
    if getattr(fault, "sqlite_errorname", "") == "SQLITE_FULL":
        return _USUAL_CAUSES[errno.ENOSPC]
    usual = _USUAL_CAUSES.get(getattr(fault, "errno", 0))
    return usual or getattr(fault, "strerror", None) or str(fault)


def live_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def write(path: Path) -> None:
    """The database as it is at one moment. Saves go on meanwhile."""
    with replacing(path) as draft:
        if live := live_file():
            # A connection of its own, since VACUUM cannot run inside a caller's transaction.
            with closing(sqlite3.connect(live, timeout=30)) as source:
                source.execute("VACUUM INTO ?", [str(draft)])
        else:
            with databases.opened(draft) as target:
                databases.migrate(target)
                with read_snapshot():
                    databases.copy_rows(connections[DEFAULT_DB_ALIAS], target)
        checksum.add(draft)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It becomes `path` once it is on disk."""
    handle, name = tempfile.mkstemp(UNFINISHED, dir=path.parent)
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        replace_durably(draft, path)
    finally:
        draft.unlink(missing_ok=True)
