"""The follower's side: whose sending this is, and whether it may be applied."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import Q
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.copies import applying, filling_in, format, outlines
from tournaments.copies.format import Reply, Sending
from tournaments.copies.sending import WAIT_FOR_A_CEREMONY
from tournaments.core import history
from tournaments.core.transactions import changes_event, even_on_a_copy, site_transaction
from tournaments.models import CopyKind, CopyLink, Event

SILENCE = timedelta(seconds=20)


def receive(link: CopyLink, body: bytes) -> Reply:
    return take(link, format.decode(body))


def take(link: CopyLink, sending: Sending, then: Callable[[Event], None] | None = None) -> Reply:
    """Whole or not at all. `then` runs under the lock, once the players have been replaced."""
    if sending.offer is not None:
        return _take_offer(link, sending)
    if is_outdated(link, sending) or not (sending.whole or sending.outline or sending.changes):
        return reply_of(link)
    checked = applying.check_whole(sending.whole, link.kind) if sending.whole else None
    with even_on_a_copy(), site_transaction():
        link = locked(link)
        if is_outdated(link, sending):
            return reply_of(link)
        if checked:
            link.event = applying.apply_whole(link, checked, sending.generation)
        elif sending.outline:
            if (event := outlines.apply_outline(link, sending, sending.outline)) is None:
                return reply_of(link, wants_whole=True)
            link.event = event
        elif not applying.apply_changes(link, sending):
            return reply_of(link, wants_whole=True)
        if then and link.event and (checked or sending.outline):
            then(link.event)
        link.identity, link.proof, link.heard_at = sending.identity, sending.proof, timezone.now()
        link.advance_to(sending)
        link.save()
    return reply_of(link)


def note_silences() -> None:
    """Makes each public copy whose line is down say how old it is, unless its event is over."""
    copies = CopyLink.objects.filter(kind=CopyKind.PUBLIC, event__silent_since=None)
    held = Q(event__result_held=True, event__finished_at__gt=timezone.now() - WAIT_FOR_A_CEREMONY)
    copies = copies.filter(Q(event__finished_at=None) | held)
    for link in copies.filter(heard_at__lt=timezone.now() - SILENCE).select_related("event"):
        assert link.event
        note_silence(link.event, unless_heard=True)


@even_on_a_copy()
@changes_event
def note_silence(event: Event, *, unless_heard: bool = False) -> None:
    heard = CopyLink.objects.filter(event=event).values_list("heard_at", flat=True).first()
    if heard and not (unless_heard and timezone.now() - heard < SILENCE):
        event.silent_since = heard
        event.save(update_fields=["silent_since"])
        history.outdate_pages(event)


def revoke(link: CopyLink) -> None:
    """The copy stays as it is. A spare's link is how the old home learns of a take-over.

    So without one a spare cannot take over, and after a take-over it goes on telling only that.
    """
    with site_transaction():
        link = locked(link)
        if link.event and link.kind == CopyKind.SPARE and link.event.copy != link.kind:
            CopyLink.objects.filter(pk=link.pk).update(revoked=True)
            return
        if link.event and link.kind == CopyKind.PUBLIC:
            note_silence(link.event)
        link.delete()


def locked(link: CopyLink) -> CopyLink:
    if (current := CopyLink.objects.filter(key=link.key).first()) is None:
        raise Http404
    events = Event.objects.select_for_update(no_key=True)
    current.event = events.filter(pk=current.event_id or 0).first()
    return current


def is_outdated(link: CopyLink, sending: Sending) -> bool:
    """Whether it comes from an older home. Refuses any other that must not be applied."""
    if (event := link.event) is None:
        return False
    check_identity(sending, link.identity)
    if sending.generation < event.generation:
        return True
    if event.copy != link.kind:
        raise Conflict(
            _("It has taken over the event, and is no longer a copy."), code="not_a_copy"
        )
    if sending.generation == event.generation and sending.revision < link.revision:
        sentence = _("The copy holds newer changes than the home does, so it is left as it is.")
        raise Conflict(sentence, code="copy_is_ahead")
    return False


def check_identity(sending: Sending, identity: str) -> None:
    if sending.identity != identity:
        raise Conflict(_("This link belongs to another event. Make a new one."), code="link_in_use")


def _take_offer(link: CopyLink, sending: Sending) -> Reply:
    if link.revoked or sending.offer is None:
        raise Http404
    check_identity(sending, link.identity)
    if link.event is None or link.event.copy:
        raise Conflict(_("It is not the event's home."), code="read_only_copy")
    reply = reply_of(link)
    reply.taken = filling_in.take_offer(link.event, sending.offer)
    return reply


def reply_of(link: CopyLink, *, wants_whole: bool = False) -> Reply:
    if (event := link.event) is None:
        return Reply(generation=0, proof="", wants_whole=wants_whole)
    proof = format.proof_of(event, event.generation) if event.home_secret else link.proof
    return Reply(generation=event.generation, proof=proof, slug=event.slug, wants_whole=wants_whole)
