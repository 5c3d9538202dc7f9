from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.building import ORGANISER, change, draw, new_event, play
from tests.support.registering import entered, open_form, sign_up, states
from tournaments.common.exceptions import Conflict, Refused
from tournaments.events.finishing import finish
from tournaments.events.undo import undo
from tournaments.models import Attempt
from tournaments.models.tables import new_key
from tournaments.players import privacy, sign_ups, waiting_list
from tournaments.players.editing import edit, replace
from tournaments.players.entering import add_player
from tournaments.players.removing import remove
from tournaments.players.waiting_list import is_open
from tournaments.qualifiers.selection import Terms
from tournaments.qualifiers.sources import Candidate, Source
from tournaments.qualifiers.taking import take
from tournaments.standings.ranking import standings


@pytest.fixture
def event(organiser):
    """One player entered by hand, and room for two more."""
    event = new_event(organiser, 1)
    open_form(event, cap=3)
    return event


@pytest.fixture
def rows(event):
    return [sign_up(event, name, contact="555") for name in ("Ada", "Bo", "Cato", "Dina")]


def test_the_cap_counts_every_player(event, rows):
    assert [row.state for row in rows] == ["entered", "entered", "waiting", "waiting"]


def test_a_cancellation_moves_the_longest_waiter_up_once(event, rows):
    sign_ups.cancel(rows[0])
    sign_ups.cancel(rows[0])
    assert entered(event) == ["Player 1", "Bo", "Cato"]
    assert (rows[0].state, rows[0].contact) == ("cancelled", "")
    assert sign_up(event, "Ada").state == "waiting"


def test_one_who_leaves_the_waiting_list_is_passed_over(event, rows):
    sign_ups.cancel(rows[2])
    open_form(event, cap=4)
    assert entered(event) == ["Player 1", "Ada", "Bo", "Dina"]


def test_a_payment_is_not_forgotten_on_cancelling(event, rows):
    edit(rows[0].player, paid=True, by=ORGANISER)
    sign_ups.cancel(rows[0])
    assert entered(event, "name", "withdrawn")[1:] == [
        ("Ada", True),
        ("Bo", False),
        ("Cato", False),
    ]


def test_the_organiser_can_let_someone_past_the_cap(event, rows):
    waiting_list.admit(rows[3], by=ORGANISER)
    waiting_list.admit(rows[3], by=ORGANISER)
    assert entered(event) == ["Player 1", "Ada", "Bo", "Dina"]


def test_a_waiter_who_was_entered_by_hand_is_not_entered_twice(event, rows):
    add_player(event, "cato", by=ORGANISER)
    open_form(event, cap=5)
    assert entered(event) == ["Player 1", "Ada", "Bo", "cato", "Dina"]
    assert set(states(event).values()) == {"entered"}


def test_removing_junk_moves_others_up_and_undo_puts_it_all_back(event, rows):
    before = entered(event, "number", "name"), states(event)
    step = remove(event, sign_ups=[rows[0].pk, rows[2].pk], by=ORGANISER)
    assert states(event) == {"Bo": "entered", "Dina": "entered"}
    undo(event, step.pk, by=ORGANISER)
    assert (entered(event, "number", "name"), states(event)) == before
    assert event.sign_ups.get(key=rows[0].key).contact == "555"


@pytest.mark.parametrize("name", ["ADA", "cato"])
def test_nobody_signs_up_twice(event, rows, name):
    with pytest.raises(Refused, match="already signed up"):
        sign_up(event, name)


def test_the_form_closes_at_its_time(event):
    open_form(event, closes_at=timezone.now() + timedelta(hours=1))
    assert is_open(event)
    open_form(event, closes_at=timezone.now() - timedelta(seconds=1))
    with pytest.raises(Conflict, match="closed"):
        sign_up(event, "Ada")


def test_the_first_draw_closes_the_form_and_keeps_the_seated(event, rows):
    draw(event)
    assert not is_open(event)
    with pytest.raises(Conflict, match="Tell the organiser"):
        sign_ups.cancel(rows[0])


def test_signing_up_is_not_checking_in(event):
    event.checked_in_only = True
    event.save()
    assert not sign_up(event, "Ada").player.checked_in


def test_one_address_gets_twenty_sign_ups_an_hour(event):
    for number in range(20):
        sign_up(event, f"Junk {number}")
    with pytest.raises(Refused, match="Too many"):
        sign_up(event, "Ada")
    assert sign_up(event, "Bo", address="192.0.2.2").state == "waiting"
    Attempt.objects.update(expires_at=timezone.now())
    assert sign_up(event, "Ada").state == "waiting"


def test_anonymising_takes_the_same_person_off_the_waiting_list(event, rows):
    namesake = sign_up(event, "Cato", "Tydal")
    privacy.anonymise(add_player(event, "Cato", by=ORGANISER), by=ORGANISER)
    assert list(event.sign_ups.filter(name="Cato")) == [namesake]


def test_a_withdrawal_frees_a_place(event, rows):
    edit(event.players.first(), withdrawn=True, by=ORGANISER)
    assert [states(event)[name] for name in ("Cato", "Dina")] == ["entered", "waiting"]


def test_one_who_paid_and_cancelled_signs_up_again_and_has_still_paid(event):
    first = sign_up(event, "Ada")
    edit(first.player, paid=True, by=ORGANISER)
    sign_ups.cancel(first)
    second = sign_up(event, "ada")
    assert entered(event, "number", "paid", "withdrawn")[1:] == [(2, True, False)]
    assert (second.state, event.sign_ups.get(pk=first.pk).state) == ("entered", "cancelled")
    sign_ups.cancel(first)
    assert entered(event, "withdrawn") == [False, False]


def test_one_who_paid_and_cancelled_waits_last_when_the_place_is_taken(event, rows):
    edit(rows[0].player, paid=True, by=ORGANISER)
    sign_ups.cancel(rows[0])
    again = sign_up(event, "Ada")
    assert [row.name for row in waiting_list.waiting(event)] == ["Dina", "Ada"]
    waiting_list.admit(again, by=ORGANISER)
    assert entered(event, "name", "paid", "withdrawn")[1] == ("Ada", True, False)


@pytest.mark.parametrize("how", ["withdrawn", "disqualified"])
def test_one_whom_the_organiser_took_out_cannot_sign_back_in(event, how):
    edit(sign_up(event, "Ada").player, **{how: True}, by=ORGANISER)
    with pytest.raises(Refused, match="out of the event"):
        sign_up(event, "Ada")


@pytest.mark.parametrize(
    ("club", "state"), [("selbu", "entered"), ("", "entered"), ("Tydal", "waiting")]
)
def test_a_waiter_who_is_added_at_the_door_stops_waiting(event, rows, club, state):
    sign_up(event, "Eva Moe", "Selbu")
    add_player(event, "eva moe", club, by=ORGANISER)
    assert states(event)["Eva Moe"] == state


def test_a_name_without_a_club_takes_neither_of_two_waiters(event, rows):
    for club in ("Selbu", "Tydal"):
        sign_up(event, "Eva Moe", club)
    add_player(event, "Eva Moe", by=ORGANISER)
    assert waiting_list.waiting(event).count() == 4


def test_a_waiter_who_is_handed_a_place_stops_waiting_until_it_is_undone(event, rows):
    before = states(event)
    step = replace(rows[0].player, "Dina", by=ORGANISER)
    assert states(event) == {"Bo": "entered", "Cato": "waiting", "Dina": "entered"}
    undo(event, step.pk, by=ORGANISER)
    assert states(event) == before


def test_one_who_has_cancelled_is_not_let_in(event, rows):
    sign_ups.cancel(rows[2])
    with pytest.raises(Conflict, match="Cato has cancelled"):
        waiting_list.admit(rows[2], by=ORGANISER)


def test_one_whom_the_organiser_entered_is_promised_no_private_link(organiser):
    event = new_event(organiser, 1)
    open_form(event)
    with pytest.raises(Refused, match="If that is you, you have a place"):
        sign_up(event, "player  1")


def test_one_who_signs_up_again_has_the_classes_ticked_last(event):
    def as_a(category):
        return sign_ups.sign_up(event, "Ada", category=category, key=new_key(), address="")

    first = as_a("Junior")
    edit(first.player, paid=True, by=ORGANISER)
    sign_ups.cancel(first)
    assert as_a("Veteran").player.category == "Veteran"


def test_a_qualifier_who_cancels_stays_as_withdrawn_and_is_not_taken_again(event):
    source = Source("Selbu", [Candidate(1, 1, "Ada", "", "")], unranked=0)
    own = sign_up(event, "Ada")
    take(event, source, Terms(count=1), by=ORGANISER)
    sign_ups.cancel(own)
    take(event, source, Terms(count=1), by=ORGANISER)
    assert entered(event, "name", "withdrawn")[1:] == [("Ada", True)]


@pytest.fixture
def absent(organiser):
    """The sign-up of one who did not come to an event that is now finished."""
    event = new_event(organiser, 3, stages=[{"sitting_count": 1}])
    open_form(event)
    row = sign_up(event, "Ada")
    for number in (1, 2, 3):
        edit(event.players.get(number=number), checked_in=True, by=ORGANISER)
    change(event, checked_in_only=True)
    play(*draw(event))
    finish(event, by=ORGANISER)
    return row


def test_nobody_cancels_in_a_finished_event(absent, visitor):
    link = f"/e/{absent.event.slug}/sign-up/{absent.key}/"
    for page in (visitor.get(link).text, visitor.post(link).text):
        assert "The event is finished." in page
        assert "I cannot come" not in page
    assert absent.event.players.count() == 4


def test_a_removal_from_a_finished_event_can_be_undone(absent):
    event = absent.event
    before = standings(event).result
    assert undo(event, remove(event, [4], by=ORGANISER).pk, by=ORGANISER) == []
    assert standings(event).result == before
    assert event.sign_ups.get().player == event.players.get(number=4)
    with pytest.raises(Conflict, match="is finished"):
        add_player(event, "Bo", by=ORGANISER)
