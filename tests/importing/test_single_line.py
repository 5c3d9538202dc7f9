"""A list typed on one line."""

import pytest

from tests.importing.lists import people, refusal, xlsx


@pytest.mark.parametrize(
    "line", ["Ola, Kari, Ida", "Ola;Kari;Ida\n", "Ola, Kari og Ida", "Ola, Kari, and Ida"]
)
def test_names_side_by_side_are_players_of_their_own(line):
    assert people(line) == ["Ola", "Kari", "Ida"]


def test_two_names_need_an_and():
    assert people("Ola Moe og Kari Vik") == ["Ola Moe", "Kari Vik"]
    assert people("Moe, Ola") == ["Ola Moe"]


@pytest.mark.parametrize(
    ("line", "player"),
    [
        ("Moe, Ola, Selbu BK", "Ola Moe|Selbu BK"),
        ("Ola Moe;Selbu;Junior", "Ola Moe|Selbu|Junior"),
        ("7;Ola Moe;Selbu", "7|Ola Moe|Selbu"),
        ("Ola Moe, Trumf og Tull", "Ola Moe|Trumf og Tull"),
        ("Ola Moe;Selbu;Trondheim", "Ola Moe|Selbu"),
    ],
)
def test_one_player_with_details_stays_one(line, player):
    assert people(line) == [player]


def test_a_spreadsheets_only_row_is_not_taken_for_several_players():
    workbook = xlsx(Liste=[["Ola", "Moe", "Selbu"]])
    for file in (workbook, "Ola\tMoe\tSelbu", "Ola Moe;Sogn og Fjordane"):
        assert "unclear which column holds the names" in refusal(file).detail


def test_a_full_name_before_single_words_needs_an_and():
    assert people("Kari Anne, Ola og Ida") == ["Kari Anne", "Ola", "Ida"]
    assert "one player or several" in refusal("Ola Moe, Selbu, Trondheim").detail
