"""A site of a benchmark's own, so that it never touches real data."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from benchmarks.scratch_database import scratch_database


@contextmanager
def scratch_site(postgresql: str = "") -> Iterator[Path]:
    """Sets Django up on an empty database, SQLite or beside that URL. Yields its data folder."""
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        scratch_database(postgresql) as url,
    ):
        os.environ.update(
            BONDEBRIDGE_DATA=folder,
            BONDEBRIDGE_URL="",
            DATABASE_URL=url,
            DJANGO_SETTINGS_MODULE="tournaments.site.settings",
        )
        django.setup()
        from tournaments.management.base import prepare_database

        prepare_database()
        yield Path(folder)
