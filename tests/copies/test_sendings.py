"""What is sent, and what a follower does with it."""

import gzip
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from tests.guards.scene import CONTACT, GAME, NOTE, Scene
from tests.guards.test_hidden_scores import BY_CHANCE, play_on
from tests.guards.walking import undone
from tests.support.building import (
    BY,
    SHORT,
    TRICKS_COUNT,
    change,
    draw,
    new_event,
    play_results,
    save,
)
from tests.support.copies import NOWHERE, contents, deliver, follow_here
from tournaments.backups import local, restoring
from tournaments.backups.folder import Trigger
from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.copies import format, links, packing, receiving, sending, taking_over, threads
from tournaments.draws import drawing
from tournaments.draws.parts import field_of
from tournaments.events import finishing
from tournaments.models import CopyLink, Event, Follower, Round
from tournaments.players import privacy
from tournaments.sheets import adjustments, confirming

pytestmark = pytest.mark.usefixtures("db", "short_line")
PAGES = "", "seating/", "statistics/", "rules/", "programme/", "prizes/", "clubs/", "player/1/"


def refusal(link, sent):
    with pytest.raises(Refused) as raised:
        receiving.receive(link, sent if isinstance(sent, bytes) else format.encode(sent))
    return raised.value.code


def words(client, event, page):
    reply = client.get(f"/e/{event.slug}/{page}", headers={"Accept-Language": "en"})
    assert reply.status_code == 200, page
    text = reply.text.partition("<main")[2].replace(event.slug, "")
    # Sign-ups stay on the home.
    text = re.sub("Find[^<]* sign-up", "", text)
    return BY_CHANCE.sub("", re.sub("<[^>]*>", " ", text)).split()


@pytest.mark.parametrize("visibility", ["live", "confirmed", "hidden"])
def test_a_public_copy_shows_the_halls_pages_and_is_sent_no_secret(client, short_line, visibility):
    scene = Scene()
    change(scene.event, visibility=visibility, announcement="Lunch")
    follower, copy = follow_here(scene.event)
    play_on(scene.tables[0], [2, 3], 0)
    sending.update(follower)
    assert format.decode(short_line[-1]).changes.tables[0][1].number == 1
    for page in (*PAGES, "sheet/1/1/", "sheet/2/1/"):
        assert words(client, copy, page) == words(client, scene.event, page), page
    sent = "".join(gzip.decompress(body).decode() for body in short_line)
    keys = [scene[name] for name in ("key", "code", "shared_key", "sign_up_key")]
    secrets = NOTE, CONTACT, "Guest 0", scene.event.home_secret, '"draft"', '"history"', *keys
    assert [secret for secret in secrets if secret in sent] == []


@pytest.mark.parametrize("visibility", ["confirmed", "hidden"])
def test_days_that_differ_in_held_scores_are_sent_alike(short_line, visibility):
    scene = Scene()
    change(scene.event, visibility=visibility)
    follower, _copy = follow_here(scene.event)

    def sent(winner):
        with undone():
            play_on(scene.tables[4], [1, 2, 3], winner)
            adjustments.adjust(scene.sitting, scene.player(winner), winner, "Revoke", **BY)
            both = packing.pack(follower), packing.pack(Follower(event=scene.event, kind="public"))
        text = "".join(gzip.decompress(format.encode(one)).decode() for one in both)
        return re.sub('"written_at":"[^"]*"', "", text)

    assert sent(1) == sent(2)


def test_a_play_off_is_sent_when_the_public_can_see_who_was_level(organiser):
    event = new_event(organiser, 4, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}])
    change(event, visibility="confirmed")
    (table,) = play_results(event, {1: 4, 2: 4, 3: 1, 4: 1})
    finishing.settle_first_place(event, 2, **BY)
    follower, copy = follow_here(event)
    assert copy.first_place is None
    confirming.confirm(table, **BY)
    sending.update(follower)
    assert Event.objects.get(pk=copy.pk).first_place["winner"] == 2


def test_a_hidden_draw_loses_its_order_and_keeps_its_groups(organiser):
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 2, "groups": [None]}]
    event = new_event(organiser, 4, rules=TRICKS_COUNT, stages=stages)
    play_results(event, {1: 1, 2: 3, 3: 2, 4: 4})
    draw(event)
    change(event, visibility="hidden")
    _follower, copy = follow_here(event)
    assert field_of(copy.sittings.last().basis) == {"A": [2, 4], "B": [1, 3]}


def test_changes_cannot_take_the_code_of_another_events_table(organiser):
    event, other = new_event(organiser, 4, rules=SHORT), new_event(organiser, 4, name="Other")
    (table,), (others,) = draw(event), draw(other)
    follower, copy = follow_here(event)
    save(table, 1, [0, 0, 0, 0])
    sent = packing.pack(follower)
    sent.changes.tables[0][1].code = others.code
    assert refusal(CopyLink.objects.get(event=copy), sent) == "archive_inconsistent"


def test_anonymising_reaches_a_copy_and_silence_shows_its_age(client, monkeypatch):
    scene = Scene()
    follower, copy = follow_here(scene.event)
    tables = list(copy.tables.order_by("pk").values_list("pk"))
    CopyLink.objects.update(heard_at=timezone.now() - timedelta(minutes=1))
    receiving.note_silences()
    assert "no contact with the hall" in " ".join(words(client, copy, ""))
    monkeypatch.setattr(sending, "HEARTBEAT", timedelta())
    sending.update(follower)
    assert "no contact with the hall" not in " ".join(words(client, copy, ""))

    privacy.anonymise(scene.player(7), **BY)
    sending.update(follower)
    assert copy.players.get(number=7).name == scene.player(7).name != "Player 7"
    assert list(copy.tables.order_by("pk").values_list("pk")) == tables


def test_a_finished_events_copy_rests_until_there_is_a_correction(client, short_line):
    def calls_after(minutes):
        then, before = timezone.now() - timedelta(minutes=minutes), len(short_line)
        Follower.objects.update(sent_at=then)
        CopyLink.objects.update(heard_at=then)
        receiving.note_silences()
        sending.update(Follower.objects.get())
        return len(short_line) - before

    scene = Scene()
    _follower, copy = follow_here(scene.event)
    assert calls_after(1) == 1
    scene.finished()
    assert [calls_after(minutes) for minutes in (0, 1)] == [1, 1]
    # The result is held, and the ceremony never comes.
    change(scene.event, finished_at=timezone.now() - timedelta(hours=3))
    assert [calls_after(minutes) for minutes in (0, 11, 9)] == [1, 1, 0]
    assert Event.objects.get(pk=copy.pk).silent_since is None
    client.force_login(scene.owner)
    page = client.get(f"/o/{scene.event.slug}/", headers={"Accept-Language": "en"}).text
    assert re.search(r'<p id="follower-\d+" class="muted">.*\s+Last sent', page)
    (follower := Follower.objects.get()).fault = "unreachable"
    assert threads.pause_for(follower) == 60

    adjustments.adjust(scene.sitting, scene.player(2), -3, "Revoke", **BY)
    follower.event.refresh_from_db()
    assert threads.pause_for(follower) == 2
    assert calls_after(0) == 1
    assert copy.adjustments.filter(points=-3).exists()


@pytest.fixture
def recorded():
    """Sendings to a spare from a home that is then gone: whole, two of changes, and an outline."""
    scene = Scene()
    change(scene.event, home_secret="s" * 22)
    follower, sendings = Follower(event=scene.event, kind="spare"), []
    scene.event.followers.create(kind="public", link=links.address_of(NOWHERE, "public", "k"))
    for step in (
        lambda: None,
        lambda: save(scene.tables[0], 2, *GAME[1]),
        lambda: adjustments.adjust(scene.sitting, scene.player(2), -3, "Revoke", **BY),
        lambda: drawing.make_draft(scene.event, force=True, seed=2),
    ):
        step()
        sent = packing.pack(follower)
        follower.advance_to(sent)
        sendings.append((sent, contents(scene.event)))
    Event.objects.all().delete()
    return links.make_link(scene.owner, "spare"), sendings


def test_a_spare_equals_its_home_after_each_sending_also_when_it_comes_twice(recorded):
    link, sendings = recorded
    assert [bool(sent.changes) for sent, _held in sendings] == [False, True, True, False]
    for sent, held in sendings:
        assert not deliver(link, sent).wants_whole
        assert contents(link.event) == held
        deliver(link, sent)
        assert contents(link.event) == held


def test_a_table_that_comes_again_after_a_lost_answer_stays_as_it_is():
    scene = Scene()
    change(scene.event, home_secret="s" * 22)
    follower = Follower(event=scene.event, kind="spare")
    follower.advance_to(whole := packing.pack(follower))
    sendings = [whole]
    for table in (scene.tables[0], scene.tables[1]):
        save(table, 2, *GAME[1])
        sendings.append(packing.pack(follower))
    held = contents(scene.event)
    Event.objects.all().delete()
    link = links.make_link(scene.owner, "spare")
    assert not any(deliver(link, sent).wants_whole for sent in sendings)
    assert contents(link.event) == held


def test_a_spare_takes_nothing_that_is_wrong_or_out_of_turn(recorded, monkeypatch):
    link, ((whole, held), (first, _), (second, _), _last) = recorded
    assert deliver(link, first).wants_whole
    deliver(link, whole)
    assert deliver(link, second).wants_whole
    first.changes.tables[0][1].rounds[0].tricks = (1, 1, 1, 1)
    assert refusal(link, first) == "archive_inconsistent"
    assert refusal(link, b"hello") == refusal(link, format.encode(whole)[:-99]) == "archive_damaged"
    whole.revision -= 1
    assert refusal(link, whole) == "copy_is_ahead"
    whole.identity = "ab"
    assert refusal(link, whole) == "link_in_use"
    whole.release = "9.0"
    assert refusal(link, whole) == "other_release"
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", limits.MB)
    assert refusal(link, gzip.compress(b" " * 2 * limits.MB)) == "too_large"
    assert contents(link.event) == held


def test_only_the_first_organiser_lets_a_new_home_call_out(recorded):
    link, ((whole, _held), (first, _), *_rest) = recorded
    boss = User.objects.create_superuser("boss")
    deliver(link, whole)
    taking_over.take_over(link.event, link.owner, **BY)
    assert link.event.followers.get().paused == "inherited"
    rounds = Round.objects.count()
    assert deliver(link, first).generation > first.generation
    assert Round.objects.count() == rounds
    with pytest.raises(Refused, match="first organiser"):
        sending.resume(link.event, link.owner)
    sending.resume(link.event, boss)
    assert link.event.followers.get().paused == ""


def test_a_copy_can_be_deleted(organiser, data_folder):
    _follower, copy = follow_here(new_event(organiser, 4))
    finishing.delete_event.__wrapped__(copy)
    assert not CopyLink.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_restored_home_says_so_and_stands_down_if_a_spare_took_over(
    organiser, data_folder, client
):
    event = new_event(organiser, 4)
    _follower, spare = follow_here(event, "spare")
    backup = local.back_up(Trigger.ASKED)
    with restoring.checked_copy(backup, "backup") as copy, restoring.replacing_rows(copy):
        pass
    client.force_login(organiser)
    page = client.get(f"/o/{event.slug}/", headers={"Accept-Language": "en"})
    assert "has come out of a backup" in page.text
    change(event, venue="The barn")
    sending.update(Follower.objects.get())
    assert Event.objects.get(pk=spare.pk).venue == ""

    taking_over.take_over(spare, organiser, **BY)
    sending.update(Follower.objects.get())
    assert Event.objects.get(pk=event.pk).copy == "former"


@pytest.mark.django_db(transaction=True)
def test_a_home_may_go_back_to_the_same_backup_again_and_again(organiser, data_folder):
    event = new_event(organiser, 4)
    _follower, copy = follow_here(event)
    backup, first = local.back_up(Trigger.ASKED), User.objects.get(username="first")
    Event.objects.update(generation=2)
    with restoring.checked_copy(backup, "backup") as file, restoring.replacing_rows(file):
        # As on a computer of its own, the copy is not in the backup.
        Event.objects.filter(pk=copy.pk).update(generation=2)
    change(event, venue="The barn")
    sending.resume(event, first)
    sending.update(Follower.objects.get())
    assert list(Event.objects.order_by("pk").values_list("copy", "venue")) == [
        ("", "The barn"),
        ("public", "The barn"),
    ]


def test_a_backup_that_knows_of_no_earlier_restore_does_not_stand_down(organiser):
    event = new_event(organiser, 4)
    _follower, spare = follow_here(event, "spare")
    Event.objects.filter(pk=spare.pk).update(generation=2)
    Follower.objects.update(paused="restored")
    sending.update(Follower.objects.get())
    change(event, venue="The barn")
    sending.resume(event, User.objects.get(username="first"))
    sending.update(Follower.objects.get())
    assert Event.objects.get(pk=spare.pk).venue == "The barn"


def test_a_home_that_gave_way_to_a_backup_does_not_say_that_nothing_is_lacking(organiser, pages):
    event = new_event(organiser, 4)
    _follower, spare = follow_here(event, "spare")
    Event.objects.filter(pk=spare.pk).update(generation=1)
    Follower.objects.update(sent_at=None)
    sending.update(Follower.objects.get())
    page = pages.get(f"/o/{event.slug}/copies/").text
    assert "Another computer has taken over." in page
    assert ("Entered: start number" in page, "Nothing was saved here" in page) == (True, False)
