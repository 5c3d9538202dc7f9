from datetime import UTC, datetime, timedelta

import pytest

from scoring import house_rules
from scoring.rules import V1
from tests.support.building import draw, new_event, play
from tournaments.draws.pace import paces, playing_time

NOON = datetime(2026, 3, 7, 12, tzinfo=UTC)
# By the rule of thumb a round of three cards takes four players two minutes.
TEN_ROUNDS = house_rules.from_data({"cards": [3] * 10})


def minutes(count):
    return timedelta(minutes=count)


def test_version_1_takes_four_players_about_an_hour():
    assert playing_time(V1.ladder(4), 4) == timedelta(minutes=56, seconds=40)


def test_pace_is_against_the_middle_table_and_leaves_paper_out(organiser):
    tables = draw(new_event(organiser, 16, rules=TEN_ROUNDS))
    for table, rounds in zip(tables, (1, 4, 6), strict=False):
        play(table, rounds)
    tables[3].on_paper = True
    tables[3].save()
    found = paces(tables[0].sitting, NOON)
    assert [(pace.round, pace.lead) for pace in found] == [(2, -3), (5, 0), (7, 2), (1, None)]
    assert [(pace.behind, pace.ahead) for pace in found] == [(3, 0), (0, 0), (0, 2), (0, 0)]


@pytest.mark.parametrize(
    ("took", "now", "finish"),
    [
        # Five rounds in the ten minutes expected: five more take ten.
        (10, 10, 20),
        # (25 + 5) / (10 + 5) is twice as slow.
        (25, 25, 45),
        # Stuck in round 6: the four after it still take eight minutes.
        (10, 60, 68),
    ],
)
def test_the_expected_finish_follows_the_tables_own_pace(organiser, took, now, finish):
    [table] = draw(new_event(organiser, 4, rules=TEN_ROUNDS))
    play(table, 6)
    table.rounds.update(entered_at=NOON)
    table.rounds.filter(number=6).update(entered_at=NOON + minutes(took))
    table.sitting.tables.update(heard_at=NOON + minutes(took))
    [pace] = paces(table.sitting, NOON + minutes(now))
    assert pace.finish == NOON + minutes(finish)
    assert (pace.minutes_silent, pace.quiet) == (now - took, now == 60)
