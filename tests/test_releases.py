"""Every release opens what the earlier ones wrote, and offers what they offered.

Never edit an earlier release's files.
"""

import json
import shutil

import pytest
from django.core.management import call_command
from django.db import connection
from rest_framework.test import APIClient

from scripts.interfaces import interfaces, openapi
from tests.support.folders import DATA
from tests.support.promises import broken_interfaces, broken_schema
from tournaments import __version__
from tournaments.accounts.users import get_or_create_organiser
from tournaments.backups import databases

RELEASES = DATA / "releases"
STALE = (
    f"tests/data/releases/{__version__} is not from this code. If that version is out, raise the "
    "version first. Then run: python -m scripts.keep_release"
)
each_release = pytest.mark.parametrize("release", sorted(path.name for path in RELEASES.iterdir()))


def kept(release, name):
    return json.loads((RELEASES / release / f"{name}.json").read_text("utf-8"))


def assert_same_standings(client, release, address="/api/v1/events/selbu-open/"):
    then = kept(release, "standings")
    now = client.get(f"{address}standings/").json()["rows"]
    assert len(then) == (18 if release == "0.1.0" else 19)
    assert [{name: row[name] for name in then[0]} for row in now] == then


def schema(database):
    with database.cursor() as cursor:
        describe = database.introspection.get_table_description
        return databases.applied_migrations(database), {
            table: {(column.name, bool(column.null_ok)) for column in describe(cursor, table)}
            for table in database.introspection.table_names(cursor)
        }


def test_the_files_of_this_release_are_up_to_date(db, tmp_path):
    file = RELEASES / __version__ / "database.sqlite3"
    assert file.exists(), STALE
    with databases.opened(shutil.copy(file, tmp_path / "copy")) as database:
        assert schema(database) == schema(connection), STALE


@each_release
@pytest.mark.parametrize("file", ["database.sqlite3", "backup.sqlite3"])
def test_its_database_and_its_backup_are_restored(transactional_db, data_folder, release, file):
    call_command("restore", RELEASES / release / file)

    (client := APIClient()).force_authenticate(get_or_create_organiser("kari"))
    assert_same_standings(client, release)


@each_release
def test_its_archive_is_verified_and_loaded(api, release):
    archive = RELEASES / release / "archive.json"
    call_command("verify", archive)

    reply = api.post("/api/v1/archives/", archive.read_bytes(), content_type="application/json")

    assert reply.status_code == 201, reply.text
    assert_same_standings(api, release)


def holds(now, then):
    """Whether `now` says all that `then` did. It may have more fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@each_release
def test_a_data_folder_that_it_left_is_served_whole(spare, release):
    spare.folder.mkdir()
    shutil.copy(RELEASES / release / "database.sqlite3", spare.folder / "bondebridge.sqlite3")

    api = spare.start().api("kari")

    assert_same_standings(api, release, "events/selbu-open/")
    then, now = kept(release, "archive"), api.get("events/selbu-open/archive/").json()
    for part in then.keys() - {"release", "version", "written_at"}:
        assert holds(now[part], then[part]), part


@each_release
def test_its_addresses_commands_functions_and_draws_are_as_they_were(release):
    assert broken_interfaces(kept(release, "interfaces"), interfaces()) == []


@each_release
def test_its_api_is_as_it_was(release):
    assert broken_schema(kept(release, "openapi"), openapi()) == []


PLAN = "scoring.seating.plan"


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        (lambda now: now["addresses"].remove("/t/<slug:key>/"), ["/t/<slug>/"]),
        (lambda now: now["commands"]["serve"].remove(["--lan", "switch"]), ["serve"]),
        (lambda now: now["commands"]["serve"].append(["--key", "required"]), ["serve"]),
        (lambda now: now["commands"]["serve"].append(["--key", "optional"]), []),
        (lambda now: now["scoring"].pop("scoring.rules.V1"), ["scoring.rules.V1"]),
        (lambda now: now["scoring"][PLAN].reverse(), [PLAN]),
        (lambda now: now["scoring"][PLAN].append(["more", "keyword-only", "required"]), [PLAN]),
        (lambda now: now["scoring"][PLAN].append(["more", "keyword-only", "()"]), []),
        (lambda now: now["draws"]["swiss"][0].reverse(), ["swiss"]),
    ],
)
def test_a_changed_interface_is_noticed(change, broken):
    change(now := kept("0.1.0", "interfaces"))
    assert broken_interfaces(kept("0.1.0", "interfaces"), now) == broken


@pytest.mark.parametrize(
    ("name", "change", "broken"),
    [
        ("Row", lambda row: row["properties"].pop("club"), "rows[].club: exists"),
        ("Row", lambda row: row["properties"]["made"].update(type="string"), "type 'integer'"),
        ("Row", lambda row: row["properties"]["made"].update(nullable=True), "may be null"),
        ("SaveRequest", lambda save: save["required"].append("epoch"), "has epoch"),
        ("SaveRequest", lambda save: save["properties"]["reason"].update(maxLength=9), "Length 9"),
    ],
)
def test_a_changed_field_in_the_api_is_noticed(name, change, broken):
    now = kept("0.1.0", "openapi")
    change(now["components"]["schemas"][name])
    assert any(line.endswith(broken) for line in broken_schema(kept("0.1.0", "openapi"), now))
