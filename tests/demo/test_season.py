import pytest
from django.utils import timezone

from tests.support.building import ORGANISER, new_event
from tournaments.common.exceptions import Refused
from tournaments.core.access import Actor
from tournaments.demo import autoplay, championship, season
from tournaments.models import Event, Person, Player, Role, Series
from tournaments.players import entering
from tournaments.qualifiers.sources import from_event, from_series
from tournaments.series.details import create_series
from tournaments.series.events import next_night, set_series
from tournaments.series.nights import calendar
from tournaments.series.table import table_of

OWNER = Actor("kari", Role.OWNER)


@pytest.fixture
def event(organiser):
    return championship.start_demo(organiser)


@pytest.fixture
def series(event, organiser):
    return season.season_of(organiser)


def test_the_season_has_six_nights_and_a_table_of_14(series):
    found = calendar(series)
    table = table_of(found, found.current)
    assert (len(table.nights), len(table.rows)) == (6, 14)


def test_its_pages_and_prints_are_marked(pages, series):
    for address in ("/s/{}/", "/s/{}/person/1/", "/series/{}/", "/series/{}/roster/"):
        assert "<strong>DEMO</strong>" in pages.get(address.format(series.slug)).text
    for address in ("/o/", f"/s/{series.slug}/results.pdf?browser=1"):
        assert "DEMO · Demo club" in b"".join(pages.get(address)).decode()


def test_a_night_that_the_visitor_adds_is_marked_and_does_not_play_by_itself(event, series):
    night = next_night(series, timezone.localdate(), by=OWNER)
    assert Event.objects.get(pk=night.pk).demo
    assert list(autoplay.playing()) == [event]


@pytest.mark.parametrize(
    "mix",
    [
        lambda demo, club, real, own, user: set_series(demo, own, by=OWNER),
        lambda demo, club, real, own, user: set_series(real, club, by=OWNER),
        lambda demo, club, real, own, user: from_event(demo.slug, user, real),
        lambda demo, club, real, own, user: from_series(club.slug, None, user, real),
    ],
)
def test_it_does_not_mix_with_real_events_and_rosters(event, series, organiser, mix):
    with pytest.raises(Refused) as refusal:
        mix(event, series, new_event(organiser), create_series(organiser, "Selbu BK"), organiser)
    assert "cannot be mixed" in refusal.value.detail


@pytest.mark.parametrize("way", ["demo/delete", "delete"])
def test_it_goes_with_the_demo_and_a_real_series_stays(pages, organiser, event, series, way):
    real = create_series(organiser, "Selbu BK")
    next_night(series, timezone.localdate(), by=OWNER)
    pages.post(f"/o/{event.slug}/{way}/", {"sure": "on"})
    assert (list(Series.objects.all()), Event.objects.count()) == ([real], 0)
    assert not Person.objects.exists()


def test_a_season_with_added_people_is_kept_and_serves_the_next_demo(pages, event, series):
    night = next_night(series, timezone.localdate(), by=OWNER)
    entering.enter(night, [Player(name="Åse Bø", number=0)], by=ORGANISER)
    page = pages.post(f"/o/{event.slug}/demo/delete/", follow=True)
    assert "DEMO · Demo club is kept" in page.text
    pages.post("/demo/")
    assert list(Series.objects.all()) == [series]
