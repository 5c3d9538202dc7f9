"""Inserts rows by the hundred thousand, in a fraction of the time that `bulk_create` takes."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models


def insert(
    model: type[models.Model],
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    using: str = DEFAULT_DB_ALIAS,
) -> None:
    """The values must be as the database takes them. No defaults are filled in."""
    quote = connections[using].ops.quote_name
    names, blanks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    with connections[using].cursor() as cursor:
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({blanks})"
        cursor.executemany(statement, iter(rows))  # type: ignore[arg-type]
