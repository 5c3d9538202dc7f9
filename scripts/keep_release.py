"""Keeps what this release stores and offers as test data: python -m scripts.keep_release

Run it before each release, and after a migration. It needs Chromium. Only the folder of
today's version is written, so raise the version once that one is out.
"""

import json
import os
import shutil
from importlib import import_module
from pathlib import Path

import django

from tournaments import __version__

_FOLDER = Path(__file__).parent.parent / "tests" / "data" / "releases" / __version__


def main() -> None:
    # The tests' settings have a data folder of their own, which is removed afterwards.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from scripts.interfaces import interfaces, openapi
    from tournaments.accounts import users
    from tournaments.archiving.export import export_event
    from tournaments.management.base import prepare_database

    prepare_database()
    owner = users.get_or_create_organiser("kari")
    event, *_others = import_module("tests.support.eventful").build_all(owner)
    client = Client(headers={"Authorization": f"Token {users.token_for(owner)}"})
    rows = client.get(f"/api/v1/events/{event.slug}/standings/").json()["rows"]
    users.revoke_token(owner)

    for unreleased in (_FOLDER, *_FOLDER.parent.glob("*.dev*")):
        shutil.rmtree(unreleased, ignore_errors=True)
    _FOLDER.mkdir(parents=True)
    connection.cursor().execute("VACUUM INTO %s", [str(_FOLDER / "database.sqlite3")])
    call_command("backup", _FOLDER / "backup.sqlite3")
    (_FOLDER / "archive.json").write_bytes(export_event(event))
    kept = {"standings": rows, "interfaces": interfaces(), "openapi": openapi()}
    key = event.tables.get(sitting__number=2, number=4).key
    phone = import_module("tests.support.offline_phone")
    kept["phone"] = phone.kept_by_phone(_FOLDER / "database.sqlite3", key)
    for name, data in kept.items():
        (_FOLDER / f"{name}.json").write_text(json.dumps(data), "utf-8")
    print(f"Wrote {_FOLDER}")


if __name__ == "__main__":
    main()
