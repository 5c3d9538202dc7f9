from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from scoring import seating
from scoring.errors import Refusal
from scoring.rules import V2
from tests.support.building import ORGANISER, SHORT, draw, play, save
from tests.support.formats import FINAL, ONE_ROUND, quick_event, score, score_sitting, seated
from tournaments.common.exceptions import Conflict, Refused
from tournaments.draws import drawing
from tournaments.events import finishing
from tournaments.events.format import add_stage, change_event, change_stage, drop_stage
from tournaments.models import Stage
from tournaments.sheets.table_sheet import sheets_of
from tournaments.standings.ranking import compute


@pytest.fixture
def ahead(organiser):
    """Three sittings published, and one table of the first played."""
    event = quick_event(organiser, stages=[{"sitting_count": 3}, FINAL])
    drawing.draw_stage(event.stages.first(), by=ORGANISER)
    score(event.tables.get(sitting__number=1, number=1), {})
    return event


@pytest.fixture
def final(organiser):
    """The final is published, with players 1, 2, 3 and 5."""
    event = quick_event(organiser, stages=[{"sitting_count": 1}, FINAL])
    draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])
    score_sitting(event, {1: 13, 2: 10, 3: 10, 5: 13})
    draw(event)
    return event


def ladders(event):
    return [sitting.game_rules.cards for sitting in event.sittings.all()]


def marks(event):
    return sorted(set(event.tables.values_list("sitting__number", "reprint", "epoch")))


def test_new_rules_reach_the_published_sittings_that_have_not_begun(ahead):
    change_event(ahead, rules=SHORT, by=ORGANISER)
    assert ladders(ahead) == [(3,), (1, 2, 3), (1, 2, 3)]
    assert marks(ahead) == [(1, False, 0), (2, True, 1), (3, True, 1)]


def test_saving_the_same_rules_again_changes_nothing(ahead):
    revision = type(ahead).objects.get().revision
    change_stage(ahead.stages.first(), rules=None, sitting_count=3, by=ORGANISER)
    change_event(ahead, rules=ONE_ROUND, name="Selbu Open", by=ORGANISER)
    assert (ahead.revision, {epoch for *_, epoch in marks(ahead)}) == (revision, {0})


def test_published_sittings_can_be_spared_and_given_the_rules_later(ahead):
    change_stage(ahead.stages.first(), rules=SHORT, keep_published=True, by=ORGANISER)
    change_event(ahead, name="NM", by=ORGANISER)
    assert ladders(ahead) == [(3,)] * 3
    change_stage(ahead.stages.first(), rules=SHORT, by=ORGANISER)
    assert ladders(ahead) == [(3,), (1, 2, 3), (1, 2, 3)]


def test_bids_alone_fix_a_sittings_rules(organiser):
    event = quick_event(organiser)
    save(draw(event)[1], 1, [0, 0, 0, 0])
    change_event(event, rules=SHORT, by=ORGANISER)
    assert ladders(event) == [(3,)]


def test_a_stage_with_rules_of_its_own_keeps_them(organiser):
    event = quick_event(organiser, stages=[{"sitting_count": 1, "rules": SHORT}])
    draw(event)
    change_event(event, rules=V2, by=ORGANISER)
    assert ladders(event) == [(1, 2, 3)]


def test_rules_too_small_for_a_published_table_are_refused_whole(ahead):
    with pytest.raises(Conflict, match="Sitting 2 has a table of more than 3"):
        change_event(ahead, name="NM", rules=replace(SHORT, max_players=3), by=ORGANISER)
    ahead.refresh_from_db()
    assert (ahead.name, ahead.game_rules, ahead.table_size) == ("Selbu Open", ONE_ROUND, 4)


def test_rules_for_smaller_tables_bring_the_table_size_down(organiser):
    event = quick_event(organiser, 6, table_size=5)
    change_event(event, rules=replace(SHORT, max_players=3), by=ORGANISER)
    assert (event.table_size, len(draw(event))) == (3, 2)


def test_dropping_published_sittings_takes_them_back(ahead):
    change_stage(ahead.stages.first(), sitting_count=1, by=ORGANISER)
    assert (len(seated(ahead)), ahead.stages.first().sitting_count) == (1, 1)


def test_a_sitting_that_has_begun_cannot_be_dropped(ahead):
    score(ahead.tables.get(sitting__number=2, number=1), {})
    with pytest.raises(Conflict, match="Sitting 2 has begun"):
        change_stage(ahead.stages.first(), sitting_count=1, by=ORGANISER)
    with pytest.raises(Conflict, match="A round has been entered"):
        drop_stage(ahead.stages.first(), by=ORGANISER)
    assert len(seated(ahead)) == 3


def test_an_added_sitting_is_planned_around_those_played(organiser):
    event = quick_event(organiser, 20, stages=[{"sitting_count": 2}])
    drawing.draw_stage(event.stages.get(), seed=1, by=ORGANISER)
    change_stage(event.stages.get(), sitting_count=3, by=ORGANISER)
    draw(event, force=True)
    assert (len(seated(event)), seating.repeats(seated(event))) == (3, 0)


def test_leaving_spread_leaves_its_seed_behind(organiser):
    event = quick_event(organiser)
    draw(event, seed=10**9)
    change_stage(event.stages.get(), seating="random", by=ORGANISER)
    assert draw(event, force=True)[0].sitting.seed != 10**9


@pytest.mark.parametrize(
    ("number", "change"), [(1, {"sitting_count": 2}), (1, {"ranking": ["made"]}), (2, {"cut": 5})]
)
def test_what_the_cut_rests_on_is_fixed_once_it_is_made(final, number, change):
    with pytest.raises(Conflict) as refused:
        change_stage(final.stages.get(number=number), by=ORGANISER, **change)
    assert [refused.value.attr] == list(Stage.by_public_names(change))


def test_carry_over_can_change_until_the_stage_begins(final):
    change_stage(final.stages.last(), carry_over=True, by=ORGANISER)
    score_sitting(final)
    assert [row.figures.points for row in compute(final).by_stage[1]] == [13, 13, 10, 10]
    with pytest.raises(Conflict):
        change_stage(final.stages.last(), carry_over=False, by=ORGANISER)


def test_the_events_new_ranking_leaves_a_closed_stage_alone(final):
    change_event(final, ranking=["made"], by=ORGANISER)
    assert [stage.measures[0] for stage in final.stages.all()] == ["points", "made"]


def test_dropping_a_published_final_makes_qualifying_the_result(final):
    drop_stage(final.stages.last(), by=ORGANISER)
    assert [row.player for row in compute(final).result][:4] == [1, 5, 2, 3]
    with pytest.raises(Conflict, match="at least one stage"):
        drop_stage(final.stages.get(), by=ORGANISER)


@pytest.mark.parametrize("number", [2, 4])
def test_a_new_stage_comes_right_after_those_drawn(final, number):
    with pytest.raises(Refused, match="must come after"):
        add_stage(final, number=number, sitting_count=1, by=ORGANISER)


def test_a_finished_event_keeps_its_format_but_can_be_listed(final):
    score_sitting(final)
    finishing.finish(final, by=ORGANISER)
    change_event(final, listed=True, table_size=4, by=ORGANISER)
    with pytest.raises(Conflict, match="finished"):
        change_event(final, ranking="placement", by=ORGANISER)
    final.refresh_from_db()
    assert (final.listed, final.ranking) == (True, "points")


@pytest.mark.parametrize("seed", range(2))
def test_no_change_of_format_alters_what_has_been_played(organiser, seed):
    rng = Random(seed)
    event = quick_event(organiser, 7, stages=[{"sitting_count": 2}, FINAL])
    options = {
        "sitting_count": [1, 2, 3],
        "rules": [None, SHORT, ONE_ROUND],
        "seating": ["spread", "swiss", "random"],
        "cut": [None, 3, 6],
        "carry_over": [True, False],
        "ranking": [None, "placement", ["made"]],
    }

    def change():
        stage, (field, values) = rng.choice(event.stages.all()), rng.choice([*options.items()])
        rng.choice(
            [
                lambda: change_stage(stage, by=ORGANISER, **{field: rng.choice(values)}),
                lambda: change_event(event, rules=rng.choice([SHORT, ONE_ROUND]), by=ORGANISER),
                lambda: change_event(event, ranking=rng.choice(["points", ["made"]]), by=ORGANISER),
                lambda: add_stage(event, number=stage.number + 1, sitting_count=1, by=ORGANISER),
                lambda: drop_stage(stage, by=ORGANISER),
            ]
        )()

    def played():
        sheets = sheets_of(event.tables.filter(started=True))
        return [(game.table.key, game.table.epoch, game.sheet, game.totals) for game in sheets]

    for _ in range(12):
        with suppress(Refusal):
            draw(event, lot=True, force=True, seed=seed)
        for table in event.tables.filter(finished=False)[: rng.randrange(3)]:
            play(table)
        before, closed = played(), compute(event).by_stage[:-1]
        with suppress(Refusal):
            change()
        event.refresh_from_db()
        assert played() == before
        still_closed = compute(event).by_stage[:-1]
        if before:
            assert still_closed == closed[: len(still_closed)]
        numbers = [stage.number for stage in event.stages.all()]
        assert numbers == list(range(1, len(numbers) + 1))
