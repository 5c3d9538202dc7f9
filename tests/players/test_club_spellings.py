import pytest

from tournaments.players.club_spellings import likely_pairs


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("Selbu BK", "Selbu"),
        ("Selbu BK", "Selbu B.K."),
        ("Selbu BK", "BK Selbu"),
        ("Selbu BK", "Selbu bridgeklubb"),
        ("Selbu BK", "Selbu Bondebridge-klubb"),
        ("Tromsø KK", "Tromso kortklubb"),
        ("Ålesund", "Aalesund BK"),
        ("Stavanger BK", "Stavnger BK"),
        ("Stavanger BK", "Stavagner"),
        ("Trondheim Bridgeklubb", "TBK"),
        ("Bergen KK", "BKK"),
    ],
)
def test_two_spellings_are_a_likely_pair_with_the_larger_first(usual, other):
    assert likely_pairs({other: 1, "Flora": 2, usual: 3}) == [(usual, other)]


@pytest.mark.parametrize(
    "clubs",
    [
        ("Selbu BK", "Stjørdal BK"),
        ("Hamar BK", "Hemar BK"),
        ("Bergen 1", "Bergen 2"),
        ("Bergen Nord", "Bergen Sør"),
        ("Sandnes", "Randnes"),
        ("BK", "KK"),
        ("♠", "♥"),
    ],
)
def test_other_clubs_are_not(clubs):
    assert likely_pairs(dict.fromkeys(clubs, 1)) == []


def test_a_list_of_thousands_gives_a_pageful():
    clubs = [f"Place {n} {kind}" for n in range(1000) for kind in ("BK", "KK")]
    assert len(likely_pairs(dict.fromkeys(clubs, 1))) == 30
