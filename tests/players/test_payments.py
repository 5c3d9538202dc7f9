"""An entry list's column for who has paid."""

import pytest

from tests.importing.lists import read
from tests.support.building import BY, new_event, player
from tests.support.registering import entered
from tournaments.events.undo import undo
from tournaments.importing.payments import parse_payment
from tournaments.players.editing import edit
from tournaments.players.entry_lists import import_list
from tournaments.players.list_comparison import Decisions, compare


@pytest.mark.parametrize(
    ("paid", "cells"),
    [
        (
            True,
            ["Ja", "x", "✔", "BETALT", "Ja, Vipps", "Betalt kontant", "SANN", "1", "01.12.2026"],
        ),
        (False, ["", "-", "Nei", "Ikke betalt", "Unpaid", "0", "0,00", "0 kr", "FALSE", "❌"]),
        (
            None,
            ["200", "Vipps", "Ja?", "Betalt halvparten", "Betaler i døra", "Ja, nei", "-1", "kr"],
        ),
    ],
)
def test_a_cell_is_understood_whole_or_not_at_all(paid, cells):
    assert {cell: parse_payment(cell) for cell in cells} == dict.fromkeys(cells, paid)


def test_only_a_column_about_the_entry_fee_is_read():
    def is_read(heading):
        return read(f"Navn;{heading}\nOla Moe;Ja\nKari Lie;Nei").entrants[0].paid

    assert all(map(is_read, ["Betalt", "Betalt?", "Har du betalt?", "Betalingsstatus", "Fee paid"]))
    assert not any(map(is_read, ["Ikke betalt", "Betalt av", "Betalt middag", "Betalingsmåte"]))
    assert not read("Navn;Betaling;Betalt\nOla Moe;Ja;Nei\nKari Lie;Ja;").entrants[0].paid


def test_a_refund_and_rows_that_disagree_are_asked_about():
    found = read("Navn;Betalt\nOla Moe;Ja\nIda Li;Refundert\nOla Moe;Nei\nPer Vik;\nPer Vik;x")
    assert [(one.name, one.paid) for one in found.entrants] == [
        ("Ola Moe", None),
        ("Per Vik", True),
    ]
    assert [row.row for row in found.skipped if row.doubtful] == [3]


def test_a_list_marks_payments_takes_none_away_and_is_undone_whole(organiser):
    event = new_event(organiser, 3)
    edit(player(event, 2), paid=True, **BY)
    listed = read("Navn;Betalt\nPlayer 1;Ja\nPlayer 2;Nei\nPlayer 3;100\nOla Moe;Ja\nIda Li;200")
    assert compare(event, listed).unclear_payments == [("200", ["Ida Li"]), ("100", ["Player 3"])]
    imported = import_list(event, listed, Decisions(means_paid={"200"}), **BY)
    assert entered(event, "paid") == [True, True, False, True, True]
    assert undo(event, imported.undo.pk, **BY) == []
    assert entered(event, "paid") == [False, True, False]
