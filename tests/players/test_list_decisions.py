"""Ticking a list's rows in and out, and taking out players who have cancelled."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from tests.support.building import ORGANISER, draw, new_event
from tests.support.registering import entered, open_form, sign_up, states
from tournaments.common.exceptions import Conflict, Refused
from tournaments.events.undo import undo
from tournaments.importing.entry_list import read_entry_list
from tournaments.players.entering import add_player
from tournaments.players.entry_lists import import_list
from tournaments.players.list_comparison import Decisions, compare

FIELD = ["Aud Berg", "Per Lie", "Ida Moe", "Tor Vik"]


@pytest.fixture
def event(organiser):
    return new_event(organiser, 0)


@pytest.fixture
def full(event):
    for name in FIELD:
        add_player(event, name, "Selbu", by=ORGANISER)
    return event


def listed(*rows):
    return read_entry_list("\n".join(["Navn;Klubb;Status;Startnr", *rows]).encode())


def take(event, *rows, seen=None, **decisions):
    return import_list(event, listed(*rows), Decisions(**decisions), seen=seen, by=ORGANISER)


def keys(event, *names):
    return set(event.players.filter(name__in=names).values_list("pk", flat=True))


def offers(event, *rows):
    lines = compare(event, listed(*rows)).cancelled
    return [(one.player.label, one.withdraws) for line in lines for one in line.leavers]


def test_any_row_can_be_ticked_in_or_out_and_a_repeat_adds_nobody(event):
    rows = [
        "Aud Berg;Selbu;Ja;1",
        "Ida Moe;Oslo;Ja",
        "Per og Eva Lie;Selbu;Ja;7",
        "Jon Ro (syk);Oslo;Ja;1",
        "Tor Vik;Oslo;Avmeldt",
        "Aud Berg;Selbu;Ja",
        "#N/A;#N/A;Ja",
    ]
    ticks = {"0-3": False} | {f"0-{row}": True for row in range(4, 9)}
    take(event, *rows, ticks=ticks)

    assert entered(event, "number", "name", "club") == [
        (1, "Aud Berg", "Selbu"),
        (7, "Per Lie", "Selbu"),
        (8, "Eva Lie", "Selbu"),
        (9, "Jon Ro", "Oslo"),
        (10, "Tor Vik", "Oslo"),
        (11, "Aud Berg", "Selbu"),
        (12, "Player in row 8", ""),
    ]
    assert take(event, *rows, ticks=ticks).undo is None


def test_two_rows_that_disagree_enter_one_person(event):
    take(event, "Per Lie;Selbu;Ja", "Per Lie;Selbu;Nei", ticks={"0-2": True, "0-3": True})
    assert entered(event) == ["Per Lie"]


def test_proposed_names_can_be_corrected_or_emptied(event):
    names = {"0-2": [" Trumf  og Tull", ""], "0-3": ["Siv Ek"]}
    take(event, "Trumf og Tull;", "?;Oslo", ticks={"0-2": True, "0-3": True}, names=names)
    assert entered(event) == ["Trumf og Tull", "Siv Ek"]


def test_a_tick_that_was_not_seen_stores_nothing(event):
    rows = "Aud Berg;;Ja", "Per Lie;;Kanskje"
    with pytest.raises(Conflict, match="changed since the preview"):
        take(event, *rows, ticks={"0-3": True}, seen=compare(event, listed(*rows)).digest)
    assert entered(event) == []


@pytest.mark.parametrize(
    "rows",
    [
        ["Per Lie;Selbu;Avmeldt"],
        ["per lie;;Ja - AVMELDT"],
        ["Per Lie (avmeldt);Selbu"],
        ["Per Lie;Selbu;Påmeldt", "Per Lie;Selbu;Avmeldt"],
        ["Aud Berg;Selbu", "Ida Moe;Selbu", "", "Har meldt avbud", "Per Lie;Selbu"],
    ],
)
def test_a_cancelled_player_is_offered_once_and_stays_without_a_yes(full, rows):
    assert offers(full, *rows) == [("Per Lie", False)]
    last = take(full, *rows).skipped[-1]
    assert last.doubtful
    assert last.reason.endswith("Per Lie is already entered, with start number 2.")
    assert entered(full) == FIELD


def test_a_namesake_in_another_club_and_one_who_is_out_are_not_offered(full):
    full.players.filter(name="Ida Moe").update(withdrawn=True)
    assert offers(full, "Per Lie;Oslo;Avmeldt", "Ida Moe;Selbu;Avmeldt") == []


def test_one_who_has_paid_or_come_is_withdrawn_and_one_undo_takes_it_all_back(full):
    full.players.filter(name="Ida Moe").update(paid=True)
    full.players.filter(name="Tor Vik").update(checked_in=True)
    before = list(full.players.values())
    rows = [f"{name};Selbu;Avmeldt" for name in FIELD] + ["Siv Ek;Oslo;Ja"]

    imported = take(full, *rows, leavers=keys(full, *FIELD[1:]))

    assert entered(full, "name", "withdrawn") == [
        ("Aud Berg", False),
        ("Ida Moe", True),
        ("Tor Vik", True),
        ("Siv Ek", False),
    ]
    undo(full, imported.undo.pk, by=ORGANISER)
    assert list(full.players.values()) == before


def test_one_who_is_seated_is_withdrawn(full):
    draw(full)
    take(full, "Per Lie;Selbu;Avmeldt", leavers=keys(full, "Per Lie"))
    assert entered(full, "withdrawn") == [False, True, False, False]


def test_a_payment_since_the_preview_stops_the_removal(full):
    row, leavers = "Per Lie;Selbu;Avmeldt", keys(full, "Per Lie")
    seen = compare(full, listed(row), Decisions(leavers=leavers)).digest
    full.players.update(paid=True)
    with pytest.raises(Conflict, match="changed since the preview"):
        take(full, row, leavers=leavers, seen=seen)
    assert entered(full, "withdrawn") == [False] * 4


def test_only_players_on_the_list_can_be_taken_out(full):
    assert take(full, "Per Lie;Selbu;Avmeldt", leavers=keys(full, "Ida Moe")).undo is None


def test_those_who_moved_up_go_back_to_waiting_with_the_undo(full):
    open_form(full, cap=4)
    for name in ("Siv Ek", "Liv Ås", "Ola Li"):
        sign_up(full, name)
    full.players.filter(name__in=FIELD[:2]).update(paid=True)
    rows = [f"{name};Selbu;Avmeldt" for name in FIELD[:3]] + ["Eva Ro;;Ja"]

    imported = take(full, *rows, leavers=keys(full, *FIELD))

    assert [one.name for one in imported.moved_up] == ["Siv Ek", "Liv Ås"]
    undo(full, imported.undo.pk, by=ORGANISER)
    assert (entered(full), set(states(full).values())) == (FIELD, {"waiting"})


def test_names_stored_with_the_old_key_still_match(event):
    add_player(event, "Una O’Dal", by=ORGANISER)
    event.players.update(name_key="unao’dal\t")
    migration = import_module("tournaments.migrations.0004_look_alike_names")

    migration.renew_name_keys(apps, connection.schema_editor())

    with pytest.raises(Refused, match="already entered"):
        add_player(event, "Una O'Dal", by=ORGANISER)


def test_a_name_that_draws_nothing_is_no_name(event):
    with pytest.raises(Refused, match="needs a name"):
        add_player(event, "\ufe0f", by=ORGANISER)
