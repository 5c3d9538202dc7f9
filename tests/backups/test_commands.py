"""`backup` and `restore`, on the tests' database and on installations of their own."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from tests.support import eventful
from tests.support.building import new_event
from tournaments.accounts.users import token_for
from tournaments.archiving.export import export_event
from tournaments.backups import checksum
from tournaments.backups.local import local_folder
from tournaments.common.exceptions import Unavailable
from tournaments.management.base import prepare_database
from tournaments.models import Event

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("data_folder")]
FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) "
    "VALUES ('tournaments', '9999_x', '2099-01-01')"
)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def slugs(path):
    return [slug for (slug,) in sql(path, "SELECT slug FROM tournaments_event ORDER BY slug")]


def comparable(archive):
    """Without what a restore adds: a line of history, which raises the revision."""
    archive = json.loads(archive)
    archive["history"] = [line for line in archive["history"] if line["action"] != "restored"]
    return archive | {"written_at": None, "event": archive["event"] | {"revision": None}}


@pytest.fixture
def backup(organiser, tmp_path):
    new_event(organiser)
    call_command("backup", path := tmp_path / "site.bak")
    return path


def test_a_restore_brings_everything_back_and_sets_aside_what_it_replaces(organiser, tmp_path):
    events = eventful.build_all(organiser)
    before = [comparable(export_event(event)) for event in events]
    stamps = list(Event.objects.values_list("stamp", flat=True))
    call_command("backup", path := tmp_path / "site.bak")
    Event.objects.all().delete()
    new_event(organiser, name="Later")

    call_command("restore", path)

    assert [comparable(export_event(event)) for event in events] == before
    assert not Event.objects.filter(stamp__in=stamps).exists()
    aside = local_folder().newest()
    assert (aside.trigger, slugs(aside.path)) == ("restore", ["later"])
    assert new_event(organiser, name="Next").players.count() == 8


def test_another_installation_serves_the_backup_and_is_not_restored_while_it_does(
    organiser, installation, tmp_path
):
    event, token = eventful.under_way(organiser), token_for(organiser)
    call_command("backup", path := tmp_path / "site.bak")

    assert installation.run("restore", path).returncode == 0
    api = installation.start().api()
    refused = installation.run("restore", path)

    assert (refused.returncode, refused.stderr[:22]) == (1, "The server is running.")
    assert api.headers["Authorization"] == f"Token {token}"
    assert comparable(api.get("events/selbu-open/archive/").text) == comparable(export_event(event))


@pytest.mark.postgres
def test_a_site_moves_from_postgresql_to_sqlite_and_back(organiser, spare, installation, tmp_path):
    event, token = eventful.under_way(organiser), token_for(organiser)
    call_command("backup", first := tmp_path / "from-postgres")
    second = tmp_path / "from-sqlite"

    steps = [spare.run("restore", first), spare.run("backup", second)]
    steps.append(installation.run("restore", second))

    assert [(step.returncode, step.stderr) for step in steps] == [(0, "")] * 3
    api = installation.start().api()
    assert comparable(api.get("events/selbu-open/archive/").text) == comparable(export_event(event))
    assert api.headers["Authorization"] == f"Token {token}"
    assert api.post("events/", json={"name": "Next"}).status_code == 201


def test_a_damaged_foreign_or_newer_file_is_refused_and_nothing_changes(backup, tmp_path):
    whole, bad = backup.read_bytes(), tmp_path / "bad"
    sql(other := tmp_path / "other", "CREATE TABLE songs (title)")
    sql(shutil.copy(backup, newer := tmp_path / "newer"), FUTURE)
    checksum.verify_and_remove(shutil.copy(backup, unsealed := tmp_path / "unsealed"))
    cases = [
        (b"", "not a backup"),
        (b'{"format": "bondebridge-archive"}', "not a backup"),
        (whole[: len(whole) // 2], "is damaged"),
        (whole[:40], "is damaged"),
        (whole.replace(b"Player 3", b"Player 9"), "not as it was written"),
        (unsealed.read_bytes()[:-4096], "is damaged"),
        (other.read_bytes(), "not a backup of Bondebridge"),
        (newer.read_bytes(), "newer release"),
    ]
    before = list(Event.objects.values())
    for content, cause in cases:
        bad.write_bytes(content)
        with pytest.raises(CommandError, match=cause):
            call_command("restore", bad)
        assert bad.read_bytes() == content
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("restore", tmp_path / "nothing")
    assert (list(Event.objects.values()), local_folder().backups()) == (before, [])


def test_a_backup_is_not_written_over_the_site_or_into_nowhere(data_folder, tmp_path):
    for path, cause in [
        (data_folder / "bondebridge.sqlite3", "own files"),
        (tmp_path, "is not a file"),
        (tmp_path / "no" / "folder", "Cannot write"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("backup", path)


def test_a_damaged_database_is_moved_aside_by_a_restore(backup, spare):
    spare.folder.mkdir()
    (live := spare.folder / "bondebridge.sqlite3").write_bytes(b"scrambled" * 999)

    done = spare.run("restore", backup)

    (aside,) = spare.folder.glob("backups/*-damaged.sqlite3")
    assert (done.returncode, done.stderr, str(aside) in done.stdout) == (0, "", True)
    assert (aside.read_bytes(), slugs(live)) == (b"scrambled" * 999, ["selbu-open"])


def test_a_database_from_a_newer_release_is_refused_untouched(backup, spare):
    spare.folder.mkdir()
    sql(live := shutil.copy(backup, spare.folder / "bondebridge.sqlite3"), FUTURE)
    sql(live, "PRAGMA journal_mode=WAL")
    before = live.read_bytes()

    for command in (["token", "kari"], ["restore", backup]):
        done = spare.run(*command)
        assert (done.returncode, "from a newer release" in done.stderr) == (1, True)
    assert live.read_bytes() == before


def test_either_database_is_refused_when_it_is_newer(db):
    with connection.cursor() as cursor:
        cursor.execute(FUTURE)
        try:
            with pytest.raises(Unavailable, match="newer release"):
                prepare_database()
        finally:
            cursor.execute("DELETE FROM django_migrations WHERE name = '9999_x'")


def test_an_older_database_is_backed_up_before_it_is_migrated_and_that_backup_opens(backup, spare):
    spare.folder.mkdir()
    live = shutil.copy(backup, spare.folder / "bondebridge.sqlite3")
    checksum.verify_and_remove(live)
    sql(live, "DROP TABLE django_session")
    sql(live, "DELETE FROM django_migrations WHERE app = 'sessions'")

    assert spare.run("token", "kari").returncode == 0

    (older,) = spare.folder.glob("backups/*-upgrade.sqlite3")
    assert sql(older, "SELECT * FROM sqlite_master WHERE name = 'django_session'") == []
    call_command("restore", older)
    assert "django_session" in connection.introspection.table_names()
    assert Event.objects.get().players.count() == 8
