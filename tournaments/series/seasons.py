"""Beginning a new season, changing one, and taking one away."""

import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.exceptions import Conflict, Gone, Refused, TooLarge
from tournaments.models import Season, Series
from tournaments.series.nights import Calendar
from tournaments.series.transactions import changes_series

_MOST_SEASONS = 100
RULES = ("measure", "best", "minimum")


@changes_series
def add_season(series: Series, /, starts_on: datetime.date, **fields: Any) -> Season:
    """It takes over the nights from that day on, and the rules that it is not given."""
    if series.seasons.count() >= _MOST_SEASONS:
        raise TooLarge(_("A series can hold at most %(most)d seasons.") % {"most": _MOST_SEASONS})
    before = series.seasons.filter(starts_on__lte=starts_on).last()
    season = Season(series=series, **{name: getattr(before, name) for name in RULES})
    return _store(season, fields | {"starts_on": starts_on})


@changes_series
def change_season(series: Series, pk: int, /, **fields: Any) -> Season:
    season = _season(series, pk)
    if season.is_first and "starts_on" in fields:
        raise Refused(_("The first season has no first day."), attr="starts_on")
    return _store(season, fields)


@changes_series
def drop_season(series: Series, pk: int) -> None:
    """Its nights go to the season before."""
    season = _season(series, pk)
    if season.is_first:
        raise Conflict(_("The first season cannot be taken away."), code="first_season")
    season.delete()


def first_free_day(found: Calendar) -> datetime.date:
    """Today, or the day after the last night that has been played if that is later."""
    played = [night.date for night in found.nights if night.finished or night.drawn]
    days = (day + datetime.timedelta(days=1) for day in played[-1:] if day < datetime.date.max)
    return max([timezone.localdate(), *days])


def _season(series: Series, pk: int) -> Season:
    if season := series.seasons.filter(pk=pk).first():
        return season
    raise Gone


def _store(season: Season, fields: dict[str, Any]) -> Season:
    others = season.series.seasons.exclude(pk=season.pk)
    if "starts_on" in fields and others.filter(starts_on=fields["starts_on"]).exists():
        raise Refused(_("Another season begins on this day."), code="unique", attr="starts_on")
    for name, value in fields.items():
        setattr(season, name, value)
    season.name = names.tidy(season.name)
    season.save()
    return season
