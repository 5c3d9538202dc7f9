"""A programme for an event, and a short way to say what it holds."""

from datetime import date, time

from django.utils import timezone

from tests.support.building import BY
from tournaments.events import scheduling, timetable
from tournaments.events.programme import stored_programme

SATURDAY, SUNDAY = date(2027, 3, 6), date(2027, 3, 7)


def plan(event, first=SATURDAY, last=SUNDAY, starts=time(10)):
    """Saves the suggested programme, and returns it."""
    items = timetable.suggest(event, first, last, starts)
    scheduling.set_programme(event, items, version=stored_programme(event).version, **BY)
    return stored_programme(event)


def told(items):
    """Each as “day of the month, time, title”."""
    return [f"{timezone.localtime(item.starts_at):%d %H:%M} {item.title}" for item in items]


def times(event):
    return told(stored_programme(event).items)
