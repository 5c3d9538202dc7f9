"""The home's side: adding a follower, and bringing it up to date."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.users import is_first_organiser
from tournaments.common import limits
from tournaments.common.exceptions import Conflict, Forbidden, TooLarge
from tournaments.copies import format, line, links, packing
from tournaments.copies.format import Reply, Sending
from tournaments.copies.line import LineFault
from tournaments.copies.taking_over import TAKE_OVER_STEP, catch_up, stand_down
from tournaments.core.access import Visitor
from tournaments.core.transactions import changes_event, write_transaction
from tournaments.models import Event, Follower
from tournaments.models.tables import new_key

# A follower hears at least this often, so that it knows how fresh it is.
HEARTBEAT, RESTING_HEARTBEAT = timedelta(seconds=3), timedelta(minutes=10)
WAIT_FOR_A_CEREMONY = timedelta(hours=2)
_PROGRESS = (
    "revision",
    "history_line",
    "structure_digest",
    "slug",
    "sent_at",
    "fault",
    "fault_detail",
)


def add_follower(event: Event, typed: str, user: Visitor) -> Follower:
    """Returns once the first sending has arrived. The event is not locked meanwhile."""
    require_first_organiser(user)
    link = links.checked_link(typed)
    _make_room(event, link)
    follower = Follower(event=event, link=link, kind=links.kind_of(link))
    if _exchange(follower, format.heading(event)):
        _deliver(follower, packing.pack(follower))
    _store(event, follower)
    return follower


@changes_event
def remove_follower(follower: Follower) -> None:
    follower.delete()


@changes_event
def resume(event: Event, user: Visitor) -> None:
    """After a restore, it goes before the home that made the backup, but never a take-over."""
    require_first_organiser(user)
    if event.followers.filter(paused=Follower.Pause.RESTORED).exists():
        event.generation += 1
        event.save(update_fields=["generation"])
    event.followers.update(paused="", fault="")


def update(follower: Follower) -> None:
    """Sends what the follower lacks, if anything is due. A fault is noted, and not raised."""
    if follower.paused == Follower.Pause.INHERITED:
        return
    fault_before = follower.fault, follower.fault_detail
    try:
        # No work is done for a follower that has not shown that it is there.
        doubtful = follower.fault or follower.paused
        if doubtful and not _exchange(follower, format.heading(follower.event)):
            return
        if follower.paused or not _is_due(follower, sending := packing.pack(follower)):
            return
        _deliver(follower, sending)
    except LineFault as fault:
        follower.fault, follower.fault_detail = fault.fault, fault.words
    except TooLarge:
        follower.fault = "unsent"
    if not follower.fault or (follower.fault, follower.fault_detail) != fault_before:
        with write_transaction():
            progress = {name: getattr(follower, name) for name in _PROGRESS}
            Follower.objects.filter(pk=follower.pk, link=follower.link, paused="").update(
                **progress
            )


def is_resting(follower: Follower) -> bool:
    """The event is over, and the follower has all of it."""
    event = follower.event
    if not event.finished_at or follower.paused or follower.revision != event.revision:
        return False
    return not event.result_held or timezone.now() - event.finished_at > WAIT_FOR_A_CEREMONY


def _is_due(follower: Follower, sending: Sending) -> bool:
    if not sending.changes or follower.fault or sending.revision != follower.revision:
        return True
    heartbeat = RESTING_HEARTBEAT if is_resting(follower) else HEARTBEAT
    return not follower.sent_at or abs(timezone.now() - follower.sent_at) >= heartbeat


def _deliver(follower: Follower, sending: Sending) -> None:
    reply = _exchange(follower, sending)
    if reply and reply.wants_whole and not sending.whole:
        follower.structure_digest = ""
        reply = _exchange(follower, sending := packing.pack(follower))
    if reply is None:
        return
    if reply.wants_whole or not reply.slug or reply.generation != sending.generation:
        raise LineFault("nonsense")
    follower.advance_to(sending)
    follower.slug = reply.slug
    follower.sent_at, follower.fault, follower.fault_detail = timezone.now(), "", ""


def _exchange(follower: Follower, sending: Sending) -> Reply | None:
    """None if the follower knows of a newer home. This one has then stood down, or is paused."""
    reply = line.ask(follower, sending)
    if reply.generation <= sending.generation:
        return reply
    by_a_restore = not reply.recalled and reply.generation < sending.generation + TAKE_OVER_STEP
    if by_a_restore and follower.paused == Follower.Pause.RESTORED:
        catch_up(follower.event, reply.generation)
        return None
    stand_down(follower.event, reply.generation, recalled=reply.recalled)
    if by_a_restore:
        # The new home began from a backup, and may lack what the spares were sent.
        follower.revision = follower.history_line = 0
        with write_transaction():
            follower.event.followers.update(revision=0, history_line=0)
    return None


@changes_event
def _make_room(event: Event, link: str) -> None:
    # To give a link that came with a take-over is to agree to it.
    others = event.followers.exclude(link=link, paused=Follower.Pause.INHERITED)
    if others.filter(link=link).exists():
        sentence = _("The event is sent to this link already.")
        raise Conflict(sentence, code="already_following", attr="link")
    if others.count() >= limits.FOLLOWERS:
        sentence = _("An event can have at most %(most)d copies.") % {"most": limits.FOLLOWERS}
        raise TooLarge(sentence, attr="link")
    if not event.home_secret:
        event.home_secret = new_key()
        event.save(update_fields=["home_secret"])


@changes_event
def _store(event: Event, follower: Follower) -> None:
    _make_room(event, follower.link)
    event.followers.filter(link=follower.link).delete()
    follower.save()


def require_first_organiser(user: Visitor) -> None:
    if not is_first_organiser(user):
        sentence = _("Only the site's first organiser can let it send to another computer.")
        raise Forbidden(sentence, code="permission_denied")
