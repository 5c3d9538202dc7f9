import json

import pytest
from django.core.management import CommandError

from scoring.seating import plan
from tests.support.commands import printed


def seat(arguments):
    return printed("seat", *arguments.split())


def test_json_holds_the_plan_that_an_event_gets_from_the_same_seed():
    sittings = plan(range(1, 24), (4, 4, 4, 4, 4, 3), 5, seed=7)
    assert json.loads(seat("--players 23 --sittings 5 --seed 7 --json")) == {
        "sittings": [[list(table) for table in seating] for seating in sittings],
        "repeats": 0,
        "seed": 7,
    }


def test_a_seed_that_was_not_given_is_printed_and_reproduces_the_plan():
    first = json.loads(seat("--players 20 --sittings 3 --json"))
    assert json.loads(seat(f"--players 20 --sittings 3 --seed {first['seed']} --json")) == first


def test_text_lists_the_tables_then_the_repeats_and_the_seed():
    (first,), (second,) = plan([1, 2, 3], [3], 2, seed=0)
    assert seat("--players 3 --sittings 2 --seed 0").splitlines() == [
        "Sitting 1",
        "  Table 1:  {}  {}  {}".format(*first),
        "",
        "Sitting 2",
        "  Table 1:  {}  {}  {}".format(*second),
        "",
        "Repeats: 3",
        "Seed: 0",
    ]


@pytest.mark.parametrize(("size", "sizes"), [(2, [2] * 7), (5, [5, 5, 4]), (7, [7, 7])])
def test_the_table_size_is_the_preferred_one(size, sizes):
    reply = json.loads(seat(f"--players 14 --sittings 1 --table-size {size} --json"))
    assert [len(table) for table in reply["sittings"][0]] == sizes


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--players 1 --sittings 3", "--players must be 2 to 5,000, not 1."),
        ("--players 5001 --sittings 3", "--players must be 2 to 5,000, not 5001."),
        ("--players 8 --sittings 0", "--sittings must be 1 to 50, not 0."),
        ("--players 8 --sittings 51", "--sittings must be 1 to 50, not 51."),
        ("--players 8 --sittings 3 --table-size 8", "--table-size must be 2 to 7, not 8."),
    ],
)
def test_a_number_out_of_range_is_refused_with_its_limit(arguments, reason):
    with pytest.raises(CommandError) as refusal:
        seat(arguments)
    assert (str(refusal.value), refusal.value.returncode) == (reason, 1)
