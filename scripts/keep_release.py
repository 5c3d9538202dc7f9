"""Keeps a database and an archive of this release as test data: python -m scripts.keep_release

Run it before each release. It replaces only the folder of the current version.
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
    from django.test import Client

    from tournaments.archiving.writing import write
    from tournaments.backups import files
    from tournaments.services import accounts
    from tournaments.site.database import prepare_database

    prepare_database()
    owner = accounts.organiser_named("kari")
    event, *_others = import_module("tests.support.eventful").build_all(owner)
    client = Client(headers={"Authorization": f"Token {accounts.token_for(owner)}"})
    rows = client.get(f"/api/v1/events/{event.slug}/standings/").json()["rows"]
    accounts.revoke_token(owner)

    shutil.rmtree(_FOLDER, ignore_errors=True)
    _FOLDER.mkdir(parents=True)
    files.write(_FOLDER / "database.sqlite3")
    (_FOLDER / "archive.json").write_bytes(write(event))
    (_FOLDER / "standings.json").write_text(json.dumps(rows), "utf-8")
    print(f"Wrote {_FOLDER}")


if __name__ == "__main__":
    main()
