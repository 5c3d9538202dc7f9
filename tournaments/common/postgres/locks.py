"""Locks that every process on a PostgreSQL database shares."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

_BONDEBRIDGE = 0x626F6E64
_FOLLOWERS = _BONDEBRIDGE + 1
_MIGRATING, _SITE = 1, 2


@contextmanager
def migration_lock() -> Iterator[None]:
    """Servers that start together take turns. On SQLite a lock on a file does that."""
    if connection.vendor != "postgresql":
        yield
        return
    _call("pg_advisory_lock", _MIGRATING)
    try:
        yield
    finally:
        _call("pg_advisory_unlock", _MIGRATING)


def lock_site() -> None:
    """Until the transaction ends."""
    _call("pg_advisory_xact_lock", _SITE)


def _call(function: str, lock: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s, %s)", [_BONDEBRIDGE, lock])


@contextmanager
def sending_lock(follower: int) -> Iterator[bool]:
    """Waits for nobody, and says whether it is held."""
    key = [_FOLLOWERS, follower % 2**31]
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s, %s)", key)
        held = cursor.fetchone()[0]
    try:
        yield held
    finally:
        if held:
            connection.cursor().execute("SELECT pg_advisory_unlock(%s, %s)", key)
