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


@pytest.mark.parametrize(
    "name",
    [
        "مریم علی\u200cپور",
        "Ane 👩\u200d🌾 Ro",
        "Ane 👩🏽\u200d🌾",
        "Kim 🏳\ufe0f\u200d🌈",
        "ශ්\u200dරී",
        "രാമന്\u200d Nair",
        "Ian 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ],
    ids=ascii,
)
def test_joiners_that_spell_a_name_are_kept(name):
    assert tidy(name) == name


@pytest.mark.parametrize(
    "text", ["Å\u200dse Moe", "\u200cÅse \u200d Moe\u200d", "Åse\U000e0067 Moe"], ids=ascii
)
def test_joiners_that_join_nothing_are_not(text):
    assert tidy(text) == "Åse Moe"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("Una O'Dal", f"Una O{mark}Dal") for mark in "’‘ʼ`´′"),
        *(("Anne-Lise Ro", f"Anne{mark}Lise Ro") for mark in "\u2010\u2011–—−"),
        ("علی\u200cپور", "علیپور"),
        ("Kari ❤\ufe0f", "Kari ❤"),
    ],
    ids=ascii,
)
def test_look_alikes_are_one_person_and_are_found_and_sorted_alike(one, other):
    assert identity(one, one) == identity(other, other)
    assert (search_key(one), sort_key(one)) == (search_key(other), sort_key(other))
