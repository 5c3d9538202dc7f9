"""What pages show of an event's copies."""

from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.common.addresses import site_of
from tournaments.copies import borrowing, line, links
from tournaments.copies.receiving import SILENCE
from tournaments.models import Change, CopyLink, Event, Follower, Loan

register = template.Library()
register.filter("follower_fault", line.fault_of)
register.filter("site_of_link", site_of)
register.filter("origin_of", borrowing.origin_of)
register.filter("is_origin", links.is_origin)


@register.filter
def loan_of(event: Event) -> Loan | None:
    return Loan.of(event)


@register.filter
def last_heard(event: Event) -> datetime | None:
    return CopyLink.objects.filter(event=event).values_list("heard_at", flat=True).first()


@register.filter(expects_localtime=True)
def day_and_time(moment: datetime) -> str:
    return f"{date_format(moment, 'MONTH_DAY_FORMAT')}, {moment:%H:%M}"


@register.filter
def is_lately(moment: datetime | None) -> bool:
    return moment is not None and timezone.now() - moment < SILENCE


@register.filter
def paused_followers(followers: list[Follower]) -> set[str]:
    """The server that the event came from is asked about on its own."""
    asked = (one for one in followers if not links.is_origin(one.link) or one.paused == "restored")
    return {follower.paused for follower in asked if follower.paused}


@register.filter
def change_in_short(change: Change) -> str:
    facts = change.facts
    if numbers := facts.get("players") or ([facts["player"]] if "player" in facts else []):
        listed = ", ".join(map(str, numbers))
        if "points" in facts:
            return _("An adjustment for start number %(numbers)s") % {"numbers": listed}
        return _("A change for start number %(numbers)s") % {"numbers": listed}
    if "sitting" in facts:
        return _("The draw or the clock of sitting %(number)s") % {"number": facts["sitting"]}
    if "protest" in facts:
        return _("Protest number %(number)s") % {"number": facts["protest"]}
    return _("The event's settings, sign-ups or result")
