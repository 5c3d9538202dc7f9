"""The public form: its terms, signing up and cancelling."""

from datetime import datetime, timedelta

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.common.exceptions import Conflict, Refused, TooLarge
from tournaments.core import history, rate_limits
from tournaments.core.access import ANYONE, Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, SignUp, SignUpTerms, facts
from tournaments.models.players import IN_PLAY
from tournaments.players import entering, waiting_list, withdrawals
from tournaments.players.roster import unannounced
from tournaments.players.search import namesakes, same_person
from tournaments.players.waiting_list import move_up

# Enough for someone who signs a whole club up from one address.
MOST_AN_HOUR = 20


@changes_event
def set_terms(
    event: Event, *, open: bool, closes_at: datetime | None, cap: int | None, by: Actor
) -> None:
    """A lower cap takes nobody's place away."""
    terms = {"open": open, "closes_at": closes_at, "cap": cap}
    SignUpTerms.objects.update_or_create(event=event, defaults=terms)
    history.add(event, by, Action.SIGN_UP_SET, facts.SignUpTerms(open=open, cap=cap))
    move_up(event, by=by)


@changes_event
def sign_up(
    event: Event,
    name: str,
    club: str = "",
    contact: str = "",
    *,
    category: str = "",
    key: str,
    address: str,
) -> SignUp:
    """`key` comes with the form, so that sending it twice gives the same private link."""
    new = SignUp(
        event=event,
        name=entering.checked_name(name),
        club=names.tidy(club),
        category=names.tidy(category),
        contact=names.tidy(contact),
    )
    person = new.person
    earlier = SignUp.objects.filter(key=key).first()
    if earlier is None:
        new.key = key
    elif earlier.event_id == event.pk and earlier.person == person and not earlier.cancelled:
        return earlier
    if not waiting_list.is_open(event):
        raise Conflict(_("Sign-up is closed."), code="sign_up_closed")
    bucket = f"sign-up {event.pk} {salted_hmac('sign-up', address).hexdigest()}"
    if rate_limits.used(bucket) >= MOST_AN_HOUR:
        raise Refused(_("Too many sign-ups have come from this network. Try again in an hour."))
    if event.sign_ups.count() >= limits.PLAYERS:
        raise TooLarge(_("An event takes at most %(most)d sign-ups.") % {"most": limits.PLAYERS})
    _check_is_new(new)
    rate_limits.spend(bucket, timedelta(hours=1))
    new.save()
    history.add(event, ANYONE, Action.SIGNED_UP)
    move_up(event, by=ANYONE)
    new.refresh_from_db()
    return new


def _check_is_new(new: SignUp) -> None:
    """One who paid and cancelled is still on the entry list, and may sign up again."""
    player = same_person(new.event, new.name, new.club)
    if player and unannounced(new.event).filter(pk=player.pk).exists():
        player = None
    waits = new.person in {row.person for row in waiting_list.waiting(new.event)}
    if player and not player.out and not new.event.sign_ups.filter(player=player).exists():
        sentence = _(
            "The organiser has already entered someone with this name and club. If that is you, "
            "you have a place. If not, add a middle name or an initial."
        )
    elif waits or (player and not player.out):
        sentence = _(
            "Someone with this name and club is already signed up. If that is you, the organiser "
            "can give you your private link. If not, add a middle name or an initial."
        )
    elif player and (
        player.disqualified or not new.event.sign_ups.filter(player=player, cancelled=True).exists()
    ):
        sentence = _(
            "The organiser has taken someone with this name and club out of the event. If that is "
            "you, ask the organiser. If not, add a middle name or an initial."
        )
    elif not player and _has_qualified(new):
        sentence = _(
            "Someone with this name has qualified. If that is you, you have a place. If not, add "
            "a middle name or an initial."
        )
    else:
        return
    raise Refused(sentence, code="duplicate_player", attr="name")


def _has_qualified(new: SignUp) -> bool:
    """A season's table or a result list often lacks the club that the form asks for."""
    alike = namesakes(new.event, [new.name]).filter(IN_PLAY).exclude(qualified_from="")
    return any(not (new.club and player.club) for player in alike)


@changes_event
def cancel(sign_up: SignUp) -> None:
    """One who has paid or qualified stays on the list as withdrawn, so that is not forgotten."""
    if sign_up.state == "cancelled":
        return
    event, player = sign_up.event, waiting_list.entry_of(sign_up)
    if event.finished_at:
        raise Conflict(_("The event is finished."), code="event_finished")
    if player and player.seats.exists():
        raise Conflict(
            _("The tables have been drawn. Tell the organiser if you cannot play."),
            code="player_seated",
        )
    if player and not event.sign_ups.filter(player=player).exists():
        sign_up.player = player
    sign_up.cancelled, sign_up.contact = True, ""
    sign_up.save()
    history.add(event, ANYONE, Action.CANCELLED_SIGN_UP)
    if player and (player.paid or player.qualified_from):
        withdrawals.set_withdrawn(player, True, by=ANYONE)
    elif player:
        entering.discard(event, [player], by=ANYONE)
    move_up(event, by=ANYONE)
