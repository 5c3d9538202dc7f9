"""The backups that the site makes by itself, which it does on SQLite only."""

import errno
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection
from django.utils import translation

from tests.support.building import ORGANISER, SHORT, draw, new_event, play
from tests.support.serving import wait_until
from tournaments.backups import checksum, local, scheduler, second_folder, status
from tournaments.backups.folder import Trigger
from tournaments.backups.local import local_folder
from tournaments.common.exceptions import Refused, Unavailable
from tournaments.core.transactions import site_transaction
from tournaments.events import finishing, readiness
from tournaments.models import Event
from tournaments.players import privacy, removing
from tournaments.sheets import corrections, hosting

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("data_folder")]


@pytest.fixture
def table(organiser):
    (table,) = draw(new_event(organiser, 4, rules=SHORT))
    play(table, 1)
    return table


def count(path, rows):
    with closing(sqlite3.connect(path)) as backup:
        return backup.execute(f"SELECT count(*) FROM tournaments_{rows}").fetchone()[0]


def kept(rows="round"):
    return [(backup.trigger, count(backup.path, rows)) for backup in local_folder().backups()]


@pytest.mark.sqlite
def test_a_backup_is_due_when_minutes_have_passed_and_something_has_changed(table, monkeypatch):
    scheduler.back_up_if_due()
    play(table, 2)
    scheduler.back_up_if_due()
    assert kept() == [("play", 1)]

    monkeypatch.setattr(scheduler, "MINUTES", 0)
    scheduler.back_up_if_due()
    hosting.note_contact(table)
    scheduler.back_up_if_due()
    assert kept() == [("play", 2), ("play", 1)]


def test_a_site_without_events_is_not_backed_up():
    scheduler.back_up_if_due()
    assert kept() == []


def test_one_server_keeps_the_backups_and_another_takes_over(monkeypatch):
    looks = []
    monkeypatch.setattr(scheduler, "_POLL_SECONDS", 0.01)
    monkeypatch.setattr(scheduler, "back_up_if_due", lambda: looks.append(first.is_locked))
    (first := scheduler.serving_lock()).acquire()
    tries = []
    monkeypatch.setattr(
        scheduler, "connection", type("Closed", (), {"close": lambda: tries.append(1)})
    )

    with scheduler.scheduled_backups():
        wait_until(lambda: len(tries) > 2)
        assert looks == []
        first.release()
        wait_until(lambda: looks)


def test_a_backup_neither_waits_for_a_write_nor_holds_half_of_it(table):
    def back_up():
        try:
            return local.back_up(Trigger.ASKED)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool, site_transaction():
        play(table, 3)
        path = pool.submit(back_up).result(60)

    assert (count(path, "round"), checksum.verify_and_remove(path)) == (1, True)


@pytest.mark.sqlite
def test_a_reset_a_removal_and_a_deletion_are_each_backed_up_first(table):
    corrections.reset_sheet(table, reason="A slip", by=ORGANISER)
    assert kept() == [("reset", 1)]
    table.event.players.create(number=9, name="Junk", label="Junk")
    removing.remove(table.event, [9], by=ORGANISER)
    finishing.delete_event(table.event)
    assert kept("player") == [("deletion", 4), ("removal", 5), ("reset", 4)]


def test_anonymising_makes_no_backup(table):
    privacy.anonymise(table.event.players.first(), by=ORGANISER)
    assert kept() == []


def test_a_failing_folder_is_reported_and_does_not_stop_play(table, data_folder):
    (data_folder / "backups").touch()

    scheduler.back_up_if_due()
    corrections.reset_sheet(table, reason="A slip", by=ORGANISER)

    check = readiness.checks(None, makes_pdfs=True)[-1]
    assert (check.level, table.rounds.count()) == ("warning", 0)
    assert check.finding.startswith(f"No backup could be made in {data_folder / 'backups'}")
    (data_folder / "backups").unlink()
    assert readiness.checks(None, makes_pdfs=True)[-1].level == "success"


@pytest.mark.sqlite
def test_what_cannot_be_undone_waits_for_its_backup(table, data_folder):
    (data_folder / "backups").touch()

    with pytest.raises(Unavailable, match="Nothing was changed"):
        finishing.delete_event(table.event)

    assert Event.objects.count() == 1


@pytest.mark.postgres
def test_on_postgresql_backups_are_left_to_the_operator(table):
    scheduler.back_up_if_due()
    finishing.delete_event(table.event)

    assert kept() == []
    assert "On PostgreSQL the site makes no backups" in status.describe_schedule()


def test_the_stick_gets_a_copy_and_catches_up_after_it_was_pulled_out(table, stick, monkeypatch):
    monkeypatch.setenv("BONDEBRIDGE_BACKUPS", str(stick))
    stick.rmdir()
    path = local.back_up(Trigger.ASKED)

    scheduler.back_up_if_due()
    assert status.problems() == [
        f"The second folder, {stick}, is not there. Is the USB stick plugged in?"
    ]
    assert not stick.exists()

    stick.mkdir()
    scheduler.back_up_if_due()
    (copy,) = stick.glob("*/*")
    assert (copy.read_bytes(), status.problems()) == (path.read_bytes(), [])


def test_doctor_tries_the_stick_without_a_server(stick, monkeypatch):
    monkeypatch.setenv("BONDEBRIDGE_BACKUPS", str(stick))
    assert readiness.checks(None, makes_pdfs=True)[-1].level == "success"
    (own,) = stick.iterdir()
    own.rmdir()
    own.touch()

    assert "could not be copied" in readiness.checks(None, makes_pdfs=True)[-1].finding


def test_a_full_stick_is_reported_and_gets_no_half_file(table, stick, monkeypatch):
    def fill_up(source, target):
        target.write_bytes(b"SQLite")
        raise OSError(errno.ENOSPC, "No space left on device")

    second_folder.set_path(str(stick))
    local.back_up(Trigger.ASKED)
    monkeypatch.setattr(shutil, "copyfile", fill_up)

    scheduler.back_up_if_due()

    assert status.problems() == [
        f"The last backup could not be copied to {stick}: No space left on device."
    ]
    with translation.override("nb"):
        assert status.problems()[0].endswith(": disken er full.")
    assert list(stick.glob("*/*")) == []


def test_the_sites_own_folder_is_no_second_folder(data_folder):
    (data_folder / "backups").mkdir(exist_ok=True)
    with pytest.raises(Refused, match="the site's own folder"):
        second_folder.set_path(str(data_folder / "backups"))
    assert second_folder.get_path() is None
