"""What the commands have in common."""

import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connections
from django.utils import translation

from scoring.errors import Refusal
from tournaments.common.error_messages import explain
from tournaments.management.database import prepare_database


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
        try:
            prepare_database()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(explain(refusal)) from refusal
        except DatabaseError as error:
            name = settings.DATABASES["default"]["NAME"]
            raise CommandError(f"Cannot use the database {name}: {error}") from error
