import pytest

from tournaments.players.redaction import Redactor

OTHERS = ["Kari Moe", "Kari Ødegård-Li Berg", "Per Vik"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kari Ødegård-Li revoked.", "X revoked."),
        ("ØDEGÅRD-LI, KARI was late", "X was late"),
        ("kari odegard li and Per Vik", "X and Per Vik"),
        ("Kari Ødegård-Lis bil", "X bil"),
        ("Ka\u200bri\u00a0Ødega\u030ard-Li", "X"),
        ("Kari Moe saw Kari Ødegård-Li", "Kari Moe saw X"),
    ],
)
def test_the_whole_name_is_replaced_however_it_is_written(text, expected):
    redactor = Redactor("Kari Ødegård-Li", OTHERS, "X")
    assert redactor.replace(text) == expected


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("nina.hansen@example.no", True),
        ("ninahansen82@example.no", True),
        ("ola.hansen@example.no", True),
        ("olahansen82", True),
        ("Ola Nilsen og Per Hansen", True),
        ("Per Hansen, Ola Nilsen", True),
        ("Takk, Ola. Hansen betaler", True),
        ("Ola Hansen-Lie kjører", True),
        ("Ola Hansen Berg vant", True),
        ("Olas bil står feil", True),
        ("Olav Johansen  liker cola", False),
    ],
)
def test_what_may_be_someone_else_is_left_and_listed(text, listed):
    redactor = Redactor("Ola Hansen", ["Ola Hansen Berg"], "X")
    assert (redactor.replace(text), redactor.holds_a_part(text)) == (text, listed)


def test_a_players_own_text_loses_the_parts_that_are_nobody_elses():
    redactor = Redactor("Ola Hansen", ["Nina Hansen"], "X")
    text = "Ola saw Hansen's cards, says Ola Nilsen"
    assert redactor.replace(text, own=True) == "X saw Hansen's cards, says Ola Nilsen"


def test_a_name_that_a_namesake_has_is_replaced_only_in_the_players_own_texts():
    redactor = Redactor("Ola Hansen", ["ola hansen"], "X")
    assert redactor.replace("Ola Hansen revoked") == "Ola Hansen revoked"
    assert redactor.replace("Ola Hansen revoked", own=True) == "X revoked"


def test_a_name_of_one_word_is_told_from_plain_words_and_longer_names():
    text = "Per får 5 per stikk av Per Vik"
    assert Redactor("Per", [], "X").replace(text) == "X får 5 per stikk av Per Vik"


def test_a_title_loses_only_the_whole_name():
    assert Redactor("Kari Selbu", [], "X").replace("Kari Selbu Cup, Selbu") == "X Cup, Selbu"


def test_a_name_without_letters_is_found():
    assert Redactor("=+", [], r"\1").replace("=+ revoked") == r"\1 revoked"
