"""The season's table on the hall screen of one of its nights."""

from functools import partial
from typing import Any

from tournaments.core.transactions import read_snapshot
from tournaments.models import Event, Series
from tournaments.series.nights import calendar
from tournaments.series.table import table_of

# Two columns of the screen, so that the night's own standings soon come round again.
BESIDE_STANDINGS = 26
BY_ITSELF = 260


def part_of_scene(event: Event, most: int) -> dict[str, Any]:
    """Empty outside a series. `season_rows` is empty until a night has a public result."""
    if event.series_id is None:
        return {}
    with read_snapshot():
        if not (series := Series.objects.filter(pk=event.series_id).first()):
            return {}
        found = calendar(series)
        table = table_of(found, found.season_on(event.day))
    return {
        "season": table,
        "season_rows": [
            (row, table.labels[row.person], table.club_of(row), table.sum_of(row))
            for row in table.rows[:most]
        ],
        "also_follows": partial(_stamps, series.pk),
    }


def _stamps(series_id: int) -> int:
    """Tells one state of the series and its finished events from another, with one query."""
    events = Event.objects.filter(series=series_id).order_by("pk")
    rows = events.values_list("series__stamp", "stamp", "finished_at")
    return hash(tuple((series, finished and stamp) for series, stamp, finished in rows))
