"""What the commands have in common: how they speak, and a database that is ready for use."""

import sys
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import translation
from filelock import FileLock

from scoring.errors import Refusal
from tournaments.backups import databases, files, local
from tournaments.backups.folder import Trigger
from tournaments.common.error_messages import explain
from tournaments.common.exceptions import Unavailable
from tournaments.common.postgres.locks import migration_lock


class PlainCommand(BaseCommand):
    """Speaks English, and ends a refusal with its reason and status 1. Needs no database."""

    requires_system_checks: list[str] = []
    # Django's general options still work, but would crowd each command's own out of its help.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def run_from_argv(self, argv: list[str]) -> None:
        """As Django's, but the reason stands alone, without the name of an exception before it."""
        self._called_from_command_line = True
        options = vars(self.create_parser(argv[0], argv[1]).parse_args(argv[2:]))
        try:
            self.execute(**options)
        except CommandError as error:
            if options["traceback"]:
                raise
            self.stderr.write(str(error))
            sys.exit(error.returncode)
        finally:
            connections.close_all()

    def execute(self, *args: Any, **options: Any) -> str | None:
        with translation.override("en"):
            try:
                return super().execute(*args, **options)
            except Refusal as refusal:
                raise CommandError(explain(refusal)) from refusal


class DatabaseCommand(PlainCommand):
    """Runs on a database that is there and up to date."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        with explained_faults():
            prepare_database()
            return super().execute(*args, **options)


@contextmanager
def explained_faults() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise CommandError(explain(refusal)) from refusal
    except DatabaseError as error:
        name = settings.DATABASES["default"]["NAME"]
        raise CommandError(f"Cannot use the database {name}: {error}") from error


@contextmanager
def in_data_folder() -> Iterator[None]:
    try:
        settings.DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise Unavailable(
            f"Cannot use the data folder {settings.DATA}: {error.strerror}. "
            "Set BONDEBRIDGE_DATA to a folder that you can write to."
        ) from error


def prepare_database() -> None:
    """Makes the secret key and migrates, quietly. Commands that start together take turns."""
    with in_data_folder(), preparing_lock(), migration_lock():
        refuse_newer_release()
        # The key is made when it is first read.
        str(settings.SECRET_KEY)
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if executor.loader.applied_migrations and files.live_file():
                local.back_up(Trigger.UPGRADE)
            call_command("migrate", verbosity=0, interactive=False)


def preparing_lock() -> FileLock:
    return FileLock(settings.DATA / "preparing.lock")


def refuse_newer_release() -> None:
    if databases.is_from_newer_release(connections[DEFAULT_DB_ALIAS]):
        raise Unavailable(
            f"The database {connection.settings_dict['NAME']} is from a newer release of "
            "Bondebridge, and has not been changed. Upgrade to use it.",
            code="newer_release",
        )


def text_table(rows: Sequence[Sequence[object]], right: Container[int] = ()) -> str:
    """`right` holds the indexes of the columns that are aligned to the right."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell!s:{'>' if index in right else '<'}{widths[index]}}"
            for index, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )
