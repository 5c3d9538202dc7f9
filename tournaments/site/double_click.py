"""Runs `start` for someone who has no terminal: errors go to a file, and a failure to a page."""

import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path

import django
from django.core.management import call_command

from tournaments.site import cli, failed_start
from tournaments.site.data_folder import ERRORS, data_folder


def main() -> int:
    cli.prepare_process()
    folder = data_folder()
    _keep_errors_in(folder)
    try:
        django.setup()
        call_command("start")
    except Exception as error:
        with suppress(OSError):
            traceback.print_exc()
            print(error)
        failed_start.show(error, folder)
        return 1
    return 0


def _keep_errors_in(folder: Path) -> None:
    # A folder that cannot be used is for `start` to report.
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (folder / ERRORS).open("ab") as log:
            os.dup2(log.fileno(), sys.stderr.fileno())


if __name__ == "__main__":
    sys.exit(main())
