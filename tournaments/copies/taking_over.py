"""A spare becomes the home, and the old home stands down."""

import time
from contextlib import suppress

from django.utils.translation import gettext as _

from tournaments.accounts.users import has_first_organiser, is_first_organiser
from tournaments.common.exceptions import Conflict, Refused
from tournaments.copies import links
from tournaments.core import history
from tournaments.core.access import Actor, Visitor
from tournaments.core.transactions import changes_event, even_on_a_copy, refuse_if_copy
from tournaments.models import Action, CopyLink, Event, Follower


@even_on_a_copy()
@changes_event
def _take_over(event: Event, user: Visitor, by: Actor) -> None:
    if event.copy != Event.Copy.SPARE:
        return
    # By the clock where it can be, so that of two spares that take over, the later one wins.
    event.copy, event.generation = "", max(event.generation + 2, int(time.time() * 1000))
    event.save(update_fields=["copy", "generation"])
    agreed = is_first_organiser(user) or not has_first_organiser()
    inherited = CopyLink.objects.filter(event=event).values_list("others", flat=True).first()
    for other in inherited or ():
        with suppress(Refused):
            link = links.checked_link(other)
            given = {
                "kind": links.kind_of(link),
                "paused": "" if agreed else Follower.Pause.INHERITED,
            }
            event.followers.get_or_create(link=link, defaults=given)
    history.add(event, by, Action.TOOK_OVER)


def take_over(event: Event, user: Visitor, *, by: Actor) -> None:
    """A second press changes nothing."""
    _take_over(event, user, by)
    refuse_if_copy(event)
    if not event.changes.filter(action=Action.TOOK_OVER).exists():
        raise Conflict(_("This is the event's home, and not a spare."), code="not_a_spare")


@even_on_a_copy()
@changes_event
def stand_down(event: Event, newer: int, *, recalled: bool = False) -> None:
    """The event keeps all that it holds, and takes no more writes."""
    if not event.copy and newer > event.generation:
        event.copy = Event.Copy.RECALLED if recalled else Event.Copy.FORMER_HOME
        event.save(update_fields=["copy"])
        history.outdate_pages(event)
