"""A series' nights, and the season that each belongs to."""

import datetime
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.utils import timezone

from tournaments.core import access
from tournaments.models import Event, ImportedNight, Player, Season, Series, Sitting, Table


@dataclass(frozen=True)
class Night:
    """An event, finished or not, or else a night from a file."""

    date: datetime.date
    event: Event | None = None
    imported: ImportedNight | None = None
    drawn: bool = False
    # The public may not see all of its result yet.
    held: bool = False

    @property
    def finished(self) -> bool:
        """One that is in the hall counts when it is handed back."""
        return self.event is None or (self.event.finished_at is not None and not self.event.copy)

    @property
    def under_way(self) -> bool:
        """It does not count yet, and has been drawn, or may have been in the hall."""
        return not self.finished and (self.drawn or bool(self.event and self.event.copy))

    @property
    def not_back(self) -> bool:
        """It has been finished in the hall, and is still there."""
        return bool(self.event and self.event.copy and self.event.finished_at)


@dataclass(frozen=True, eq=False)
class SeasonNights:
    season: Season
    nights: Sequence[Night]
    name: str

    @property
    def playing(self) -> int:
        return sum(night.under_way and not night.not_back for night in self.nights)

    @property
    def not_back(self) -> int:
        return sum(night.not_back for night in self.nights)


@dataclass(frozen=True)
class Calendar:
    """Every season with its nights, all in the order of their dates."""

    series: Series
    seasons: Sequence[SeasonNights]

    @property
    def nights(self) -> list[Night]:
        return [night for season in self.seasons for night in season.nights]

    @property
    def current(self) -> SeasonNights:
        """The last season that has reached its first day, or has a finished night."""
        today = timezone.localdate()
        return next(
            one
            for one in reversed(self.seasons)
            if one.season.starts_on <= today or any(night.finished for night in one.nights)
        )

    @property
    def past(self) -> Sequence[SeasonNights]:
        return self.seasons[: self.seasons.index(self.current)]

    @property
    def unfinished(self) -> list[Night]:
        return [night for night in self.nights if not night.finished]

    @property
    def latest_event(self) -> Event | None:
        return next((night.event for night in reversed(self.nights) if night.event), None)

    def season(self, pk: int | None) -> SeasonNights | None:
        """The season with that key, or without one the current."""
        if pk is None:
            return self.current
        return next((one for one in self.seasons if one.season.pk == pk), None)

    def season_on(self, day: datetime.date) -> SeasonNights:
        return self.seasons[_season_index([one.season for one in self.seasons], day)]


def calendar(series: Series) -> Calendar:
    events = series.events.annotate(
        drawn=Exists(Sitting.objects.filter(event=OuterRef("pk"))),
        entered=Exists(Player.objects.filter(event=OuterRef("pk"))),
        unconfirmed=Exists(Table.objects.filter(event=OuterRef("pk"), confirmed_at=None)),
    )
    nights = [Night(night.date, imported=night) for night in series.imported_nights.all()]
    nights += (
        Night(event.day, event, drawn=event.drawn, held=is_held(event, event.unconfirmed))
        for event in events.order_by("created_at", "pk")
    )
    seasons = list(series.seasons.all())
    by_season: list[list[Night]] = [[] for _season in seasons]
    for night in sorted(nights, key=lambda night: night.date):
        by_season[_season_index(seasons, night.date)].append(night)
    return Calendar(series, list(map(SeasonNights, seasons, by_season, _names(seasons, by_season))))


def current_season(series: Series) -> Season:
    return calendar(series).current.season


def night_count(series: Series) -> int:
    return series.events.count() + series.imported_nights.count()


def _names(seasons: Sequence[Season], by_season: Sequence[Sequence[Night]]) -> Iterator[str]:
    """A season without a name goes by its years. Spring and autumn are 2026/1 and 2026/2."""
    names = [
        season.name or _years(season, own) for season, own in zip(seasons, by_season, strict=True)
    ]
    for index, (season, name) in enumerate(zip(seasons, names, strict=True)):
        alike = not season.name and names.count(name) > 1
        yield f"{name}/{names[: index + 1].count(name)}" if alike else name


def _years(season: Season, nights: Sequence[Night]) -> str:
    days = [night.date for night in nights] or [
        timezone.localdate() if season.is_first else season.starts_on
    ]
    return "–".join(dict.fromkeys((str(days[0].year), str(days[-1].year))))


def _season_index(seasons: Sequence[Season], day: datetime.date) -> int:
    return bisect_right(seasons, day, key=lambda season: season.starts_on) - 1


def is_held(event: Event, unconfirmed: bool) -> bool:
    """Outside a series every event is held when it is finished, so there a ceremony must begin."""
    waits = event.result_held and (event.series_id is not None or event.podium_step is not None)
    return waits or not access.public_scores(event).shows(confirmed=not unconfirmed)
