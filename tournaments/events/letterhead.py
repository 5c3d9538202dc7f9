"""What heads an event's documents: its date and venue, and the names of its sittings."""

from collections.abc import Callable
from functools import cache

from tournaments.common.formatting import days_in_words, sitting_title
from tournaments.draws.progress import progress
from tournaments.models import Event, Table


def dates(event: Event) -> str:
    return days_in_words(event.date, event.end_date) if event.date else ""


def date_and_venue(event: Event) -> str:
    return " · ".join(filter(None, [dates(event), event.venue]))


def sitting_titles(event: Event) -> dict[int, str]:
    """By primary key. They leave out how many sittings there are, which may change after print."""
    found = progress(event)
    return {
        s.pk: sitting_title(s.number, s.stage.number, len(found.stages)) for s in found.sittings
    }


def table_titles(event: Event) -> Callable[[Table], str]:
    """As `sitting_titles`, with a table's group in the stage's place."""
    found = progress(event)
    numbers = {s.pk: (s.number, s.stage.number, len(found.stages)) for s in found.sittings}
    title = cache(lambda sitting, group: sitting_title(*numbers[sitting], group))
    return lambda table: title(table.sitting_id, table.group)
