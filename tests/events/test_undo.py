"""An undo restores what was, or says what it could not restore."""

import pytest

from tests.support.building import BY, SHORT, new_event, play, player
from tests.support.incidents import INCIDENTS, report, undo_addresses
from tests.support.registering import open_form, sign_up
from tournaments.core.cache import Version
from tournaments.draws import drawing, inputs, reseating
from tournaments.events import undo as undoing
from tournaments.players import editing, removing, withdrawals
from tournaments.printing.printed_cards import note_printed
from tournaments.sheets import corrections, hosting

PLAYER = "/api/v1/events/selbu-open/players/{}/"


def published_ahead(organiser, count):
    event = new_event(organiser, count, rules=SHORT)
    drawing.draw_stage(event.stages.get(), seed=1, **BY)
    return event


@pytest.fixture
def event(organiser):
    return published_ahead(organiser, 13)


def cards(event):
    """All that the tables' printed cards rest on."""
    tables = event.tables.order_by("sitting", "number")
    return (
        inputs.seatings(list(event.sittings.all())),
        list(tables.values_list("key", "first_dealer", "reprint", "sitting__by_hand")),
    )


def undo(pages, reply):
    return pages.post(undo_addresses(reply)[0], follow=True).text


@pytest.mark.parametrize(
    ("incident", "values"),
    [
        ("withdraw", {"player": 3}),
        ("disqualify", {"player": 3, "reason": "Marked cards"}),
        ("enter", {"name": "Liv Moe"}),
        ("move", {"player": 3, "table": "none"}),
        ("swap", {"one": 3, "other": 4}),
    ],
)
@pytest.mark.parametrize("button", [0, -1], ids=["at once", "in force"])
def test_an_undo_gives_back_the_seating_and_its_cards(pages, event, incident, values, button):
    for table in event.tables.filter(seats__player__number=3):
        hosting.name_first_dealer(table, 2, **BY)
    corrections.replace_key(event.tables.get(sitting__number=2, number=1), **BY)
    before = cards(event)
    reply = report(pages, incident, **values)
    assert cards(event) != before
    assert len(undo_addresses(reply)) == 2

    assert "That has been undone." in pages.post(undo_addresses(reply)[button], follow=True).text
    assert cards(event) == before
    assert "In force" not in pages.get(INCIDENTS).text
    for address in undo_addresses(reply):
        again = pages.post(address, follow=True)
        assert (again.status_code, "That has been undone." in again.text) == (200, False)
        assert cards(event) == before


@pytest.mark.parametrize("back", [(3, 7), (7, 3)])
def test_players_who_are_taken_back_by_the_api_get_their_opponents_back(api, event, back):
    before = cards(event)
    for number in (3, 7):
        api.patch(PLAYER.format(number), {"withdrawn": True})
    for number in back:
        api.patch(PLAYER.format(number), {"withdrawn": False})
    assert cards(event) == before


def test_cards_printed_meanwhile_must_be_printed_again(pages, event):
    seating = cards(event)[0]
    reply = report(pages, "withdraw", player=3)
    event.refresh_from_db()
    note_printed(event, event.tables.all(), "http://hall.test", seen=Version.of(event), **BY)

    assert "Sitting 2 has changed meanwhile. Print its marked cards again." in undo(pages, reply)
    assert cards(event)[0] == seating
    assert all(event.tables.filter(seats__player__number=3).values_list("reprint", flat=True)[1:])


def test_a_table_that_was_dropped_comes_back_with_a_new_card(pages, organiser):
    event = published_ahead(organiser, 6)
    seating = cards(event)[0]
    assert "Not all of it could be undone." in undo(pages, report(pages, "withdraw", player=3))
    assert cards(event)[0] == seating
    assert [mark for _key, _dealer, mark, _hand in cards(event)[1]] == [False, False] + [
        False,
        True,
    ] * 2


def test_a_move_by_hand_meanwhile_is_not_thrown_away(event):
    withdrawals.set_withdrawn(player(event, 3), True, **BY)
    last = event.sittings.last()
    one, other = (table[0] for table in inputs.seatings([last])[0][:2])
    reseating.swap(last, player(event, one), player(event, other), **BY)
    withdrawals.set_withdrawn(player(event, 3), False, **BY)
    tables = inputs.seatings([last])[0]
    assert (other in tables[0], one in tables[1]) == (True, True)


def test_a_return_after_the_next_sitting_has_begun_says_where_there_is_no_seat(pages, event):
    reply = report(pages, "withdraw", player=3)
    for table in event.tables.filter(sitting__number__lte=2):
        play(table, None if table.sitting.number == 1 else 1)
    assert "Player 3 has no seat in sitting 2" in undo(pages, reply)


def test_a_return_after_someone_has_moved_up_says_that_the_event_is_overfull(pages, organiser):
    open_form(event := new_event(organiser, 2), cap=2)
    sign_up(event, "Liv Moe")
    assert "more than 2 players" in undo(pages, report(pages, "withdraw", player=1))


@pytest.mark.parametrize("button", [0, -1], ids=["at once", "in force"])
def test_the_empty_chair_of_one_who_has_withdrawn_is_given_back(pages, event, button):
    withdrawals.set_withdrawn(player(event, 3), True, **BY)
    before = cards(event)
    reply = report(pages, "move", player=3, table="none")
    undos = [one for one in undo_addresses(reply) if "withdrawal" not in one]
    assert "That has been undone." in pages.post(undos[button], follow=True).text
    assert cards(event) == before


def test_a_card_with_another_name_stays_marked_when_a_move_is_undone(event):
    first = event.sittings.first()
    one, other = (player(event, table[0]) for table in inputs.seatings([first])[0][:2])
    handed_over = editing.replace(one, "Liv Moe", **BY)
    event.refresh_from_db()
    note_printed(event, event.tables.all(), "http://hall.test", seen=Version.of(event), **BY)
    swapped = reseating.swap(first, one, other, **BY)

    undoing.undo(event, handed_over.pk, **BY)
    reseating.undo_reseating(swapped, **BY)

    assert list(first.tables.values_list("reprint", flat=True)) == [True, False, False]


def test_one_who_is_removed_and_brought_back_is_no_late_entry(pages, event, data_folder):
    reseating.move(event.sittings.first(), player(event, 3), None, **BY)
    undoing.undo(event, removing.remove(event, [3], **BY).pk, **BY)
    assert "was entered late" not in pages.get(INCIDENTS).text
