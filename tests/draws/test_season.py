"""A night in a series is drawn with an eye to the season so far."""

import json

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring import seating
from tests.support.building import BY, draw, player
from tests.support.commands import printed
from tests.support.seasons import ANNE, BERIT, CATO, VIGDIS, day, new_night, number_of
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.draws import drafts, drawing, inputs, season
from tournaments.players import withdrawals
from tournaments.series import people
from tournaments.series.details import create_series
from tournaments.series.events import set_series
from tournaments.series.seasons import add_season

FOUR = [ANNE, BERIT, CATO, VIGDIS]
NINE = [*FOUR, "Dag Moe", "Eli Rui", "Finn Tveit", "Gro Haug", "Hans Berg"]


@pytest.fixture
def series(organiser):
    return create_series(organiser, "Selbu BK")


@pytest.fixture
def night(organiser, series):
    def make(number, names=FOUR, sittings=1, **options):
        options = {"table_size": 2, "stages": [{"sitting_count": sittings}]} | options
        event = new_night(organiser, series, number, names, **options)
        event.refresh_from_db()
        return event

    return make


@pytest.fixture
def verified(tmp_path):
    def verify(archive):
        (path := tmp_path / "night.json").write_bytes(archive)
        return printed("verify", path, "--draws").splitlines()[-1]

    return verify


def company(tables):
    return {frozenset(table.seats.values_list("player__name", flat=True)) for table in tables}


def so_far(event):
    stage = event.stages.last()
    return season.so_far(event, stage, inputs.players_to_seat(event, stage))


@pytest.mark.parametrize("method", ["spread", "swiss"])
def test_everyone_meets_everyone_though_the_seed_is_the_same_each_night(night, method):
    stages = [{"sitting_count": 1, "seating": method}]
    met = [company(draw(night(n, FOUR[n:] + FOUR[:n], stages=stages), seed=1)) for n in (1, 2, 3)]
    assert len(set().union(*met)) == 6


def test_the_season_is_told_in_tonights_start_numbers(night, series):
    draw(night(1, [ANNE, BERIT, "Cato Moe", "Dag Lund"]), tables=[[1, 2], [3, 4]])
    tonight = night(8, [CATO, BERIT, ANNE, VIGDIS])
    assert so_far(tonight) == [[[3, 2], [0, 0]]]
    people.merge(series, number_of(series, CATO), number_of(series, "Cato Moe"), **BY)
    assert so_far(tonight) == [[[3, 2], [1, 0]]]
    withdrawals.set_withdrawn(player(tonight, 3), True, **BY)
    assert so_far(tonight) == [[[0, 2], [1, 0]]]
    add_season(series, day(8))
    assert so_far(tonight) == []


def test_tonights_earlier_stage_counts_and_a_long_season_loses_its_oldest(night, monkeypatch):
    draw(night(2), tables=[[1, 3], [2, 4]])
    draw(night(1), tables=[[1, 2], [3, 4]])
    tonight = night(3, stages=[{"sitting_count": 1}, {"sitting_count": 1}])
    draw(tonight, tables=[[1, 4], [2, 3]])
    assert [sitting[0] for sitting in so_far(tonight)] == [[1, 2], [1, 3], [1, 4]]
    monkeypatch.setattr(limits, "SEASON_SEATS", 11)
    assert [sitting[0] for sitting in so_far(tonight)] == [[1, 3], [1, 4]]


def test_outside_a_series_the_draw_is_the_seeds_alone(night):
    plain = seating.plan([1, 2, 3, 4], [2, 2], 1, seed=5)[0]
    draw(night(1), tables=plain)
    tonight = night(8)
    assert inputs.as_seating(drawing.make_draft(tonight, seed=5).tables) != plain
    set_series(tonight, None, **BY)
    draft = drawing.make_draft(tonight, seed=5)
    assert (inputs.as_seating(draft.tables), "season" in draft.basis) == (plain, False)


def test_a_change_to_another_night_upsets_neither_a_draft_nor_a_plan(night, verified):
    earlier = night(1, NINE, 2, table_size=3)
    draw(earlier, seed=1), draw(earlier, force=True)
    tonight = night(8, NINE, 2, table_size=3)
    draft = drawing.make_draft(tonight, seed=1)
    set_series(earlier, None, **BY)
    drafts.publish_draft(tonight, draft.stamp, whole_stage=True, **BY)

    assert inputs.as_lists(inputs.seatings(tonight.sittings.all())[1]) == draft.plan["sittings"][1]
    assert [len(sitting.basis["season"]) for sitting in tonight.sittings.all()] == [2, 2]
    assert verified(export_event(tonight)).endswith("their seeds: 2. Set by hand: 0.")


def test_an_archive_shows_its_draws_after_a_withdrawal_and_a_merge(night, series, verified):
    draw(night(1, [*NINE[:8], "Hans Borg"], table_size=3), seed=1)
    tonight = night(8, NINE, 3, table_size=3)
    draw(tonight, seed=2)
    people.merge(series, number_of(series, "Hans Borg"), number_of(series, "Hans Berg"), **BY)
    withdrawals.set_withdrawn(player(tonight, 1), True, **BY)
    draw(tonight, force=True)
    draw(tonight, force=True, tables=[[2, 3, 4, 5], [6, 7, 8, 9]])
    archive = export_event(tonight)
    assert verified(archive) == "Draws that follow from their seeds: 2. Set by hand: 1."

    changed = json.loads(archive)
    del changed["sittings"][0]["drawn_from"]["season"]
    with pytest.raises(CommandError, match="seed gives other tables: 1"):
        verified(json.dumps(changed).encode())
    assert b'"season"' not in export_event(tonight, public=True)


def test_a_draft_takes_its_season_along_to_a_laptop(night, stranger):
    draw(night(1), tables=[[1, 2], [3, 4]])
    draw(night(2), tables=[[1, 3], [2, 4]])
    drawing.make_draft(tonight := night(8))
    away = load(export_event(tonight), stranger).event
    assert away.series is None
    assert frozenset({ANNE, VIGDIS}) in company(draw(away, seed=9))
    assert len(away.sittings.get().basis["season"]) == 2


def test_an_archive_with_a_season_past_the_limit_is_refused(night, stranger):
    draw(tonight := night(1))
    archive = json.loads(export_event(tonight))
    archive["sittings"][0]["drawn_from"]["season"] = [[[1, 2, 3, 4]] * 5001]
    with pytest.raises(Refused, match=r"drawn_from\.season"):
        load(json.dumps(archive).encode(), stranger)


def test_a_long_season_takes_no_more_queries(night):
    counts = []
    for number in range(1, 6):
        tonight = night(number)
        with CaptureQueriesContext(connection) as made:
            assert len(so_far(tonight)) == number - 1
        counts.append(len(made))
        draw(tonight)
    assert len(set(counts[1:])) == 1
