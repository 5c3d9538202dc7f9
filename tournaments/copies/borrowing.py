"""The laptop's side of a day in the hall: loading the server's file, and handing the event back."""

import secrets

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils.translation import gettext as _

from tournaments.archiving import loading
from tournaments.archiving.errors import damaged, does_not_fit
from tournaments.archiving.format import Ticket
from tournaments.archiving.loading import Loaded
from tournaments.common.exceptions import Conflict, Refused
from tournaments.copies import format, line, links, packing
from tournaments.copies.format import Reply, Sending
from tournaments.copies.line import LineFault
from tournaments.copies.sending import require_first_organiser
from tournaments.core import history
from tournaments.core.access import Visitor
from tournaments.core.transactions import (
    changes_event,
    even_on_a_copy,
    read_snapshot,
    refuse_if_copy,
)
from tournaments.models import CopyKind, Event, Follower, Loan, SharedCode

_ON_ITS_WAY = Event.Copy.RETURNING, Event.Copy.RETURNED
_OVER = Event.Copy.RETURNED, Event.Copy.RECALLED, Event.Copy.FORMER_HOME


def load(content: bytes, owner: AbstractBaseUser) -> Loaded:
    """Any archive. One from a server that it has locked is not sent there until that is agreed."""
    return loading.load(content, owner, on_ticket=_borrow)


def _borrow(event: Event, ticket: Ticket) -> None:
    try:
        given = links.checked_link(ticket.link).rstrip("/")
        # Each loading has a claim of its own, which its spares inherit with the link.
        link = links.checked_link(given + secrets.token_hex(links.CLAIM_LENGTH // 2))
    except Refused as refusal:
        raise damaged(f"ticket: {refusal.detail}") from None
    if not links.is_origin(link):
        raise damaged(does_not_fit("ticket"))
    if Loan.objects.filter(secret=ticket.secret, is_out=True).exists():
        sentence = _(
            "This file is for the laptop in the hall. To run the event here again, unlock it on "
            "its control page."
        )
        raise Conflict(sentence, code="event_is_here")
    if earlier := Event.objects.filter(home_secret=ticket.secret).first():
        sentence = _("This file has been loaded here already, as %(name)s.")
        raise Conflict(sentence % {"name": earlier.name}, code="event_is_here")
    event.home_secret = ticket.secret
    event.save(update_fields=["home_secret"])
    event.followers.create(link=link, kind=CopyKind.PUBLIC, paused=Follower.Pause.INHERITED)
    if ticket.shared_code:
        # An earlier night of the series may have left it here.
        SharedCode.objects.filter(key=ticket.shared_code, event__copy__in=_OVER).delete()
        SharedCode.objects.get_or_create(key=ticket.shared_code, defaults={"event": event})


def origin_of(event: Event) -> Follower | None:
    """The server that the event was taken from."""
    return next((one for one in event.followers.all() if links.is_origin(one.link)), None)


def hand_back(event: Event, user: Visitor, *, unfinished: bool = False) -> Follower:
    """Writes stop before the event is packed, and start again only if it surely did not arrive.

    So it may be repeated until the server has answered, and after that too.
    """
    event.refresh_from_db()
    is_first_try = event.copy not in _ON_ITS_WAY
    if is_first_try:
        refuse_if_copy(event)
    if (origin := origin_of(event)) is None:
        raise Conflict(_("The event was not taken from a server."), code="not_borrowed")
    if origin.paused == Follower.Pause.INHERITED:
        require_first_organiser(user)
    if is_first_try:
        _check_finished(event, unfinished)
        _ask(event, origin, format.heading(event))
        is_first_try = _stop_writes(event, unfinished)
    try:
        reply = _ask(event, origin, _all_of(event))
        if not reply.handed_back:
            raise LineFault("nonsense")
    except Refused as refusal:
        is_unsure = isinstance(refusal, LineFault) and refusal.fault in ("unreachable", "nonsense")
        if is_first_try and not is_unsure:
            _become(event, "", Event.Copy.RETURNING)
        raise
    Follower.objects.filter(pk=origin.pk).update(slug=reply.slug or "", fault="", paused="")
    _become(event, Event.Copy.RETURNED, Event.Copy.RETURNING, Event.Copy.RECALLED)
    origin.refresh_from_db()
    return origin


def keep_here(event: Event) -> None:
    """Gives up a hand-back that got no answer. If it did arrive, the next contact says so."""
    _become(event, "", Event.Copy.RETURNING)
    refuse_if_copy(event)


def _all_of(event: Event) -> Sending:
    """What a spare is sent, less the links to the event's other copies."""
    with read_snapshot():
        event = Event.objects.get(pk=event.pk)
        sending = packing.pack(Follower(event=event, kind=CopyKind.SPARE))
    # The server knows a repeat by its revision, which rose by one when its answer came.
    if event.copy == Event.Copy.RETURNED:
        sending.revision -= 1
    if sending.whole and sending.whole.secrets:
        sending.whole.secrets.others = []
    return sending


def _check_finished(event: Event, unfinished: bool) -> None:
    if not (event.finished_at or unfinished):
        sentence = _("The event is not finished. Say that it is to be handed back all the same.")
        raise Conflict(sentence, code="event_unfinished")


def _ask(event: Event, origin: Follower, sending: Sending) -> Reply:
    """Stands down, and raises, if the event has a newer home without this hand-back."""
    reply = line.ask(origin, sending)
    if reply.generation <= sending.generation:
        if reply.handed_back:
            raise LineFault("nonsense")
        return reply
    if reply.handed_back:
        return reply
    now = Event.Copy.RECALLED if reply.recalled else Event.Copy.FORMER_HOME
    _become(event, now, "", Event.Copy.RETURNING)
    sentence = _("Another computer has become the event's home, so nothing was handed back.")
    raise Conflict(sentence, code="read_only_copy")


@even_on_a_copy()
@changes_event
def _stop_writes(event: Event, unfinished: bool) -> bool:
    """False if another press came first."""
    if event.copy in _ON_ITS_WAY:
        return False
    refuse_if_copy(event, always=True)
    _check_finished(event, unfinished)
    _become(event, Event.Copy.RETURNING, "")
    return True


@even_on_a_copy()
@changes_event
def _become(event: Event, now: str, *before: str) -> None:
    if event.copy in before:
        event.copy = now
        event.save(update_fields=["copy"])
        history.outdate_pages(event)
