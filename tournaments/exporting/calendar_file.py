"""An event's programme as an iCalendar file."""

from datetime import date, timedelta

import icalendar
from django.http import HttpResponse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core.downloads import download
from tournaments.events.programme import programme_of
from tournaments.models import Event


def calendar_download(event: Event, address: str) -> HttpResponse:
    """An entry for each item, or without a programme one for the event's days.

    Times are in UTC, so that they are right in any zone and on both sides of summer time.
    """
    if event.date is None:
        raise Conflict(_("The event has no date yet."), code="no_date")
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Bondebridge//Programme//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", event.title)

    def add(uid: str, summary: str, starts: date, length: timedelta) -> None:
        entry = icalendar.Event()
        entry.add("uid", f"{uid}@bondebridge")
        entry.add("dtstamp", timezone.now())
        # A calendar takes a new time for an entry only where this has risen.
        entry.add("sequence", event.revision)
        entry.add("summary", summary)
        entry.add("dtstart", starts)
        entry.add("duration", length)
        entry.add("url", address)
        if event.venue:
            entry.add("location", event.venue)
        calendar.add_component(entry)

    with translation.override(event.language):
        for item in (programme := programme_of(event)).items:
            length = timedelta(minutes=item.minutes)
            add(item.uid, f"{item.title} – {event.title}", item.starts_at, length)
    if not programme:
        length = (event.end_date or event.date) - event.date + timedelta(days=1)
        add(f"event-{event.created_at.timestamp():.6f}", event.title, event.date, length)
    return download(event, "programme", "ics", calendar.to_ical())
