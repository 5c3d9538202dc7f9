"""The season's table on the hall screen."""

import re

import pytest

from tests.support.building import BY, change, draw, save
from tests.support.replies import text, words
from tests.support.seasons import ANNE, BERIT, CATO, VIGDIS, import_night, new_night
from tournaments.events import finishing, hall, screens
from tournaments.players import editing

AFTER_ONE_NIGHT = f"1 {ANNE} 100.00 1 2 {VIGDIS} 50.00 1 3 {BERIT} 0.00 1"
EVERYONE = [ANNE, BERIT, CATO, VIGDIS, "Dag Rui", "Eli Sand"]


@pytest.fixture
def night(organiser, series):
    return new_night(organiser, series, 13, EVERYONE, stages=[{"sitting_count": 2}])


@pytest.fixture
def season(visitor, night):
    """The rows of the season's table on the screen, or None."""

    def shown(query=""):
        page = visitor.get(f"/e/{night.slug}/hall/{query}").text
        found = re.search(r'<table id="season".*?<tbody>(.*?)</tbody>', page, re.DOTALL)
        return found and words(found[1])

    return shown


def test_it_shows_between_sittings_and_waits_for_the_ceremony(night, season):
    first, second = draw(night, tables=[[1, 2, 3], [4, 5, 6]])
    save(first, 1, [10] * 3, [0, 0, 10])
    assert season() is None
    save(second, 1, [10] * 3, [2, 3, 5])
    assert season() == AFTER_ONE_NIGHT
    change(night, visibility="hidden")
    assert season() == AFTER_ONE_NIGHT
    change(night, visibility="live")
    tables = draw(night, tables=[[1, 2, 3], [4, 5, 6]])
    assert (season(), season("?seen=1")) == (AFTER_ONE_NIGHT, None)

    for table in tables:
        save(table, 1, [10] * 3, [0, 1, 9])
    screens.steer(night, 2, "season", **BY)
    finishing.finish(night, **BY)
    assert f"{CATO} 100.00 1" in season()
    screens.hold_result(night, True, **BY)
    assert (season(), season("?screen=2")) == (None, None)
    screens.hold_result(night, False, **BY)
    hall.show_podium(night, 1, **BY)
    assert season("?screen=2") is None
    screens.hold_result(night, False, **BY)
    assert f"{CATO} 100.00 1" in season("?screen=2")


def test_a_single_tables_sheet_gives_way_when_its_game_is_over(night, season):
    editing.set_for_all(night, [1, 2, 3], "checked_in", True, **BY)
    change(night, checked_in_only=True)
    (table,) = draw(night, tables=[[1, 2, 3]])
    assert season() is None
    save(table, 1, [10] * 3, [1, 2, 7])
    assert season() == AFTER_ONE_NIGHT


def test_a_kept_page_follows_the_other_nights(visitor, series, night, season):
    screens.steer(night, 1, "season", **BY)
    assert season() == season() == AFTER_ONE_NIGHT
    earlier = series.events.exclude(pk=night.pk).get()
    change(earlier, visibility="hidden")
    assert season() is None
    assert "1 night is not counted here" in text(visitor, f"/e/{night.slug}/hall/")
    import_night(series, 1, {CATO: 1})
    assert season() == f"1 {CATO} 100.00 1"
    change(earlier, visibility="live")
    assert ANNE in season()
    finishing.resume(earlier, **BY)
    assert season() == f"1 {CATO} 100.00 1"
