import json

import pytest
from hypothesis import given

from scoring.errors import InvalidRules
from scoring.house_rules import from_data, to_data
from scoring.rules import V1, V2, Made, Missed
from tests.scoring.strategies import any_rules

VERSION_1 = {
    "preset": "v1",
    "cards": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1],
    "max_players": 5,
    "trump": "cycle",
    "changer": "left_of_dealer",
    "made": {"base": 10, "per_trick": 1, "per_trick_squared": 0, "zero_bid": None},
    "missed": {"per_trick_taken": 0, "per_trick_off": 0, "growth": "linear"},
    "trump_markers": True,
    "forehead": False,
}
POINTS = (-1000, 1000)
LADDER = (60, 26)
TRUMPS = ("cycle", "drawn", "none", "clubs", "diamonds", "hearts", "spades")


def refusal_of(data):
    with pytest.raises(InvalidRules) as refusal:
        from_data(data)
    return refusal.value


def test_the_presets_written_out():
    assert to_data(V1) == VERSION_1
    differences = {"preset": "v2", "cards": None, "trump": "drawn", "trump_markers": False}
    assert to_data(V2) == VERSION_1 | differences


def test_fields_left_out_come_from_the_preset():
    assert from_data({}) == V1
    assert from_data({"preset": "v2"}) == V2
    rules = from_data({"made": {"base": 5}, "missed": {"per_trick_off": -1}})
    assert (rules.made, rules.missed) == (Made(5, 1, 0, None), Missed(0, -1, "linear"))


def test_reading_leaves_the_data_alone():
    data = {"made": {"base": 5}}
    from_data(data)
    assert data == {"made": {"base": 5}}


@pytest.mark.parametrize(
    ("data", "field", "problem", "expected"),
    [
        (None, "rules", "object", ()),
        ("v1", "rules", "object", ()),
        ({"made": 10}, "made", "object", ()),
        ({"missed": None}, "missed", "object", ()),
        ({"preset": "v3"}, "preset", "choice", ("v1", "v2")),
        ({"preset": ["v1"]}, "preset", "choice", ("v1", "v2")),
        ({"trump": None}, "trump", "choice", TRUMPS),
        ({"changer": "host"}, "changer", "choice", ("left_of_dealer", "dealer", "nobody")),
        ({"missed": {"growth": {}}}, "missed.growth", "choice", ("linear", "triangular")),
        *(({"max_players": n}, "max_players", "number", (2, 7)) for n in (1, 8, "4", 4.0, None)),
        ({"made": {"base": 1001}}, "made.base", "number", POINTS),
        ({"made": {"per_trick": True}}, "made.per_trick", "number", POINTS),
        ({"made": {"per_trick_squared": None}}, "made.per_trick_squared", "number", POINTS),
        ({"made": {"zero_bid": 0.5}}, "made.zero_bid", "number", POINTS),
        ({"missed": {"per_trick_taken": "1"}}, "missed.per_trick_taken", "number", POINTS),
        ({"missed": {"per_trick_off": -1001}}, "missed.per_trick_off", "number", POINTS),
        ({"trump_markers": 1}, "trump_markers", "flag", ()),
        ({"forehead": "yes"}, "forehead", "flag", ()),
        *(
            ({"cards": cards}, "cards", "ladder", LADDER)
            for cards in ([], [0], [27], [1] * 61, [1, "2"], [True], [[1]], "123", 7)
        ),
        ({"cards": [1, 11, 1]}, "cards", "deck", (11, 5)),
        ({"max_players": 6}, "cards", "deck", (10, 6)),
    ],
)
def test_a_bad_value_is_refused_by_name(data, field, problem, expected):
    assert refusal_of(data) == InvalidRules(field, problem, expected)


@pytest.mark.parametrize(
    ("data", "field", "known"),
    [
        ({"jokers": 2}, "jokers", VERSION_1),
        ({"made": {"bonus": 1}}, "made.bonus", VERSION_1["made"]),
        ({"missed": {"base": 1}}, "missed.base", VERSION_1["missed"]),
    ],
)
def test_an_unknown_field_is_refused_with_the_known_ones(data, field, known):
    assert refusal_of(data) == InvalidRules(field, "unknown", tuple(known))


@pytest.mark.parametrize(
    "data",
    [
        {"cards": [1] * 60},
        {"cards": [26], "max_players": 2},
        {"cards": [13], "max_players": 4},
        {"cards": None, "max_players": 7},
        {"made": {"base": 1000, "per_trick": -1000, "per_trick_squared": 0, "zero_bid": None}},
    ],
)
def test_values_at_the_limits_are_taken(data):
    assert to_data(from_data(data)) == VERSION_1 | data


@given(any_rules())
def test_any_rules_survive_being_stored_as_json(rules):
    assert from_data(json.loads(json.dumps(to_data(rules)))) == rules
