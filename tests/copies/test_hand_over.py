"""From the server to the hall and back, with all that can go wrong on the way."""

import gzip
import json
import re

import pytest
from django.db import transaction

from tests.guards.scene import CONTACT, NOTE, Scene
from tests.support.building import BY, change, draw, new_event, play, player
from tests.support.copies import NOWHERE
from tests.support.hand_over import first, hand_back, lock, on_a_laptop, send
from tests.support.registering import entered, open_form, sign_up, states
from tournaments.archiving.export import export_event
from tournaments.common.exceptions import Refused
from tournaments.copies import borrowing, leftovers, lending, sending, taking_over
from tournaments.events import finishing
from tournaments.live.table_feed import TableFeed
from tournaments.models import Event, Loan, Player, Round
from tournaments.players import editing, entering, privacy, withdrawals
from tournaments.sheets import adjustments

pytestmark = pytest.mark.usefixtures("wire")


@pytest.fixture
def event(organiser):
    """Four players, of whom Åse signed up, and Ola who waits."""
    made = new_event(organiser, 3)
    open_form(made, cap=4)
    sign_up(made, "Åse Lien", contact=CONTACT)
    sign_up(made, "Ola Moe", contact="ola@example.org")
    editing.edit(player(made, 4), note=NOTE, paid=True, **BY)
    return made


def refusal(service, *arguments, **options):
    with pytest.raises(Refused) as raised:
        service(*arguments, **options)
    return raised.value.code


def rounds(event):
    return Round.objects.filter(table__event=event).count()


def copy_of(event):
    return Event.objects.get(pk=event.pk).copy


def archive(event):
    return json.loads(export_event(event))


def test_it_comes_back_whole_to_its_address_and_members(wire):
    scene = Scene()
    event = scene.event
    members = list(event.members.values())
    laptop = on_a_laptop(lock(event))
    sent = "".join(gzip.decompress(body).decode() for body in wire.bodies)
    assert [word for word in (CONTACT, NOTE, laptop.home_secret) if word in sent] == []
    play(laptop.tables.filter(finished=False, on_paper=False).last())
    assert hand_back(laptop, unfinished=True).slug == scene["slug"]

    here, there = archive(event), archive(laptop)
    assert here["history"][:-1] == there["history"]
    for part in ("players", "stages", "results", "draft", "protests", "reserves", "adjustments"):
        assert here.get(part) == there.get(part), part
    assert CONTACT in str(here["sign_ups"])
    assert rounds(event) == rounds(laptop)
    assert (copy_of(event), copy_of(laptop)) == ("", "back")
    assert list(event.members.values()) == members
    assert {bytes(loan.kept) for loan in event.loans.all()} == {b""}


def test_the_file_can_be_had_again_and_no_other_holds_its_secrets(event, api):
    plain = api.get(f"/api/v1/events/{event.slug}/archive/").json()
    assert ("ticket" in plain, copy_of(event)) == (False, "")
    file = lock(event)
    laptop = on_a_laptop(file)
    assert lock(event) == file
    loan = Loan.objects.get()
    for one in (event, laptop):
        written = export_event(one) + export_event(one, public=True)
        assert loan.key.encode() not in written
        assert loan.secret.encode() not in written


def test_sign_up_is_closed_while_it_is_locked(event, visitor, pages):
    own = f"/e/{event.slug}/sign-up/{event.sign_ups.first().key}/"
    file = lock(event)
    assert refusal(sign_up, event, "Siv") == "read_only_copy"
    assert "Sign-up is closed" in visitor.get(f"/e/{event.slug}/sign-up/").text
    assert "Cancel my sign-up" not in visitor.get(own).text
    on_a_laptop(file)
    assert "until it is back" in visitor.get(own).text
    assert "Revoke" not in pages.get("/copies/").text


def test_nothing_is_sent_until_the_first_organiser_agrees(event, wire, stranger):
    laptop = on_a_laptop(lock(event), agreed=False)
    send(laptop)
    assert refusal(sending.resume, laptop, stranger) == "permission_denied"
    assert refusal(borrowing.hand_back, laptop, stranger, unfinished=True) == "permission_denied"
    assert wire.bodies == []


@pytest.mark.parametrize(
    "link", ["http://example.org/api/v1/follow/origin/a/", f"{NOWHERE}/api/v1/follow/spare/a/", "x"]
)
def test_a_file_with_another_kind_of_link_is_refused(event, link):
    file = json.loads(lock(event))
    file["ticket"] = {"link": link, "secret": "s" * 22}
    assert refusal(borrowing.load, json.dumps(file).encode(), first()) == "archive_damaged"
    assert Event.objects.count() == 1


def test_it_is_not_locked_where_it_could_not_come_back_or_has_a_copy(event):
    take = lending.download_for_the_hall
    assert refusal(take, event, "http://example.org", **BY) == "https_required"
    event.followers.create(link=f"{NOWHERE}/api/v1/follow/spare/a/", kind="spare")
    assert refusal(take, event, NOWHERE, **BY) == "has_followers"
    assert refusal(lending.unlock, event, **BY) == "not_locked"
    assert copy_of(event) == ""


def test_the_file_is_loaded_once_on_a_site_and_never_on_its_server(event):
    file = lock(event)
    assert refusal(borrowing.load, file, first()) == "event_is_here"
    on_a_laptop(file)
    lending.unlock(event, **BY)
    assert refusal(borrowing.load, file, first()) == "event_is_here"
    assert Event.objects.count() == 2


def test_a_second_laptop_is_noticed_at_both_ends_and_can_be_chosen(event, pages):
    file = lock(event)
    at_home, in_the_hall = on_a_laptop(file), on_a_laptop(file)
    play(draw(at_home)[0], 3)
    play(draw(in_the_hall)[0], 1)
    send(at_home)
    assert "loaded on another computer" in send(in_the_hall).fault_detail
    assert refusal(hand_back, in_the_hall, unfinished=True) == "follower_refused"
    assert (rounds(event), copy_of(in_the_hall)) == (3, "")
    assert "loaded on two computers" in pages.get(f"/o/{event.slug}/").text

    lending.follow_the_rival(event)
    assert (send(in_the_hall).fault, rounds(event)) == ("", 1)
    assert "loaded on another computer" in send(at_home).fault_detail
    hand_back(in_the_hall, unfinished=True)
    send(at_home)
    assert (copy_of(at_home), rounds(at_home), rounds(event)) == ("recall", 3, 1)


def test_an_old_page_does_not_change_back_to_the_first_laptop(event, pages):
    file = lock(event)
    at_home, in_the_hall = on_a_laptop(file), on_a_laptop(file)
    page = pages.get(f"/o/{event.slug}/").text
    assert "give way to what the other computer has" in page
    form = {"rival": re.search(r'name="rival" value="(\w+)"', page)[1]}
    for _press in range(2):
        pages.post(f"/o/{event.slug}/copies/follow-the-other/", form)
        assert (send(at_home).fault, send(in_the_hall).fault) == ("refused", "")


@pytest.mark.parametrize("heard", [False, True])
def test_unlocking_before_play_gives_back_all_that_was_locked(heard):
    event = Scene().event
    before = archive(event)
    file = lock(event)
    if heard:
        Event.objects.filter(pk=on_a_laptop(file).pk).delete()
    lending.unlock(event, **BY)
    after = archive(event)
    assert after["history"][:-2] == before["history"]
    for one in (before, after):
        del one["written_at"], one["history"], one["event"]["revision"]
        for table in (table for sitting in one["sittings"] for table in sitting["tables"]):
            del table["revision"]
    assert after == before


def test_unlocking_keeps_the_days_scores_and_a_late_laptop_only_adds(event):
    laptop = on_a_laptop(lock(event))
    editing.edit(player(laptop, 4), name="Aase Lien", **BY)
    entering.enter(laptop, [Player(name="Walk In", number=0)], **BY)
    (table,) = draw(laptop)
    play(table, 2)
    send(laptop)
    play(table, 4)
    lending.unlock(event, **BY)
    assert rounds(event) == 2
    assert entered(event, "name", "note", "paid")[3:] == [
        ("Aase Lien", NOTE, True),
        ("Walk In", "", False),
    ]
    assert list(event.sign_ups.values_list("contact", "player__number")) == [
        (CONTACT, 4),
        ("ola@example.org", None),
    ]

    assert refusal(hand_back, laptop, unfinished=True) == "read_only_copy"
    assert (copy_of(laptop), rounds(laptop), rounds(event)) == ("recall", 4, 2)
    assert list(leftovers.leftovers(laptop).tables) == [table]
    assert (leftovers.send_on(laptop, **BY).rounds, rounds(event)) == (2, 4)


@pytest.mark.parametrize("after_the_last_sending", ["hidden", "live"])
def test_unlocking_opens_the_sheets_whose_scores_were_hidden(event, after_the_last_sending):
    change(event, visibility="hidden")
    laptop = on_a_laptop(lock(event))
    play(draw(laptop)[0])
    send(laptop)
    change(laptop, visibility=after_the_last_sending)
    lending.unlock(event, **BY)
    assert (event.tables.get().finished, rounds(event)) == (False, 0)
    send(laptop)
    assert leftovers.send_on(laptop, **BY).rounds == rounds(laptop) == rounds(event)


def test_one_whose_number_passed_to_another_keeps_sign_up_and_note(event):
    laptop = on_a_laptop(lock(event))
    editing.edit(player(laptop, 4), name="Tor Vik", **BY)
    send(laptop)
    lending.unlock(event, **BY)
    assert entered(event, "name", "note", "withdrawn")[3:] == [
        ("Tor Vik", "", False),
        ("Åse Lien", NOTE, True),
    ]
    assert event.sign_ups.get(contact=CONTACT).player.name == "Åse Lien"


def test_anonymising_in_the_hall_reaches_what_the_server_keeps(event):
    laptop = on_a_laptop(lock(event))
    play(draw(laptop)[0], 1)
    privacy.anonymise(player(laptop, 4), **BY)
    send(laptop)
    assert rounds(event) == 1
    file = lock(event).decode()
    assert [word for word in ("Åse", CONTACT, NOTE) if word in file] == []
    lending.unlock(event, **BY)
    assert "Åse" not in export_event(event).decode()
    assert states(event) == {"Ola Moe": "waiting"}


def take_over(spare, laptop):
    # As a spare holds it: the link with its claim, among the home's other links.
    spare.followers.all().delete()
    inherited = [laptop.followers.get().link]
    first().copy_links.create(key="S", kind="spare", event=spare, others=inherited)
    Event.objects.filter(pk=spare.pk).update(copy="spare")
    taking_over.take_over(spare, first(), **BY)


def test_rounds_that_reached_the_server_and_not_the_spare_can_be_sent_on(event):
    draw(event)
    file = lock(event)
    laptop, spare = on_a_laptop(file), on_a_laptop(file, agreed=False)
    play(laptop.tables.get(), 2)
    send(laptop)
    take_over(spare, laptop)
    hand_back(spare, unfinished=True)
    send(laptop)
    assert (copy_of(laptop), rounds(event)) == ("recall", 0)
    assert (leftovers.send_on(laptop, **BY).rounds, rounds(event)) == (2, 2)


def test_a_spare_that_took_over_hands_back_and_the_old_laptop_cannot(event):
    file = lock(event)
    laptop, spare = on_a_laptop(file), on_a_laptop(file, agreed=False)
    take_over(spare, laptop)
    play(draw(spare)[0], 2)
    assert send(spare).fault == ""
    assert refusal(hand_back, laptop, unfinished=True) == "read_only_copy"
    hand_back(spare, unfinished=True)
    assert [copy_of(one) for one in (event, laptop, spare)] == ["", "former", "back"]
    assert rounds(event) == 2


def test_handing_back_asks_before_the_end_and_changes_nothing_with_the_line_down(event, wire):
    laptop = on_a_laptop(lock(event))
    assert refusal(hand_back, laptop) == "event_unfinished"
    wire.faults = ["down"]
    assert refusal(hand_back, laptop, unfinished=True) == "follower_unreachable"
    assert (copy_of(event), copy_of(laptop)) == ("public", "")
    assert refusal(hand_back, new_event(first()), unfinished=True) == "not_borrowed"


@pytest.mark.parametrize(("fault", "on_the_server"), [("down", "public"), ("reply lost", "")])
def test_without_an_answer_the_laptop_waits_and_may_try_again(event, wire, fault, on_the_server):
    laptop = on_a_laptop(lock(event))
    wire.faults = [None, fault]
    assert refusal(hand_back, laptop, unfinished=True) == "follower_unreachable"
    assert (copy_of(event), copy_of(laptop)) == (on_the_server, "return")
    assert refusal(draw, laptop) == "read_only_copy"
    hand_back(laptop)
    change(event, venue="Since then")
    hand_back(laptop)
    assert (copy_of(laptop), Event.objects.get(pk=event.pk).venue) == ("back", "Since then")
    assert event.changes.filter(action="handed_back").count() == 1


@pytest.mark.parametrize(("fault", "after"), [("down", ""), ("reply lost", "recall")])
def test_a_laptop_that_keeps_it_learns_whether_the_server_had_it(event, wire, fault, after):
    laptop = on_a_laptop(lock(event))
    wire.faults = [None, fault]
    refusal(hand_back, laptop, unfinished=True)
    borrowing.keep_here(laptop)
    draw(laptop)
    send(laptop)
    assert (copy_of(laptop), event.sittings.exists()) == (after, not after)


def test_an_earlier_file_cannot_write_when_the_event_is_taken_again(event):
    old = on_a_laptop(lock(event))
    lending.unlock(event, **BY)
    new = on_a_laptop(lock(event))
    play(draw(old)[0], 1)
    send(old)
    assert (copy_of(old), copy_of(new), rounds(event)) == ("recall", "", 0)
    assert refusal(leftovers.send_on, old, **BY) == "follower_refused"


def test_deleting_a_locked_event_is_warned_of_and_leaves_the_hall_playing(event, pages):
    laptop = on_a_laptop(lock(event))
    assert "can no longer send it here" in pages.get(f"/o/{event.slug}/delete/").text
    finishing.delete_event(event)
    assert (send(laptop).fault, Loan.objects.count()) == ("revoked", 0)
    assert refusal(hand_back, laptop, unfinished=True) == "follower_revoked"
    assert draw(laptop)


def test_the_laptops_pages_say_where_the_event_is(event, wire, client):
    laptop = on_a_laptop(lock(event))
    client.force_login(first())

    def page(address=""):
        return client.get(f"/o/{laptop.slug}/{address}", headers={"Accept-Language": "nb"}).text

    play(draw(laptop)[0], 1)
    assert "Turneringen er ikke avsluttet" in page("copies/")
    wire.faults = [None, "down"]
    client.post(f"/o/{laptop.slug}/copies/hand-back/", {"unfinished": "1"})
    assert "Serveren har ikke svart" in page()
    client.post(f"/o/{laptop.slug}/copies/keep-here/")
    assert "ikke levert tilbake" in page("delete/")
    lending.unlock(event, **BY)
    send(laptop)
    assert "Serveren kjører turneringen igjen" in page()
    assert "ikke levert tilbake" not in page("delete/")
    assert "kan ha endringer som den nye hovedmaskinen mangler" in page("delete/")
    assert f"/o/{laptop.slug}/copies/send-on/" in page("copies/")


@pytest.mark.parametrize("paused", ["", "restored"])
def test_handing_back_after_a_restore_says_what_it_removes(event, client, paused):
    laptop = on_a_laptop(lock(event))
    laptop.followers.update(paused=paused)
    client.force_login(first())
    page = client.get(f"/o/{laptop.slug}/copies/", headers={"Accept-Language": "nb"}).text
    assert ("fjernes når du leverer tilbake" in page) == bool(paused)


def test_it_is_handed_back_once_more_to_a_server_that_went_back_to_a_backup(event, client):
    laptop = on_a_laptop(lock(event))
    play(draw(laptop)[0], 2)
    backup = transaction.savepoint()
    hand_back(laptop, unfinished=True)
    transaction.savepoint_rollback(backup)
    Event.objects.filter(pk=laptop.pk).update(copy=Event.Copy.RETURNED)
    client.force_login(first())
    address = f"/o/{laptop.slug}/copies/hand-back/"
    assert address in client.get(f"/o/{laptop.slug}/").text
    client.post(address)
    assert (copy_of(event), copy_of(laptop), rounds(event)) == ("", "back", 2)
    play(event.tables.get(), 3)
    played = rounds(event)
    client.post(address)
    assert rounds(event) == played > 2


def test_open_pages_hear_that_the_server_has_answered(event, wire):
    laptop = on_a_laptop(lock(event))
    wire.faults = [None, "reply lost"]
    refusal(hand_back, laptop, unfinished=True)
    waiting = Event.objects.get(pk=laptop.pk)
    for _ in range(2):
        hand_back(laptop)
        assert laptop.copy == Event.Copy.RETURNED
        assert laptop.structure_revision > waiting.structure_revision


def test_two_who_hand_back_at_once_both_hear_that_the_server_has_it(event, monkeypatch):
    laptop, check = on_a_laptop(lock(event)), lending.applying.check_whole

    def overtaken(*arguments):
        monkeypatch.setattr(lending.applying, "check_whole", check)
        hand_back(Event.objects.get(pk=laptop.pk), unfinished=True)
        return check(*arguments)

    monkeypatch.setattr(lending.applying, "check_whole", overtaken)
    hand_back(laptop, unfinished=True)
    event.refresh_from_db()
    assert (event.copy, laptop.copy) == ("", Event.Copy.RETURNED)


def test_an_old_page_does_not_lock_the_event_by_downloading_again(event, client):
    client.force_login(event.members.get().user)
    laptop = on_a_laptop(lock(event))
    address = f"/o/{event.slug}/copies/take-to-hall/"
    assert 'name="again"' in client.get(address).text
    assert "Content-Disposition" in client.post(address, {"again": "1"}, secure=True)
    hand_back(laptop, unfinished=True)
    page = client.post(address, {"again": "1"}, secure=True, follow=True)
    assert "Turneringen er ikke låst." in page.text
    assert not Loan.of(event)


@pytest.mark.parametrize("since", ["locked anew", "a laptop has sent"])
def test_an_old_page_does_not_unlock_what_it_did_not_show(event, pages, since):
    address = f"/o/{event.slug}/copies/unlock/"

    def form():
        return {"loan": re.search(r'name="loan" value="(.+?)"', pages.get(address).text)[1]}

    file = lock(event)
    old = form()
    if since == "locked anew":
        lending.unlock(event, **BY)
        lock(event)
    else:
        on_a_laptop(file)
    assert "The event is still locked." in pages.post(address, old, follow=True).text
    assert copy_of(event) == Event.Copy.PUBLIC
    pages.post(address, form())
    assert copy_of(event) == ""


def test_an_idle_phone_hears_of_a_lock_and_of_a_hand_back(event):
    def layout(feed, one):
        feed.update(Event.objects.get(pk=one.pk))
        return feed.own(one.tables.get().pk)["layout"]

    draw(event)
    here, there = TableFeed(), TableFeed()
    before = layout(here, event)
    file = lock(event)
    assert layout(here, event) > before

    laptop = on_a_laptop(file)
    before = layout(there, laptop)
    hand_back(laptop, unfinished=True)
    assert layout(there, laptop) > before


def test_a_card_from_before_the_lock_is_told_that_the_event_may_have_moved(event, visitor):
    draw(event)
    address = f"/t/{event.tables.get().key}/"
    send(on_a_laptop(lock(event)))
    page = visitor.get(address)
    assert page.status_code == 404
    assert "the event may be run on another computer" in page.text


def test_moving_and_deleting_say_what_they_mean_for_a_lent_event(event, pages):
    def page(one, name):
        return pages.get(f"/o/{one.slug}/{name}/").text

    laptop = on_a_laptop(lock(event))
    pages.force_login(first())
    assert "cannot hand the event back" in page(laptop, "archive")
    assert "Everything goes" in page(laptop, "delete")
    hand_back(laptop, unfinished=True)
    assert "cannot hand the event back" not in page(laptop, "archive")
    assert "Other computers keep what they have" in page(laptop, "delete")


def test_a_sheet_tells_its_phone_when_the_event_is_run_elsewhere(event, visitor):
    def elsewhere(one):
        return visitor.get(f"/api/v1/sheets/{one.tables.get().key}/").json()["run_elsewhere"]

    draw(event)
    assert not elsewhere(event)
    laptop = on_a_laptop(lock(event))
    assert (elsewhere(event), elsewhere(laptop)) == (True, False)
    hand_back(laptop, unfinished=True)
    assert (elsewhere(event), elsewhere(laptop)) == (False, True)

    laptop = on_a_laptop(lock(event))
    lending.unlock(event, **BY)
    send(laptop)
    assert (elsewhere(event), elsewhere(laptop)) == (False, True)

    # Its phones wait, and move by themselves.
    Event.objects.filter(pk=laptop.pk).update(copy=Event.Copy.FORMER_HOME)
    assert not elsewhere(laptop)


@pytest.mark.parametrize(("visibility", "added"), [("live", 0), ("hidden", 2)])
def test_the_first_laptop_brings_back_nothing_that_a_lost_spare_took_back(event, visibility, added):
    change(event, visibility=visibility)
    draw(event)
    file = lock(event)
    laptop, spare = on_a_laptop(file), on_a_laptop(file, agreed=False)
    play(laptop.tables.get(), 2)
    adjustments.adjust(laptop.sittings.get(), player(laptop, 1), -5, "Revoke", **BY)
    withdrawals.set_disqualified(player(laptop, 2), True, reason="Signals", **BY)
    entering.enter(laptop, [Player(number=0, name="Siv Ny")], **BY)
    # The spare stands for one where all this was taken back.
    take_over(spare, laptop)
    send(spare)
    lending.unlock(event, **BY)
    send(laptop)
    taken = leftovers.send_on(laptop, **BY)
    assert (rounds(event), event.adjustments.count()) == (added, 0)
    assert not player(event, 2).disqualified
    assert not event.players.filter(name="Siv Ny").exists()
    listed = {"adjustment", "disqualified", "entry"} | (set() if added else {"round"})
    assert {one.what for one in taken.left_out if one.why == "changed"} == listed
