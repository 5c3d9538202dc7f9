"""An SQLite file opened beside the site's database, and rows copied between the two."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler

from tournaments.common import bulk

_ALIAS = "backup"


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """For a scratch file only: nothing that is written to it is forced to disk."""
    options = {"init_command": "PRAGMA journal_mode=DELETE; PRAGMA synchronous=OFF"}
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    connections[_ALIAS] = database = ConnectionHandler({"default": {}, _ALIAS: described})[_ALIAS]
    try:
        yield database
    finally:
        database.close()
        del connections[_ALIAS]


def every_model() -> list[type[Model]]:
    """One for each table."""
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def applied_migrations(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationExecutor(database).recorder.applied_migrations())


def is_from_newer_release(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationLoader(None)
    known = set(loader.disk_migrations)
    known.update(old for migration in loader.disk_migrations.values() for old in migration.replaces)
    return any(app in loader.migrated_apps for app, _name in applied_migrations(database) - known)


def migrate(database: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())


def copy_rows(
    source: BaseDatabaseWrapper, target: BaseDatabaseWrapper, *, but: Container[type[Model]] = ()
) -> None:
    """Replaces every row of `target`, whole or not at all."""
    models = [model for model in every_model() if model not in but]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        for model in models:
            fields = model._meta.concrete_fields
            stored = model._base_manager.using(source.alias).order_by("pk")
            rows = (
                [f.get_db_prep_save(value, target) for f, value in zip(fields, row, strict=True)]
                for row in stored.values_list(*(field.attname for field in fields)).iterator()
            )
            bulk.insert(model, [str(field.column) for field in fields], rows, target.alias)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
