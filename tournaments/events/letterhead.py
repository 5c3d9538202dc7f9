"""What heads an event's documents: its logo, date and venue, and the names of its sittings."""

from zlib import crc32

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.common.formatting import stage_name
from tournaments.draws.progress import progress
from tournaments.models import Event, Logo


def logo_of(event: Event) -> bytes | None:
    png = Logo.objects.filter(event=event).values_list("png", flat=True).first()
    return bytes(png) if png else None


def logo_address(event: Event, png: bytes) -> str:
    """Changes with the picture, so that no browser shows an old one."""
    return f"{reverse('logo', args=[event.slug])}?{crc32(png):x}"


def date_and_venue(event: Event) -> str:
    return " · ".join(filter(None, [date_format(event.date) if event.date else "", event.venue]))


def sitting_titles(event: Event) -> dict[int, str]:
    """By primary key. They leave out how many sittings there are, which may change after print."""
    found = progress(event)
    titles = {}
    for sitting in found.sittings:
        title = _("Sitting %(number)d") % {"number": sitting.number}
        stage = stage_name(sitting.stage.number, len(found.stages))
        titles[sitting.pk] = f"{title} · {stage}" if stage else title
    return titles
