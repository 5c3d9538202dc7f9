from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from filelock import Timeout

from tournaments.backups import files, restoring, second_folder
from tournaments.backups.scheduler import serving_lock
from tournaments.management.base import (
    PlainCommand,
    prepare_database,
    preparing_lock,
    refuse_newer_release,
)
from tournaments.models import Event


class Command(PlainCommand):
    help = "Replaces the whole site with a backup, after setting aside what is there."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, from either kind of database")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with serving_lock(), restoring.checked_copy(file, str(file)) as copy:
                # An SQLite file may be too damaged to migrate, and is replaced whole anyway.
                if (live := files.live_file()) is None:
                    prepare_database()
                elif live.exists() and not restoring.is_damaged(live):
                    refuse_newer_release()
                with preparing_lock():
                    aside = restoring.replace_database(copy)
        except Timeout:
            raise CommandError(
                "The server is running. Restore on its page “Backups”, or stop it first. "
                "Nothing was changed."
            ) from None
        except files.FAULTS as fault:
            raise CommandError(
                f"Cannot restore to {settings.DATABASES['default']['NAME']}: {files.cause(fault)}."
            ) from fault
        self.stdout.write(f"The site is restored from {file}. Events: {Event.objects.count()}.")
        if aside:
            self.stdout.write(f"What was there before is set aside in {aside}")
        if not second_folder.get_path():
            self.stdout.write("No second folder is set here, so backups are not copied to a stick.")
