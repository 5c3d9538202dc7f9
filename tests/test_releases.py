"""Every release must open what the earlier ones wrote. Never edit an earlier release's files."""

import json
import shutil

import pytest
from django.core.management import call_command
from django.db import connection
from rest_framework.test import APIClient

from tests.support.folders import DATA
from tournaments import __version__
from tournaments.backups import databases
from tournaments.services.accounts import organiser_named

RELEASES = DATA / "releases"
STALE = (
    f"tests/data/releases/{__version__} is not from this code. If that version is out, raise the "
    "version first. Then run: python -m scripts.keep_release"
)
each_release = pytest.mark.parametrize("release", sorted(path.name for path in RELEASES.iterdir()))


def assert_same_standings(client, release):
    then = json.loads((RELEASES / release / "standings.json").read_text())
    now = client.get("/api/v1/events/selbu-open/standings/").json()["rows"]
    assert len(then) == 18
    assert [{name: row[name] for name in then[0]} for row in now] == then


def schema(database):
    with database.cursor() as cursor:
        describe = database.introspection.get_table_description
        return databases.applied_migrations(database), {
            table: {(column.name, bool(column.null_ok)) for column in describe(cursor, table)}
            for table in database.introspection.table_names(cursor)
        }


def test_the_files_of_this_release_are_up_to_date(db, tmp_path):
    kept = RELEASES / __version__ / "database.sqlite3"
    assert kept.exists(), STALE
    with databases.opened(shutil.copy(kept, tmp_path / "copy")) as database:
        assert schema(database) == schema(connection), STALE


@each_release
def test_its_database_is_restored(transactional_db, data_folder, release):
    call_command("restore", RELEASES / release / "database.sqlite3")

    (client := APIClient()).force_authenticate(organiser_named("kari"))
    assert_same_standings(client, release)


@each_release
def test_its_archive_is_verified_and_loaded(api, release):
    archive = RELEASES / release / "archive.json"
    call_command("verify", archive)

    reply = api.post("/api/v1/archives/", archive.read_bytes(), content_type="application/json")

    assert reply.status_code == 201, reply.text
    assert_same_standings(api, release)
