"""What counts in a season's table, and when."""

from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from tests.support.building import BY, change, play_results, player
from tests.support.seasons import (
    ANNE,
    BERIT,
    CATO,
    VIGDIS,
    current_table,
    day,
    held_night,
    import_night,
    new_night,
    play_night,
    roster,
    scores,
)
from tournaments.common import limits
from tournaments.common.exceptions import Refused, TooLarge
from tournaments.events import finishing, hall, screens
from tournaments.models import Prize
from tournaments.players import entering, withdrawals
from tournaments.series import imported, seasons
from tournaments.series.details import change_series, create_series
from tournaments.series.events import next_night, set_series
from tournaments.series.nights import calendar
from tournaments.series.table import table_of
from tournaments.sheets import adjustments, corrections


def test_the_table_follows_every_change_to_a_night_at_once(organiser, series, data_folder):
    import_night(series, 6, {ANNE: 120, BERIT: -5})
    event = held_night(organiser, series, 13, {ANNE: 2, BERIT: 5, CATO: 3})
    assert scores(series) == [(1, ANNE, 100), (1, BERIT, 100), (3, CATO, 50)]

    adjustments.adjust(event.sittings.get(), player(event, 1), 1, "Miscounted", **BY)
    assert scores(series) == [(1, ANNE, 125), (2, BERIT, 100), (3, CATO, 25)]
    finishing.resume(event, **BY)
    assert scores(series) == [(1, ANNE, 100), (2, BERIT, 0)]
    withdrawals.set_disqualified(player(event, 2), True, reason="Marked cards", **BY)
    finishing.finish(event, **BY)
    assert scores(series) == [(1, ANNE, 150), (2, CATO, 50), (3, BERIT, 0)]
    finishing.delete_event(event)
    assert scores(series) == [(1, ANNE, 100), (2, BERIT, 0)]
    assert roster(series) == [ANNE, BERIT]


def test_a_night_with_a_final_gives_its_result_and_the_points_of_every_game(organiser, series):
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 2}]
    event = new_night(organiser, series, 6, [ANNE, BERIT, CATO, VIGDIS], stages=stages)
    play_results(event, {1: 7, 2: 2, 3: 1, 4: 0})
    play_results(event, {1: 4, 2: 6})
    finishing.finish(event, **BY)
    third = Fraction(100, 3)
    assert scores(series) == [
        (1, BERIT, 100),
        (2, ANNE, 2 * third),
        (3, CATO, third),
        (4, VIGDIS, 0),
    ]
    change_series(series, measure="points")
    assert scores(series) == [(1, ANNE, 11), (2, BERIT, 8), (3, CATO, 1), (4, VIGDIS, 0)]


def test_a_night_is_left_out_for_as_long_as_any_of_its_result_is_held_back(organiser, series):
    event = held_night(organiser, series, 6, {ANNE: 7, BERIT: 3}, visibility="hidden")
    whole = [(1, ANNE, 100), (2, BERIT, 0)]
    assert (scores(series, held=True), scores(series)) == (whole, [])
    change(event, visibility="confirmed")
    assert scores(series) == whole
    for step, shown in ((0, []), (1, []), (2, whole)):
        hall.show_podium(event, step, **BY)
        assert scores(series) == shown
    corrections.reopen(event.tables.get(), reason="A slip", **BY)
    assert (scores(series), current_table(series).left_out) == ([], 1)


def test_a_night_with_prizes_counts_when_its_result_is_let_out(organiser, series):
    event = new_night(organiser, series, 6, [ANNE, BERIT])
    Prize.objects.create(event=event, position=1, title="Winner", places=1)
    play_night(event, {ANNE: 7, BERIT: 3})
    whole = [(1, ANNE, 100), (2, BERIT, 0)]
    assert (scores(series, held=True), scores(series)) == (whole, [])
    for held, shown in ((False, whole), (True, [])):
        screens.hold_result(event, held, **BY)
        assert scores(series) == shown


def test_the_night_after_one_with_prizes_has_none_and_counts_at_once(organiser, series):
    first = new_night(organiser, series, 6, [ANNE, BERIT])
    Prize.objects.create(event=first, position=1, title="Winner", places=1)
    second = play_night(next_night(series, day(13), **BY), {ANNE: 3, BERIT: 7})
    assert (second.prizes.count(), scores(series)) == (0, [(1, BERIT, 100), (2, ANNE, 0)])


def test_a_new_season_takes_the_nights_from_its_first_day_and_has_rules_of_its_own(series):
    import_night(series, 6, {ANNE: 9, BERIT: 1})
    import_night(series, 13, {ANNE: 1, BERIT: 9, CATO: 5})
    spring = seasons.add_season(series, day(13), name="Spring")
    seasons.add_season(series, timezone.localdate() + timedelta(days=9))
    change_series(series, measure="points")

    assert scores(series) == [(1, BERIT, 9), (2, CATO, 5), (3, ANNE, 1)]
    found = calendar(series)
    (past,) = [table_of(found, season) for season in found.past]
    assert (past.name, past.rows[0].score) == ("2026", 100)
    assert [past.labels[number] for number in past.champions] == [ANNE]
    with pytest.raises(Refused, match="Another season begins on this day"):
        seasons.add_season(series, day(13))
    seasons.drop_season(series, spring.pk)
    assert scores(series) == [(1, ANNE, 100), (1, BERIT, 100), (3, CATO, 50)]


def test_importing_a_date_again_replaces_that_night_whole_or_not_at_all(series):
    import_night(series, 6, {ANNE: 9, BERIT: 1})
    with pytest.raises(Refused, match=r"Cato Moen has more than one result on Jan\. 6, 2026"):
        import_night(series, 6, {CATO: 3, "cato  moen": 4})
    assert roster(series) == [ANNE, BERIT]

    stored = import_night(series, 6, {"anne lien": 2, CATO: 4})

    assert (stored.replaced, [one.name for one in stored.newcomers]) == ([day(6)], [CATO])
    assert (scores(series), roster(series)) == ([(1, CATO, 100), (2, ANNE, 0)], [ANNE, CATO])
    imported.remove_night(series, series.imported_nights.get().pk)
    assert scores(series) == roster(series) == []


def test_the_limits_are_named_on_every_way_in(organiser, series, monkeypatch):
    assert (limits.PEOPLE, limits.NIGHTS) == (5000, 500)
    monkeypatch.setattr(limits, "PEOPLE", 2)
    monkeypatch.setattr(limits, "NIGHTS", 2)
    event = new_night(organiser, series, 1, [ANNE, BERIT])
    outside = new_night(organiser, None, 2, [CATO])
    for crowding in (
        lambda: entering.add_player(event, CATO, **BY),
        lambda: import_night(series, 6, {CATO: 1}),
        lambda: set_series(outside, series, **BY),
    ):
        with pytest.raises(TooLarge, match="at most 2 people"):
            crowding()
    import_night(series, 6, {ANNE: 1})
    import_night(series, 6, {BERIT: 1})
    for one_more in (
        lambda: next_night(series, day(7), **BY),
        lambda: import_night(series, 7, {ANNE: 1}),
        lambda: set_series(outside, series, **BY),
    ):
        with pytest.raises(TooLarge, match="at most 2 nights"):
            one_more()
    assert (roster(series), organiser.memberships.count()) == ([ANNE, BERIT], 2)


def test_two_nameless_seasons_of_one_year_are_told_apart(series):
    for number in (6, 13, 20):
        import_night(series, number, {ANNE: 1})
    seasons.add_season(series, day(10))
    seasons.add_season(series, day(15), name="Cup")
    assert [season.name for season in calendar(series).seasons] == ["2026/1", "2026/2", "Cup"]


def test_the_table_says_what_parts_equal_sums(visitor, organiser):
    series, rule = create_series(organiser, "Selbu"), "Equal sums are ranked by the best night"
    import_night(series, 6, {ANNE: 3, BERIT: 2, CATO: 1})
    assert rule not in visitor.get("/s/selbu/").text

    import_night(series, 7, {ANNE: 1, BERIT: 2, CATO: 3})
    assert rule in visitor.get("/s/selbu/").text
