"""Which tests run on which database. DATABASE_URL chooses PostgreSQL."""

import pytest
from django.conf import settings
from django.db import connection


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    other = "sqlite" if settings.POSTGRES_URL else "postgres"
    config.hook.pytest_deselected(items=[one for one in items if one.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]
    for item in items:
        installed = "installation" in item.fixturenames
        if installed:
            item.add_marker("installation")
        marked = any(map(item.get_closest_marker, ("django_db", "postgres", "sqlite")))
        if installed or marked or {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")


@pytest.fixture(scope="session", autouse=True)
def _let_go_before_the_drop():
    """The live hub keeps its connection, and PostgreSQL will not drop a database in use."""
    if not settings.POSTGRES_URL:
        return
    creation = connection.creation

    def drop(name, verbosity):
        connection.close_pool()
        with creation._nodb_cursor() as cursor:
            cursor.execute(f"DROP DATABASE {connection.ops.quote_name(name)} WITH (FORCE)")

    creation._destroy_test_db = drop
