"""What heads an event's documents: its date and venue, its sittings' names and how far it is."""

from collections.abc import Callable
from functools import cache

from django.utils.translation import gettext as _

from tournaments.common.formatting import days_in_words, sitting_title
from tournaments.core.access import VisibleScores
from tournaments.draws.progress import progress
from tournaments.models import Event, Table
from tournaments.standings.games import by_sitting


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


def how_far(event: Event, scores: VisibleScores, stage: int | None = None) -> str:
    """The last sitting that the figures draw on, and whether they hold all of it."""
    sittings = by_sitting(event, scores).values()
    tables = [t for games in sittings for t in games if stage is None or t.stage <= stage]
    last = max((table.sitting for table in tables if table.game), default=0)
    if not last:
        return _("No game counts yet")
    if event.finished_at:
        return _("After sitting %(number)d") % {"number": last}
    all_shown = scores is VisibleScores.ALL
    if all(t.finished and (t.game or all_shown) for t in tables if t.sitting <= last):
        sentence = _("After sitting %(number)d of %(planned)d")
    else:
        sentence = _("During sitting %(number)d of %(planned)d")
    return sentence % {"number": last, "planned": progress(event).planned}
