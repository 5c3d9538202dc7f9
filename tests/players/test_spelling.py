import pytest

from tournaments.players.spelling import is_mended


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("oystein odegard", "Øystein Ødegård"),
        ("Hansen, Ola", "Ola Hansen"),
        ("Ola Hasnen", "Ola Hansen"),
        ("Ola Hanson", "Ola Hansen"),
        ("Ola Hanen", "Ola Hansen"),
        ("Christoffer Vik", "Kristofer Wiik"),
        ("Annemarie Li", "Anne-Marie Li"),
        ("Ola Hansen", "Ola Martin Hansen"),
        ("Ola Martin Hansen", "Ola Hansen"),
        ("O. Hansen", "Ola Hansen"),
        ("Ola", "Ola Hansen"),
    ],
)
def test_a_mended_spelling(old, new):
    assert is_mended(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ola Hansen", "Liv Berg"),
        ("Ola Hansen", "Per Hansen"),
        ("Ola Hansen", "Ola Nilsen"),
        ("Ola Hansen", "Ola Johansen"),
        ("Kari Moe", "Mari Moe"),
        ("Ola Li", "Ole Lo"),
        ("Ola Hansen", "Hansen"),
        ("Ola Hansen", "O Hansen"),
        ("...", "Ola Hansen"),
        ("Ola Hansen", "..."),
    ],
)
def test_another_person(old, new):
    assert not is_mended(old, new)
