import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.building import ORGANISER, new_event
from tests.support.registering import entered
from tournaments.common.exceptions import Conflict
from tournaments.events.undo import undo
from tournaments.importing.entry_list import read_entry_list
from tournaments.players.entering import add_player
from tournaments.players.entry_lists import import_list
from tournaments.players.list_comparison import Decisions, compare


@pytest.fixture
def event(organiser):
    return new_event(organiser, 0)


def listed(*rows):
    return read_entry_list("\n".join(["Startnr;Navn;Klubb", *rows]).encode())


def take(event, *rows, seen=None, **decisions):
    return import_list(event, listed(*rows), Decisions(**decisions), seen=seen, by=ORGANISER)


def test_an_updated_list_adds_only_the_newcomers(event):
    take(event, ";Åse Vik;Selbu", ";Ola Li;Tydal")
    again = take(event, ";Eva Moe;Selbu", ";ÅSE VIK;selbu", ";Ola Li;Selbu")
    assert [(one.number, one.label) for one in again.players] == [
        (3, "Eva Moe"),
        (4, "Ola Li (Selbu)"),
    ]
    assert [(one.row, one.reason) for one in again.skipped] == [
        (3, "Åse Vik is already entered, with start number 1.")
    ]


def test_a_list_that_has_gained_start_numbers_holds_the_same_people(event):
    take(event, ";Åse Vik;Selbu", ";Ola Li;Tydal")
    assert take(event, "11;Åse Vik;Selbu", "12;Ola Li;Tydal").players == []


def test_a_list_that_is_numbered_afresh_holds_the_same_people(event):
    take(event, "1;Ola Li;", "2;Åse Vik;")
    take(event, "1;Eva Moe;", "2;Ola Li;", "3;Åse Vik;", renumber=True)
    assert entered(event) == ["Ola Li", "Åse Vik", "Eva Moe"]


@pytest.mark.parametrize("rows", [["7;Ola Li;"], ["7;Ola Li;", "3;Ola Li;"]])
def test_one_name_with_two_start_numbers_is_two_people(event, rows):
    take(event, "3;Ola Li;")
    take(event, *rows)
    assert entered(event, "label") == ["Ola Li (#3)", "Ola Li (#7)"]


def test_a_start_number_that_is_taken_is_reported_or_replaced(event):
    add_player(event, "Eva Moe", by=ORGANISER)
    rows = "1;Ola Li;", "5;Åse Vik;"
    assert [one.reason for one in take(event, *rows).skipped] == [
        "Ola Li: Start number 1 belongs to Eva Moe."
    ]
    take(event, *rows, renumber=True)
    assert entered(event, "number", "name") == [(1, "Eva Moe"), (5, "Åse Vik"), (6, "Ola Li")]


def test_only_what_was_seen_is_imported(event):
    seen = compare(event, listed(";Ola Li;")).digest
    with pytest.raises(Conflict, match="changed since the preview"):
        take(event, ";Ola Li;", ";Eva Moe;", seen=seen)
    assert entered(event) == []


def test_undoing_an_import_leaves_everyone_else(event):
    take(event, ";Ola Li;")
    step = take(event, ";Ola Li;", ";Eva Moe;").undo
    add_player(event, "Åse Vik", by=ORGANISER)
    undo(event, step.pk, by=ORGANISER)
    assert entered(event) == ["Ola Li", "Åse Vik"]


_ROWS = st.lists(
    st.tuples(st.integers(1, 8), st.sampled_from(["Ola Li", "Eva Moe"]), st.sampled_from("AB")),
    min_size=1,
    max_size=5,
    unique_by=lambda row: row[0],
).map(lambda rows: [f"{number if number < 7 else ''};{name};{club}" for number, name, club in rows])


@settings(max_examples=25)
@given(first=_ROWS, second=_ROWS, renumber=st.booleans())
def test_every_row_is_accounted_for_and_a_repeat_adds_nobody(organiser, first, second, renumber):
    event = new_event(organiser, 0)
    take(event, *first)
    imported = take(event, *second, renumber=renumber)
    assert len(imported.players) + len(imported.skipped) == len(second)
    assert take(event, *second, renumber=renumber).players == []


def test_a_club_in_small_letters_takes_the_capitals_that_others_have_given_it(event):
    take(event, ";Åse Vik;Selbu")
    added = take(event, ";Ola Li;bergen kk", ";Eva Moe;Bergen KK", ";Per Ås;selbu", ";Liv Bø;voss")
    assert [one.club for one in added.players] == ["Bergen KK", "Bergen KK", "Selbu", "voss"]


def test_the_sites_own_export_keeps_every_spelling_of_a_club(event):
    exported = b"Startnr;Navn;Klubb;Klasse\n1;Ola Li;bergen kk;\n2;Eva Moe;Bergen KK;"
    added = import_list(event, read_entry_list(exported), by=ORGANISER)
    assert [one.club for one in added.players] == ["bergen kk", "Bergen KK"]
