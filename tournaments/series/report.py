"""A season's table as it goes out on paper or in a file."""

from dataclasses import dataclass

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.common.formatting import days_in_words
from tournaments.core.cache import Version
from tournaments.models import Event, Series
from tournaments.series.nights import Calendar, SeasonNights
from tournaments.series.table import SeasonTable, table_of, version_of


@dataclass(frozen=True)
class SeasonReport:
    series: Series
    table: SeasonTable
    version: Version
    # The series' latest event, which lends its language and logo.
    latest: Event | None
    language: str
    # One of the season's nights is being played, or is planned.
    nights_left: bool

    @property
    def slug(self) -> str:
        return self.series.slug

    @property
    def title(self) -> str:
        return _("Season %(name)s") % {"name": self.table.name}

    @property
    def dates(self) -> str:
        days = sorted({night.date for night in self.table.nights})
        return days_in_words(days[0], days[-1] if len(days) > 1 else None) if days else ""


def report_of(found: Calendar, season: SeasonNights, *, held: bool) -> SeasonReport:
    """Call it in the `read_snapshot` in which the calendar was read."""
    latest, today = found.latest_event, timezone.localdate()
    return SeasonReport(
        found.series,
        table_of(found, season, held=held),
        version_of(found, season),
        latest,
        latest.language if latest else translation.get_language(),
        any(one.under_way or (not one.finished and one.date >= today) for one in season.nights),
    )
