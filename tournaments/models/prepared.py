"""The few statements that a round's save runs, with their SQL put together once.

The ORM takes ten times as long to build such a statement as the database takes to run it. Values
still pass through the models' fields, but no signal is sent.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model
from django.db.models.base import ModelState

_Row = TypeVar("_Row", bound=Model)


def select(model: type[_Row], where: str, *values: Any, joined: tuple[str, ...] = ()) -> list[_Row]:
    """`where` is SQL in which the model's table is `own`, and may end with ORDER BY.

    `joined` names foreign keys that cannot be null, to be read as `select_related` does.
    """
    with _cursor() as cursor:
        cursor.execute(f"{_select_from(model, joined)} WHERE {where}", values)
        found = cursor.fetchall()
    rows: list[_Row] = list(map(_reader(model), found))
    start = len(_fields(model))
    for name in joined:
        other = _target(model, name)
        for row, columns in zip(rows, found, strict=True):
            row._state.fields_cache[name] = _reader(other)(columns[start:])
        start += len(_fields(other))
    return rows


def refresh(row: Model, *, lock: bool = False, joined: tuple[str, ...] = ()) -> None:
    """As `refresh_from_db`. With `lock`, other writers of the row wait for this transaction."""
    # A transaction in SQLite has locked the whole database already.
    locking = lock and connections[DEFAULT_DB_ALIAS].vendor == "postgresql"
    where = "own.id = %s" + " FOR NO KEY UPDATE" * locking
    found = select(type(row), where, row.pk, joined=joined)
    if not found:
        raise ObjectDoesNotExist
    vars(row).update(vars(found[0]))
    vars(row).pop("_prefetched_objects_cache", None)


def save(row: Model, update_fields: Sequence[str] = ()) -> None:
    """Adds a row that has no id. Else writes the fields named, or all of them."""
    database, table = connections[DEFAULT_DB_ALIAS], row._meta.db_table
    fields, adding = _written(type(row), tuple(update_fields)), row.pk is None
    values = [field.get_db_prep_save(field.pre_save(row, adding), database) for field in fields]
    with _cursor() as cursor:
        if adding:
            columns = ", ".join(f'"{field.column}"' for field in fields)
            statement = (
                f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            )
            returning = database.vendor == "postgresql"
            cursor.execute(statement + " RETURNING id" * returning, values)
            row.pk = cursor.fetchone()[0] if returning else cursor.lastrowid
            row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        else:
            columns = ", ".join(f'"{field.column}" = %s' for field in fields)
            cursor.execute(f"UPDATE {table} SET {columns} WHERE id = %s", [*values, row.pk])
            if not cursor.rowcount:
                raise ObjectDoesNotExist


def _cursor() -> AbstractContextManager[CursorWrapper]:
    # SQLite keeps every statement's plan by itself.
    database = connections[DEFAULT_DB_ALIAS]
    return getattr(database, "prepared_cursor", database.cursor)()


def _fields(model: type[Model]) -> Sequence["Field[Any, Any]"]:
    return model._meta.concrete_fields


def _target(model: type[Model], foreign_key: str) -> Any:
    return model._meta.get_field(foreign_key).related_model


@cache
def _written(model: type[Model], only: tuple[str, ...]) -> list[Any]:
    named = [model._meta.get_field(name) for name in only]
    return named or [field for field in _fields(model) if not field.primary_key]


@cache
def _select_from(model: type[Model], joined: tuple[str, ...]) -> str:
    models = {"own": model} | {name: _target(model, name) for name in joined}
    columns = (f'"{name}"."{field.column}"' for name in models for field in _fields(models[name]))
    joins = (
        f' JOIN {models[name]._meta.db_table} "{name}" ON "{name}".id = own.{name}_id'
        for name in joined
    )
    return f"SELECT {', '.join(columns)} FROM {model._meta.db_table} own{''.join(joins)}"


@cache
def _reader(model: type[Model]) -> Callable[[Sequence[Any]], Any]:
    """Makes a model's row from the first of the columns, with the ORM's own converters."""
    database, fields = connections[DEFAULT_DB_ALIAS], _fields(model)
    names = [field.attname for field in fields]
    converters = [
        (column.target.attname, column, convert)
        for column in (field.cached_col for field in fields)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]

    def read(columns: Sequence[Any]) -> Model:
        values = dict(zip(names, columns, strict=False))
        for name, column, convert in converters:
            values[name] = convert(values[name], column, database)
        # As unpickling does it. A model's `__init__` would be the slowest step here.
        row = model.__new__(model)
        vars(row).update(values, _state=ModelState())
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        return row

    return read
