"""An undo restores what was while nothing is built on it, and else says what it left."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from tests.support.building import BY, SHORT, change, draw, new_event, play, player
from tests.support.registering import entered, open_form, sign_up, states
from tournaments.common.exceptions import Conflict
from tournaments.core.access import Actor
from tournaments.draws import drafts, drawing
from tournaments.importing.entry_list import read_entry_list
from tournaments.models import Role
from tournaments.players.editing import edit, replace, set_for_all
from tournaments.players.entering import add_player
from tournaments.players.entry_list_undo import take_back
from tournaments.players.entry_lists import import_list
from tournaments.players.removing import remove

DESK = Actor("door", Role.DESK)
TABLES = [[1, 2, 3], [4, 5, 6]]


@pytest.fixture
def event(organiser):
    return new_event(organiser, 6, rules=SHORT)


def undo(step, **by):
    step.refresh_from_db()
    return take_back(step.event, step.data, **by or BY)


def bring_in(event, *people):
    listed = read_entry_list("\n".join(["Navn;Klasse", *(f"{p};Junior" for p in people)]).encode())
    return import_list(event, listed, **BY).undo


def reprints(event):
    return [table.reprint for table in event.tables.all()]


def test_an_import_keeps_those_who_have_come_paid_or_been_changed(event):
    step = bring_in(event, "Åse Vik", "Ola Li", "Eva Moe", "Liv Dahl", "Tor Berg", "Siv Lund")
    edit(player(event, 7), checked_in=True, paid=True, **BY)
    edit(player(event, 8), checked_in=True, **BY)
    edit(player(event, 9), name="Eva Mo", **BY)
    edit(player(event, 1), apart=[10], **BY)
    for ticked in (True, False):
        edit(player(event, 11), checked_in=ticked, **BY)
    assert undo(step) == [
        "Kept, since they have paid: Åse Vik.",
        "Kept, since they have checked in: Ola Li.",
        "Kept, since their entries have been changed: Eva Mo and Liv Dahl.",
    ]
    assert entered(event, "number")[6:] == [7, 8, 9, 10]


def test_undoing_an_import_changes_the_structure_unless_it_only_marked_payments(event):
    def phones_fetch_after(rows):
        step = import_list(event, read_entry_list(f"Navn;Betalt\n{rows}".encode()), **BY).undo
        event.refresh_from_db()
        before = event.structure_revision
        assert undo(step) == []
        event.refresh_from_db()
        return event.structure_revision > before

    edit(player(event, 1), name="Åse Vik", **BY)
    assert not phones_fetch_after("Åse Vik;Ja")
    assert phones_fetch_after("Åse Vik;Ja\nOla Li;Nei")
    assert entered(event, "paid") == [False] * 6


def test_an_import_keeps_the_seated_and_no_others(event):
    step = bring_in(event, "Åse Vik", "Ola Li")
    set_for_all(event, range(1, 7), "checked_in", True, **BY)
    edit(player(event, 7), checked_in=True, **BY)
    change(event, checked_in_only=True)
    draw(event)
    assert undo(step) == ["Kept, since they have been seated: Åse Vik."]
    assert entered(event)[6:] == ["Åse Vik"]


def test_what_has_been_undone_is_not_built_on(event):
    before = list(event.players.values())
    steps = [
        bring_in(event, "Åse Vik"),
        set_for_all(event, [1, 7], "category", "Veteran", **BY),
        set_for_all(event, [1, 7], "category", "Open", **BY),
        edit(player(event, 7), name="Ola Li", **BY),
        replace(player(event, 7), "Eva Moe", **BY),
        remove(event, [1, 7], **BY),
    ]
    assert [undo(step) for step in reversed(steps)] == [[]] * 6
    assert list(event.players.values()) == before


def test_a_late_entry_goes_from_the_sittings_ahead_unless_they_have_paid(event):
    set_for_all(event, range(1, 7), "checked_in", True, **BY)
    change(event, checked_in_only=True)
    drafts.publish_draft(event, drawing.make_draft(event).stamp, whole_stage=True, **BY)
    mistake, late = (add_player(event, name, **BY) for name in ("Åse Vik", "Ola Li"))
    edit(late, paid=True, **BY)
    assert take_back(event, {"added": [mistake.pk]}, **BY) == []
    assert take_back(event, {"added": [late.pk]}, **BY) == ["Kept, since they have paid: Ola Li."]
    assert [sitting.seats.count() for sitting in event.sittings.all()] == [6, 7, 7]


def test_a_draft_that_is_lost_is_mentioned(event):
    imported = bring_in(event, "Åse Vik")
    drawing.make_draft(event)
    assert undo(imported) == ["The draft draw held players who are now gone. Draw again."]
    drawing.make_draft(event)
    assert undo(remove(event, [1], **BY)) == ["The draft draw is not brought back. Draw again."]


def test_a_bulk_tick_leaves_what_someone_has_set_again(event):
    step = set_for_all(event, [1, 2, 3, 4, 5], "paid", True, **BY)
    for paid in (False, True):
        edit(player(event, 1), paid=paid, by=DESK)
    edit(player(event, 2), paid=False, by=DESK)
    edit(player(event, 3), checked_in=True, by=DESK)
    replace(player(event, 4), "Åse Vik", by=DESK)
    assert undo(step) == ["Changed again since, and left as they are: Player 1 and Åse Vik."]
    assert entered(event, "paid") == [True, False, False, True, False, False]


def test_a_removal_says_who_came_back_otherwise(event):
    edit(player(event, 1), apart=[6], **BY)
    step = remove(event, [5, 6], **BY)
    add_player(event, "Åse Vik", number=5, **BY)
    add_player(event, "Player 6", **BY)
    assert undo(step) == [
        "Player 6 has since been entered again, with start number 7, so the earlier entry is not "
        "brought back.",
        "Player 5 is back with start number 8, since 5 is someone else's.",
        "A wish to be kept apart is not brought back for: Player 1.",
    ]


def test_one_who_moved_up_and_paid_keeps_the_place(event):
    open_form(event, cap=6)
    for name in ("Åse Vik", "Ola Li"):
        sign_up(event, name)
    step = remove(event, [1, 2], **BY)
    edit(player(event, 8), paid=True, **BY)
    assert undo(step) == ["Kept, since they have paid: Ola Li."]
    assert states(event) == {"Åse Vik": "waiting", "Ola Li": "entered"}


def test_a_removed_sign_up_does_not_come_back_beside_a_new_one(event):
    open_form(event, cap=6)
    step = remove(event, sign_ups=[sign_up(event, "Åse Vik").pk], **BY)
    again = sign_up(event, "Åse Vik")
    assert undo(step) == ["The earlier sign-up and its private link are not brought back: Åse Vik."]
    assert list(event.sign_ups.all()) == [again]


@pytest.mark.parametrize("since", [{"paid": True}, {"note": "Late"}, {"withdrawn": True}])
def test_a_replacement_that_is_built_on_stays(event, since):
    step = replace(player(event, 1), "Åse Vik", **BY)
    edit(player(event, 1), **since, **BY)
    before = list(event.players.values())
    assert undo(step) == [
        "Åse Vik keeps the place of Player 1, since the entry has been changed again."
    ]
    assert list(event.players.values()) == before


@pytest.mark.parametrize("action", [replace, edit])
def test_no_undo_enters_a_person_twice(event, action):
    step = action(player(event, 1), name="Åse Vik", **BY)
    add_player(event, "Player 1", **BY)
    (said,) = undo(step)
    assert said.startswith("Player 1 has since been entered again, with start number 7")
    assert entered(event)[0] == "Åse Vik"


def test_a_replacement_needs_a_new_card_only_if_its_own_was_printed(event):
    draw(event, tables=TABLES)
    assert (undo(replace(player(event, 1), "Åse Vik", **BY)), reprints(event)) == ([], [False] * 2)
    step = replace(player(event, 1), "Åse Vik", **BY)
    event.tables.update(reprint=False)
    assert (undo(step), reprints(event)) == ([], [True, False])


def test_a_card_stays_marked_for_another_replacement(event):
    draw(event, tables=TABLES)
    step = replace(player(event, 1), "Åse Vik", **BY)
    replace(player(event, 2), "Ola Li", **BY)
    assert (undo(step), reprints(event)) == ([], [True, False])


def test_the_desk_cannot_undo_a_name_onto_scores(event):
    table = draw(event, tables=TABLES)[0]
    step = edit(player(event, 1), name="Åse Vik", by=DESK)
    play(table, 1)
    with pytest.raises(Conflict, match="Åse Vik has begun to play"):
        undo(step, by=DESK)
    assert (undo(step), entered(event)[0]) == ([], "Player 1")


def test_an_earlier_releases_undo_still_works(event):
    set_for_all(event, [1], "paid", True, **BY)
    assert take_back(event, {"before": {str(player(event, 1).pk): {"paid": False}}}, **BY) == []
    assert entered(event, "paid") == [False] * 6


@pytest.mark.sqlite
def test_a_removal_can_be_undone_after_the_players_table_is_rebuilt(event):
    step = remove(event, [6], **BY)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE sqlite_sequence SET seq = 0 WHERE name = 'tournaments_player'")
    migration = import_module("tournaments.migrations.0003_stamps_and_marks")
    migration.keep_ids_that_undos_know(apps, connection.schema_editor())
    add_player(event, "Åse Vik", **BY)
    assert (undo(step), entered(event)[5:]) == ([], ["Player 6", "Åse Vik"])
