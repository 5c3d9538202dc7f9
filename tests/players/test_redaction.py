import pytest

from tournaments.players.redaction import Redactor

OTHERS = ["Kari Moe", "Kari Ødegård-Li Berg", "Per Vik"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kari Ødegård-Li revoked.", "X revoked."),
        ("ØDEGÅRD-LI, KARI was late", "X was late"),
        ("kari odegard li and Per Vik", "X and Per Vik"),
        ("Karis bil står feil", "X bil står feil"),
        ("Ask Kari's mother, or oedegaard", "Ask X mother, or X"),
        ("kari.li@example.org, karili82@example.org", "X@example.org, X@example.org"),
        ("Ka\u200bri\u00a0Ødega\u030ard", "X"),
        ("Kari Moe saw Kari", "Kari Moe saw X"),
        ("Kari Ødegård-Li Berg won", "Kari Ødegård-Li Berg won"),
        ("Karianne  bor i en li", "Karianne  bor i en li"),
    ],
)
def test_a_name_is_found_however_it_is_written(text, expected):
    assert Redactor("Kari Ødegård-Li", OTHERS, "X").any_mention(text) == expected


def test_a_title_loses_only_the_whole_name():
    redactor = Redactor("Kari Selbu", [], "X")
    assert redactor.whole_name("Kari Selbu Cup, Selbu") == "X Cup, Selbu"


def test_a_name_without_letters_is_found():
    assert Redactor("=+", [], r"\1").any_mention("=+ revoked") == r"\1 revoked"
