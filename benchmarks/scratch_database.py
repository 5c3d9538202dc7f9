"""An empty PostgreSQL database, so that a trial never touches the one in DATABASE_URL."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg


@contextmanager
def scratch_database(beside: str, *, copy: bool = False) -> Iterator[str]:
    """Yields its URL. An empty URL means SQLite, and gives an empty one.

    With `copy` it holds what `beside` holds.
    """
    if not beside:
        yield ""
        return
    name = f"bondebridge_scratch_{secrets.token_hex(6)}"
    template = f' TEMPLATE "{urlsplit(beside).path[1:]}"' if copy else ""
    _execute(beside, f"CREATE DATABASE {name}{template}")
    try:
        yield beside.replace(
            f"//{urlsplit(beside).netloc}{urlsplit(beside).path}",
            f"//{urlsplit(beside).netloc}/{name}",
        )
    finally:
        _execute(beside, f"DROP DATABASE {name} WITH (FORCE)")


def _execute(url: str, statement: str) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)
