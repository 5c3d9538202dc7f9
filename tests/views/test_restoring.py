import re
import shutil
import threading
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.signals import request_started
from django.db import connection
from django.test import Client
from django.utils import timezone

from tests.support.building import BY, SHORT, draw, new_event, save
from tests.support.folders import ROOT
from tests.support.following import two_tables
from tests.support.seasons import ANNE, BERIT, CATO, VIGDIS, held_night, scores
from tests.support.streams import listening, message
from tournaments.accounts import users
from tournaments.backups import chosen, databases, local, restoring, second_folder, sticks
from tournaments.backups.folder import Trigger
from tournaments.core.access import VisibleScores
from tournaments.models import Event, Player, Round, Series
from tournaments.players import entering
from tournaments.series.details import create_series
from tournaments.standings.games import all_games

pytestmark = pytest.mark.django_db(transaction=True)
CHOOSE = "/backups/restore/"


def words(reply):
    return " ".join(re.sub(r"<[^>]+>", " ", reply.text).split())


def yes(client, page, **changed):
    shown = dict(re.findall(r'name="(shown\w*)" value="(\w+)"', page.text))
    return client.post(page.request["PATH_INFO"], shown | changed, follow=True)


def kept(trigger):
    return [one.path for one in local.local_folder().backups() if one.trigger == trigger]


def test_a_restore_says_what_is_lost_acts_once_and_can_be_undone(first, organiser, monkeypatch):
    (table,) = draw(event := new_event(organiser, 3, rules=SHORT))
    save(table, 1, [1, 1, 0], [1, 0, 0])
    earlier = timezone.now() - timedelta(hours=2, seconds=5)
    with monkeypatch.context() as clock:
        clock.setattr(timezone, "now", lambda: earlier)
        backup = local.back_up(Trigger.PLAY)
    save(table, 1, [1, 1, 0], [0, 1, 0])
    save(table, 2, [0, 2, 1], [0, 2, 0])
    entering.enter(event, [Player(name="Liv Moe", number=0)], **BY)
    new_event(organiser, 2, name="<Later>")
    User.objects.create_user("per")
    Series.objects.create(slug="onsdag", name="Onsdag")
    users.set_password(organiser, "changed since")
    first.force_login(organiser)

    page = first.post(CHOOSE, {"backup": backup}, follow=True)
    assert "2 hours ago. It holds: Selbu Open. This would be lost" in words(page)
    assert "&lt;Later&gt; The whole event 2 players entered" in words(page)
    assert (
        "Selbu Open 2 rounds entered or corrected 1 player entered or changed 3 changes"
        in words(page)
    )
    assert (
        "are removed: per. These accounts get the password that they have in the backup: kari."
        in words(page)
    )
    assert "in these series: Onsdag." in words(page)

    # An old tab is asked again, while a round that comes in as one reads stops nothing.
    save(table, 3, [1, 1, 0], [1, 1, 1])
    revision = Event.objects.get(pk=event.pk).revision
    assert "nothing was restored. Look again" in words(yes(first, page, shown_at="1"))
    assert (Round.objects.count(), kept("restore")) == (3, [])
    done = words(yes(first, page))
    assert "The backup is restored." in done
    assert "No second folder is set" in done
    assert [one.tricks for one in Round.objects.all()] == [[1, 0, 0]]
    assert Event.objects.get().structure_revision == revision + 1

    save(table, 2, [0, 0, 0], [1, 1, 0])
    assert "was not restored again" in words(yes(first, page))
    assert Round.objects.count() == 2
    (safety,) = kept("restore")
    yes(first, first.post(CHOOSE, {"backup": safety}, follow=True))
    assert (Round.objects.count(), Event.objects.count()) == (3, 2)
    assert "out of date, so nothing was restored" in words(yes(first, page))


def test_nothing_that_was_worked_out_before_a_restore_is_shown_after_it(server, first, organiser):
    def points():
        rows = Client().get(f"/api/v1/events/{event.slug}/standings/").json()["rows"]
        games = all_games(Event.objects.get(pk=event.pk), VisibleScores.ALL)
        kept = [seat.total for one in games if one.game for seat in one.game.seats]
        return [row["points"] for row in rows if row["points"]], list(filter(None, kept))

    series = create_series(organiser, "Onsdag")
    held_night(organiser, series, 1, {ANNE: 5, BERIT: 3, CATO: 2})
    event, tables = two_tables(organiser)
    save(tables[0], 1, [1, 1, 1, 1], [1, 0, 0, 0])
    backup, season = local.back_up(Trigger.PLAY), scores(series)
    held_night(organiser, series, 2, {ANNE: 0, BERIT: 1, VIGDIS: 9})
    save(tables[0], 2, [2, 1, 1, 1], [2, 0, 0, 0])
    assert (points(), VIGDIS in Client().get("/s/onsdag/").text) == (([23], [23]), True)

    with listening(f"{server}/api/v1/events/{event.slug}/stream/") as lines:
        before = message(lines)
        yes(first, first.post(CHOOSE, {"backup": backup}, follow=True))
        after = message(lines)
        assert after["layout"] == before["revision"] + 1
        assert after["rows"][0][:2] == [1, 11]
        assert (points(), scores(series)) == (([11], [11]), season)
        assert VIGDIS not in Client().get("/s/onsdag/").text

        # Only this table is read again, so the other must not be as it was before the restore.
        save(tables[1], 1, [1, 1, 1, 1], [0, 1, 0, 0])
        assert [6, 11] in [row[:2] for row in message(lines)["rows"]]
        assert points() == ([11, 11], [11, 11])


def test_a_spare_finds_the_stick_and_takes_a_file_of_an_earlier_release(first, stick, monkeypatch):
    released = ROOT / "tests/data/releases/0.1.0/backup.sqlite3"
    upload = SimpleUploadedFile("renamed", released.read_bytes())
    assert "Its last change was made" in words(first.post(CHOOSE, {"file": upload}, follow=True))

    (folder := stick / "nm" / "bondebridge-0a1b2c").mkdir(parents=True)
    there = shutil.copy(released, folder / "bondebridge-20260306-120000-000000Z-play.sqlite3")
    assert "no longer there" in words(first.post(CHOOSE, {"backup": there}, follow=True))
    monkeypatch.setattr(
        sticks.psutil, "disk_partitions", lambda: [SimpleNamespace(mountpoint=stick)]
    )
    assert str(there) in first.get(CHOOSE).text
    page = first.post(CHOOSE, {"backup": there}, follow=True)
    assert "It was made March 6, 2026, 1 p.m." in words(page)

    second_folder.set_path(str(stick))
    there.unlink()
    done = yes(first, page)
    # Its one account was made by `token`, and has no password.
    assert "The backup is restored. " in words(done)
    assert (done.request["PATH_INFO"][:6], "No second folder" in done.text) == ("/join/", False)
    assert Round.objects.exists()


def test_a_bad_file_or_a_failure_halfway_changes_nothing(first, organiser, monkeypatch):
    backup = local.back_up(Trigger.ASKED)
    new_event(organiser, 3)
    for content, cause in [
        (b"{}", "eller er ikke en sikkerhetskopi"),
        (backup.read_bytes()[:9000], "er skadet"),
    ]:
        upload = {"file": SimpleUploadedFile("min.fil", content)}
        said = words(first.post(CHOOSE, upload, HTTP_ACCEPT_LANGUAGE="nb"))
        assert re.search(f"min.fil.*{cause}", said)

    def fill_disk(model, columns, rows, using, insert=databases.bulk.insert):
        # On PostgreSQL, the backup that is made first is written this way too.
        if using == "default":
            raise OSError(28, "full")
        insert(model, columns, rows, using)

    page = first.post(CHOOSE, {"backup": backup}, follow=True)
    monkeypatch.setattr(databases.bulk, "insert", fill_disk)
    assert "No space left on device. Nothing was changed." in words(yes(first, page))
    assert Player.objects.count() == 3


def test_a_save_that_began_before_a_restore_is_told_to_try_again(table, laptop):
    copy = chosen.choose(local.back_up(Trigger.ASKED), "backup").path

    def restore():
        with restoring.replacing_rows(copy):
            pass
        connection.close()

    def overtake(**_signal):
        request_started.disconnect(overtake)
        (thread := threading.Thread(target=restore)).start()
        thread.join()

    def send():
        body = {"bids": [1, 1, 0], "base_revision": 0}
        return Client().put(f"/api/v1/sheets/{table.key}/rounds/1/", body, "application/json")

    request_started.connect(overtake)
    assert (send().status_code, Round.objects.count()) == (503, 0)
    assert (send().status_code, Round.objects.count()) == (200, 1)


def test_a_fresh_backup_is_less_than_a_minute_old(first):
    page = first.post(CHOOSE, {"backup": local.back_up(Trigger.ASKED)}, follow=True)
    assert "less than a minute ago." in words(page)
