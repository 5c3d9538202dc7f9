import pytest

from tournaments.common.names import identity, search_key, sort_key, tidy


@pytest.mark.parametrize(
    "text",
    [" Åse\xa0 Moe\n", "A\u030ase\tMoe", "\ufeffÅ\u200bse\x00 \u202eMoe", "Åse \u3164 Moe\ud800"],
    ids=ascii,
)
def test_tidy_leaves_what_is_seen(text):
    assert tidy(text) == "Åse Moe"


def test_an_endless_run_of_accents_is_got_through():
    assert search_key("a" + "\u0301\u0323" * 200_000) == "a"


def test_case_and_spacing_do_not_make_another_person():
    assert identity("ÅSE  moe", " selbuBK") == identity("Åse Moe", "Selbu BK")


@pytest.mark.parametrize(
    "other", [("Åse Moe", "Oslo"), ("Ase Moe", "Selbu"), ("Åse Moe Selbu", "")]
)
def test_another_club_or_letter_does(other):
    assert identity(*other) != identity("Åse Moe", "Selbu")


def test_norwegian_order():
    names = ["Aase", "Anne-Lise", "anne Vik", "Anneli", "Émil", "Erik", "Łukasz", "Mia", "Zofia"]
    names += ["Ärla", "Æsa", "Örjan", "Øystein", "Åge", "åse"]

    assert sorted(set(names), key=sort_key) == names


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("odegard", "Ødegård"),
        ("oedegaard", "Ødegård"),
        ("wisniewska", "Wiśniewska"),
        ("tran", "Trần"),
        ("naess", "Næss"),
        ("per ivar", "Per-Ivar"),
        ("oneill", "O’Neill"),
    ],
)
def test_search_forgives_accents_and_punctuation(typed, name):
    assert search_key(typed) == search_key(name)


def test_search_tells_other_names_apart():
    assert search_key("Ødegård") == "odegard"
    assert search_key("lie") not in search_key("Lise")
