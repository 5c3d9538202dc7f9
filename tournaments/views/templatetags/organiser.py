"""What the parts that several of the organiser's pages include need worked out."""

import re
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from tournaments.accounts.users import is_first_organiser
from tournaments.backups import local, status
from tournaments.common import limits
from tournaments.common.addresses import qr_image, reaches_phones, site_address
from tournaments.common.formatting import joined_by_and, some_names
from tournaments.demo import autoplay, season
from tournaments.demo.autoplay import VISITOR_TIMEOUT
from tournaments.draws.progress import Progress, progress
from tournaments.events.attention import attention
from tournaments.events.changed_winners import changed_winners
from tournaments.events.programme import Item, programme_of
from tournaments.events.running_late import upcoming
from tournaments.events.unsettled import unsettled
from tournaments.laptop import phones, running
from tournaments.models import Action, Event, Role, Sitting
from tournaments.printing.printed_cards import printed_for_elsewhere
from tournaments.sheets.disagreements import open_disagreements
from tournaments.sheets.paper import untyped_leavers
from tournaments.sheets.removals import rounds_in_words
from tournaments.standings.waiting_ties import waiting_ties
from tournaments.views.decorators import MemberRequest, runs_laptop
from tournaments.views.organiser.draft import questions_before_draw
from tournaments.views.printing.cards import MOST_REPRINTED

# The ways in which an event comes to this computer.
_ARRIVALS = Action.LOADED_ARCHIVE, Action.RESTORED, Action.TOOK_OVER

register = template.Library()
register.simple_tag(status.problems, name="backup_problems")
register.simple_tag(local.has_lost_database)
register.filter(is_first_organiser)
register.filter(runs_laptop)


@register.filter
def age(moment: datetime) -> str:
    fresh = timezone.now() - moment < timedelta(minutes=1)
    return _("less than a minute") if fresh else timesince(moment)


@register.filter
def wrapping(path: object) -> SafeString:
    """A browser would break a long path inside a folder's name."""
    parts = re.split(r"(?<=[/\\_])", str(path))
    return format_html_join(SafeString("<wbr>"), "{}", zip(parts))


@register.filter
def may_let_phones_in(request: HttpRequest) -> bool:
    return bool(running.controls.move) and not phones.are_let_in() and runs_laptop(request)


@register.simple_tag
def moved_address(request: HttpRequest, event: Event) -> dict[str, object] | None:
    """None while the printed QR codes lead here, or are of no more use."""
    here = site_address(request)
    if not (cards := printed_for_elsewhere(event, here)):
        return None
    printed, tables = cards[0][1], [table for table, _address in cards]
    try:
        old = urlsplit(printed)
        host, port = old.hostname, old.port or {"https": 443}.get(old.scheme, 80)
    except ValueError:
        return None
    arrivals = event.changes.filter(action__in=_ARRIVALS).values_list("action", flat=True)
    query = {"ahead": 1, "only": "-".join(str(table.pk) for table in tables[:MOST_REPRINTED])}
    return {
        "here": here,
        "printed": printed,
        "host": host,
        "port": str(port),
        "tables": tables,
        "print": reverse("score_cards", args=[event.slug, tables[0].sitting.number], query=query),
        "took_over": arrivals.last() == Action.TOOK_OVER,
    }


@register.simple_tag
def demo_state(request: MemberRequest, event: Event) -> dict[str, Any]:
    table = autoplay.visitors_tables(event).filter(finished=False).first()
    address = table and site_address(request) + reverse("host", args=[table.key])
    playing = autoplay.playing().filter(pk=event.pk).exists()
    return {
        "table": table,
        "qr": address and reaches_phones(address) and qr_image(address),
        "playing": playing,
        "paused": playing and autoplay.real_event_in_play(timezone.now()),
        "minutes": VISITOR_TIMEOUT // timedelta(minutes=1),
        "sitting": autoplay.sitting_to_skip(event),
        "season": season.season_of(request.user),
        "owns": request.actor.may(Role.OWNER),
    }


@register.inclusion_tag("desk/next_step.html")
def next_step(request: MemberRequest, event: Event) -> dict[str, Any]:
    if not request.actor.organises or event.finished_at or (state := progress(event)).unfinished:
        return {}
    return {"event": event, "state": state, **questions_before_draw(event, state)}


@register.simple_tag
def entry_list_bytes() -> str:
    return str(limits.ENTRY_LIST_BYTES)


@register.filter
def planned_time(event: Event, sitting: Sitting) -> Item | None:
    return programme_of(event).item_for(sitting.number)


register.simple_tag(upcoming)
register.simple_tag(attention)
register.simple_tag(open_disagreements)
register.simple_tag(untyped_leavers)
register.simple_tag(waiting_ties)
register.simple_tag(unsettled)
register.simple_tag(changed_winners)
register.filter(rounds_in_words)
register.filter(some_names)
register.filter(joined_by_and)
register.filter(Progress.releases_ranking)
