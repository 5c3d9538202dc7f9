"""Django's backend, with a pool that notices at once when the database goes and comes back.

Left to itself, the pool answers a lost database or a wrong password with a long wait and no
cause, and after a restart it pauses for seconds over each dead connection.
"""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ImproperlyConfigured

try:
    import psycopg
except ImportError as error:
    # On Windows on ARM, psycopg comes without it.
    raise ImproperlyConfigured("DATABASE_URL needs PostgreSQL's library libpq.") from error
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from psycopg_pool import ConnectionPool

_working_pools: set[ConnectionPool[Any]] = set()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool = self.pool  # type: ignore[attr-defined]
        if pool is None:
            return super().get_new_connection(conn_params)
        try:
            return self._checked(pool, conn_params)
        except _BrokenConnection:
            return self._checked(pool, conn_params)

    @contextmanager
    def prepared_cursor(self) -> Iterator[CursorWrapper]:
        """PostgreSQL plans this cursor's statements once for each connection, not at each use."""
        self.ensure_connection()
        raw = self.connection
        ordinary = raw.cursor_factory, raw.prepare_threshold
        raw.cursor_factory, raw.prepare_threshold = psycopg.Cursor, 0
        try:
            with self.cursor() as cursor:
                yield cursor
        finally:
            raw.cursor_factory, raw.prepare_threshold = ordinary

    def _checked(self, pool: ConnectionPool[Any], conn_params: dict[str, Any]) -> Any:
        if pool not in _working_pools:
            psycopg.connect(**conn_params).close()
            pool.open()
            pool.check()
            _working_pools.add(pool)
        try:
            connection = super().get_new_connection(conn_params)
        except psycopg.OperationalError:
            _working_pools.discard(pool)
            raise
        try:
            pool.check_connection(connection)
        except psycopg.Error as error:
            _working_pools.discard(pool)
            pool.putconn(connection)
            raise _BrokenConnection(str(error)) from error
        return connection


class _BrokenConnection(psycopg.OperationalError):
    """The connection broke while it lay in the pool."""


@atexit.register
def _close_pools() -> None:
    """Otherwise a command would wait for the pool's threads as it exits."""
    for pool in list(_working_pools):
        pool.close(timeout=0)
