"""Servers on loopback, each in a process of its own."""

import os
import re
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection

from benchmarks.scratch_database import scratch_database

_CHECKOUT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Server:
    port: int
    pid: int


@contextmanager
def site() -> Iterator[Server]:
    """`bondebridge serve` on a copy of the database, so that every row starts from the same."""
    # PostgreSQL copies only a database that nobody is using.
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        scratch_database(os.environ["DATABASE_URL"], copy=True) as url,
    ):
        if not url:
            connection.ensure_connection()
            with closing(sqlite3.connect(Path(folder, "bondebridge.sqlite3"))) as copy:
                connection.connection.backup(copy)
        variables = {
            "DATABASE_URL": url,
            "BONDEBRIDGE_DATA": folder,
            "BONDEBRIDGE_SECRET_KEY": str(settings.SECRET_KEY),
            "DJANGO_SETTINGS_MODULE": "benchmarks.baselines.settings",
        }
        with _running("manage.py", "serve", "--port", "0", **variables) as server:
            yield server


@contextmanager
def plain_broadcast() -> Iterator[Server]:
    with _running("-m", "benchmarks.baselines.broadcast") as server:
        yield server


@contextmanager
def _running(*arguments: str, **variables: str) -> Iterator[Server]:
    with subprocess.Popen(
        [sys.executable, *arguments],
        cwd=_CHECKOUT,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert process.stdout
            # A server listens before it says where, so requests can queue from here on.
            if not (address := re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())):
                raise RuntimeError("The server did not start.")
            yield Server(int(address[1]), process.pid)
        finally:
            process.kill()
