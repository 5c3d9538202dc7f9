"""What pages show of an event's copies."""

from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format

from tournaments.common.addresses import site_of
from tournaments.copies import borrowing, leftovers, line, links, sending
from tournaments.copies.offer import NEW_HOME
from tournaments.copies.receiving import SILENCE
from tournaments.models import Action, Change, CopyKind, CopyLink, Event, Follower, Loan, Series
from tournaments.views.change_wording import change_in_short

register = template.Library()
register.filter("follower_fault", line.fault_of)
register.filter("is_resting", sending.is_resting)
register.filter("site_of_link", site_of)
register.filter("origin_of", borrowing.origin_of)
register.filter("is_origin", links.is_origin)
register.filter("new_homes", leftovers.new_homes)
register.filter("change_in_short", change_in_short)


@register.filter
def loan_of(event: Event) -> Loan | None:
    return Loan.of(event)


@register.filter
def has_former_home(where: Event | Series) -> bool:
    events = [where] if isinstance(where, Event) else where.events.all()
    return Change.objects.filter(event__in=events, action__in=NEW_HOME).exists()


@register.filter
def has_used_its_spare(event: Event, followers: list[Follower]) -> bool:
    if event.copy or event.finished_at or not (event.generation and event.home_secret):
        return False
    has_one = any(follower.kind == CopyKind.SPARE for follower in followers)
    return not has_one and event.changes.filter(action=Action.TOOK_OVER).exists()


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
    asked = (
        one
        for one in followers
        if not links.is_origin(one.link) or one.paused == Follower.Pause.RESTORED
    )
    return {follower.paused for follower in asked if follower.paused}
