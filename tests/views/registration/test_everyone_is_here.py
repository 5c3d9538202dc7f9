import pytest

from tests.support.building import BY, new_event, player
from tests.support.registering import entered
from tests.support.replies import refusal, undo_address, words
from tournaments.models import Event
from tournaments.players import editing, entering, withdrawals

PAGE = "/o/selbu-open/check-in/everyone/"


@pytest.fixture
def event(organiser):
    event = new_event(organiser, 5)
    editing.edit(player(event, 1), checked_in=True, **BY)
    withdrawals.set_withdrawn(player(event, 5), True, **BY)
    return event


def test_it_leaves_what_has_happened_at_another_door_and_can_be_undone(pages, event):
    assert 'name="expected" value="2 3 4 "' in pages.get(PAGE).text
    editing.edit(player(event, 3), checked_in=True, **BY)
    entering.add_player(event, "Ola Moe", **BY)
    reply = pages.post(PAGE, {"expected": "2 3 4", "missing": [1, 3, 4]}, follow=True)
    assert entered(event, "checked_in") == [False, True, True, False, False, False]
    assert "1 player is checked in. Not here: Player 1, Player 4 and Ola Moe." in words(reply.text)
    pages.post(undo_address(reply))
    assert entered(event, "checked_in") == [True, False, True, False, False, False]


@pytest.mark.parametrize("decides_who_plays", [False, True])
def test_phones_fetch_for_its_undo_only_if_it_decides_who_plays(pages, event, decides_who_plays):
    Event.objects.update(checked_in_only=decides_who_plays)
    reply = pages.post(PAGE, {"expected": "2 3 4"}, follow=True)
    structure = Event.objects.get().structure_revision
    pages.post(undo_address(reply))
    assert entered(event, "checked_in") == [True, False, False, False, False]
    assert (Event.objects.get().structure_revision > structure) is decides_who_plays


def test_the_api_takes_the_start_numbers_of_those_who_are_missing(api, event):
    address = "/api/v1/events/selbu-open/check-in/"
    assert refusal(api.post(address, {"missing": [9]})) == (400, "invalid")
    assert api.post(address, {"missing": [1, 2]}).json()["changed"] == [1, 3, 4]
    assert entered(event, "checked_in") == [False, False, True, True, False]
