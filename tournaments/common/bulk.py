"""Writes rows by the hundred thousand, in a fraction of the time that the ORM takes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from django.core.exceptions import EmptyResultSet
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


def lift_out(rows: models.QuerySet[Any]) -> None:
    """Deletes rows and leaves those that refer to them, so put them back before the commit."""
    table = connections[rows.db].ops.quote_name(rows.model._meta.db_table)
    with connections[rows.db].cursor() as cursor, suppress(EmptyResultSet):
        query, values = rows.order_by().values("pk").query.sql_with_params()
        cursor.execute(f"DELETE FROM {table} WHERE id IN ({query})", values)
