from datetime import UTC, datetime, timedelta

import pytest

from tests.support.building import ORGANISER, draw, new_event
from tournaments.common.exceptions import Conflict
from tournaments.draws import clocks


def at(minute):
    return datetime(2030, 5, 4, 12, tzinfo=UTC) + timedelta(minutes=minute)


@pytest.fixture
def sitting(organiser):
    return draw(new_event(organiser, 4))[0].sitting


@pytest.fixture
def at_minute(monkeypatch):
    return lambda minute: monkeypatch.setattr("django.utils.timezone.now", lambda: at(minute))


def test_a_limit_without_a_start_runs_from_now(sitting, at_minute):
    at_minute(3)
    clocks.set_clock(sitting, None, 60, by=ORGANISER)
    assert (sitting.starts_at, sitting.ends_at) == (at(3), at(63))


@pytest.mark.parametrize(("paused", "resumed", "ends"), [(10, 17, 67), (-9, -2, 60), (-9, 4, 64)])
def test_a_pause_costs_no_playing_time(sitting, at_minute, paused, resumed, ends):
    clocks.set_clock(sitting, at(0), 60, by=ORGANISER)
    at_minute(paused)
    clocks.pause(sitting, by=ORGANISER)
    at_minute(resumed)
    clocks.pause(sitting, by=ORGANISER)
    clocks.resume(sitting, by=ORGANISER)
    assert (sitting.ends_at, sitting.paused_at) == (at(ends), None)


@pytest.mark.parametrize(("now", "minutes", "ends"), [(10, 5, 65), (10, -5, 55), (70, 5, 75)])
def test_added_minutes_are_minutes_to_play(sitting, at_minute, now, minutes, ends):
    clocks.set_clock(sitting, at(0), 60, by=ORGANISER)
    at_minute(now)
    clocks.extend(sitting, minutes, by=ORGANISER)
    assert sitting.ends_at == at(ends)


def test_there_is_nothing_to_pause_without_a_limit(sitting):
    with pytest.raises(Conflict, match="no time limit"):
        clocks.pause(sitting, by=ORGANISER)
