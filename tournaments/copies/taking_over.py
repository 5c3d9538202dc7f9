"""A spare becomes the home, and the old home stands down."""

import time
from contextlib import suppress

from django.utils.translation import gettext as _

from tournaments.accounts.users import is_first_organiser
from tournaments.common.exceptions import Conflict, Refused
from tournaments.copies import links
from tournaments.core import history
from tournaments.core.access import Actor, Visitor
from tournaments.core.transactions import changes_event, even_on_a_copy, refuse_if_copy
from tournaments.models import Action, CopyKind, CopyLink, Event, Follower

# A take-over raises the generation by at least this much, and sending after a restore by one.
TAKE_OVER_STEP = 1000


@even_on_a_copy()
@changes_event
def _take_over(event: Event, user: Visitor, by: Actor) -> None:
    if event.copy != Event.Copy.SPARE:
        return
    if (own := CopyLink.objects.filter(event=event).first()) is None:
        sentence = _(
            "The link is revoked, so this copy cannot take over. The other computer would not "
            "hear of it, and would go on taking rounds."
        )
        raise Conflict(sentence, code="link_revoked")
    # By the clock where it can be, so that of two spares that take over, the later one wins.
    event.generation = max(event.generation + TAKE_OVER_STEP, int(time.time() * 1000))
    event.copy = ""
    event.save(update_fields=["copy", "generation"])
    for other in own.others:
        with suppress(Refused):
            link = links.checked_link(other)
            kind = links.kind_of(link)
            given = {
                "kind": kind,
                # Until it answers, a guess. Pages must know of a spare that is never reached.
                "slug": event.slug if kind == CopyKind.SPARE else "",
                "paused": "" if is_first_organiser(user) else Follower.Pause.INHERITED,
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


@even_on_a_copy()
@changes_event
def catch_up(event: Event, newer: int) -> None:
    """A backup does not know of the restores that came after it."""
    if not event.copy and newer > event.generation:
        event.generation = newer
        event.save(update_fields=["generation"])
