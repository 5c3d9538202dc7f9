"""How groups are filled and ranked."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import house_rules, seating
from scoring.rules import V1
from tests.support.building import BY, draw, player
from tests.support.groups import adjust, play_to, qualified, result, tables_of
from tournaments.common.group_letters import group_index, group_letter
from tournaments.core.access import VisibleScores
from tournaments.events.attention import attention
from tournaments.models import Stage
from tournaments.players import entering, withdrawals
from tournaments.standings.groups import group_sizes
from tournaments.standings.rows import sections


def stage(cut, groups, per_table=False, size=4):
    rules = house_rules.to_data(V1)
    return Stage(cut=cut, groups=groups, group_per_table=per_table, rules=rules, table_size=size)


@pytest.mark.parametrize(
    ("groups", "able", "sizes"),
    [
        ([16, None], 61, [16, 16, 29]),
        ([16], 61, [16, 16]),
        ([16, None], 35, [16, 16, 3]),
        ([16, None], 34, [16, 18]),
        ([16, None], 33, [16, 17]),
        ([16, 2], 61, [16, 18]),
        ([16, None], 18, [16, 2]),
        ([16, None], 17, [16]),
        ([16, None], 9, [9]),
    ],
)
def test_a_small_last_group_joins_the_one_above_unless_that_is_a(groups, able, sizes):
    assert group_sizes(stage(16, groups), able) == sizes


@pytest.mark.parametrize(
    ("able", "sizes"),
    [
        (5, [4]),
        (6, [4, 2]),
        (12, [4, 4, 4]),
        (13, [4, 4, 5]),
        (14, [4, 4, 3, 3]),
        (15, [4, 4, 4, 3]),
    ],
)
def test_a_final_for_each_table_puts_the_odd_tables_last(able, sizes):
    assert group_sizes(stage(4, [None], per_table=True), able) == sizes


@given(st.integers(2, 20), st.integers(2, 300), st.integers(2, 5))
def test_with_a_final_for_each_table_all_play_and_each_group_is_one_table(cut, rest, size):
    sizes = group_sizes(stage(cut, [None], per_table=True, size=size), cut + rest)
    assert sum(sizes) == cut + rest
    assert all(seating.table_sizes(players, size, 5) == (players,) for players in sizes[1:])


def test_letters_go_on_past_z():
    assert [group_letter(n) for n in (0, 25, 26, 27, 701, 702)] == [
        "A",
        "Z",
        "AA",
        "AB",
        "ZZ",
        "AAA",
    ]
    assert [group_index(group_letter(n)) for n in range(2501)] == list(range(2501))


def test_ranks_run_on_through_the_groups_and_a_further_cut_takes_that_order(organiser):
    final = {"sitting_count": 1, "cut": 4}
    event = qualified(organiser, 10, final, cut=3, groups=[3, 3])

    # The lower a player qualified, the more they score. 7 and 8 are level.
    play_to(draw(event), {n: 10 * n for n in range(1, 10)} | {8: 70})

    assert result(event) == [
        *((3, 1, "A"), (2, 2, "A"), (1, 3, "A")),
        *((6, 4, "B"), (5, 5, "B"), (4, 6, "B")),
        *((9, 7, "C"), (7, 8, "C"), (8, 9, "C")),
        (10, 10, None),
    ]
    draw(event)
    assert tables_of(event, 3) == [("", [1, 2, 3, 6])]
    assert result(event)[4:6] == [(5, 5, "B"), (4, 6, "B")]


def test_carried_scores_count_within_the_group_and_the_disqualified_come_last(organiser):
    event = qualified(organiser, 7, carry_over=True)
    play_to(draw(event), {1: 0, 2: 0, 3: 0, 4: 5, 5: 50, 6: 50, 7: 53})

    withdrawals.set_disqualified(player(event, 2), True, **BY)

    assert result(event) == [
        *((4, 1, "A"), (1, 2, "A"), (3, 3, "A")),
        *((7, 4, "B"), (5, 5, "B"), (6, 6, "B")),
        (2, None, "A"),
    ]


def test_the_pages_list_a_disqualified_finalist_below_one_who_never_played(organiser):
    event = qualified(organiser, 7)
    play_to(draw(event), {1: 0, 2: 0, 3: 0, 4: 5, 5: 50, 6: 50, 7: 53})
    entering.add_player(event, "Too Late", **BY)
    withdrawals.set_disqualified(player(event, 2), True, **BY)

    event.refresh_from_db()
    listed = [row.player.number for part in sections(event, VisibleScores.ALL) for row in part.rows]
    assert listed == [4, 1, 3, 7, 5, 6, 8, 2]


def test_a_correction_that_would_have_changed_a_group_is_told_and_moves_nobody(organiser):
    event = qualified(organiser, 10, groups=[3, 3])
    draw(event)
    first = event.sittings.get(number=1)

    def warned():
        event.refresh_from_db()
        return [one.number for cut in attention(event).different_cuts for one in cut.outside]

    adjust(first, 6, -1)
    assert warned() == []
    adjust(first, 8, 2)
    assert warned() == [8]
    assert tables_of(event) == [("A", [1, 2, 3, 4]), ("B", [5, 6, 7]), ("C", [8, 9, 10])]
