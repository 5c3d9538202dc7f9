"""Whether the public form is open, who has room, and turning those who wait into players."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.exceptions import Conflict
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import reseating
from tournaments.models import Action, Event, Player, SignUp, SignUpTerms, facts
from tournaments.models.players import IN_PLAY
from tournaments.players import entering
from tournaments.players.roster import unannounced
from tournaments.players.search import namesakes, same_person


@changes_event
def admit(sign_up: SignUp, *, by: Actor) -> None:
    """Lets someone in from the waiting list, whatever the cap."""
    if sign_up.state == "cancelled":
        raise Conflict(_("%(name)s has cancelled.") % {"name": sign_up.name})
    if sign_up.state == "waiting":
        _enter(sign_up.event, [sign_up], by)


@changes_event
def move_up(event: Event, *, by: Actor) -> list[Player]:
    """Gives free places to those who have waited longest, until the first draw."""
    if event.sittings.exists():
        return []
    return _enter(event, waiting(event)[: places_left(event)], by)


def _enter(event: Event, waiting: Iterable[SignUp], by: Actor) -> list[Player]:
    """Returns the new players. One who is on the entry list already keeps that entry."""
    if not (rows := list(waiting)):
        return []
    entered = namesakes(event, [row.name for row in rows]).filter(
        Q(sign_up=None) | Q(sign_up__cancelled=True)
    )
    known = {names.identity(player.name, player.club): player for player in entered}
    for row in rows:
        row.player = known.pop(row.person, None) or Player(
            name=row.name, club=row.club, category=row.category, number=0
        )
    new = [row.player for row in rows if row.player and not row.player.pk]
    if old := [row.player for row in rows if row.player and row.player.pk]:
        _take_up_again(event, old, by)
    # What they tick now is newer than the class of an earlier sign-up or night.
    entering.take_classes(rows, replace=True)
    entering.enter(event, new, in_the_hall=False, by=by)
    SignUp.objects.bulk_update(rows, ["player"], batch_size=200)
    return new if len(new) == len(rows) else [*new, *move_up(event, by=by)]


def _take_up_again(event: Event, players: list[Player], by: Actor) -> None:
    """One who paid, cancelled and signed up again gets the start number and payment back."""
    event.sign_ups.filter(player__in=players).update(player=None)
    for player in players:
        if player.withdrawn:
            player.withdrawn = False
            player.save(update_fields=["withdrawn"])
            history.add(event, by, Action.RETURNED, facts.OfPlayer(player=player.number))
    reseating.reseat_ahead(event, by=by)


def entry_of(sign_up: SignUp) -> Player | None:
    """The player in the event who has this sign-up, or else the same name and club."""
    player = sign_up.player or same_person(sign_up.event, sign_up.name, sign_up.club)
    if not player or player.out or unannounced(sign_up.event).filter(pk=player.pk).exists():
        return None
    return player


def is_open(event: Event) -> bool:
    """The form closes at its closing time, at the first draw, and while the event is away."""
    return open_terms(event) is not None


def open_terms(event: Event) -> SignUpTerms | None:
    if event.copy:
        return None
    in_time = Q(closes_at=None) | Q(closes_at__gt=timezone.now())
    return SignUpTerms.objects.filter(in_time, event=event, open=True, event__sittings=None).first()


def terms_of(event: Event) -> SignUpTerms:
    return SignUpTerms.objects.filter(event=event).first() or SignUpTerms(event_id=event.pk)


def places_left(event: Event) -> int | None:
    """None where there is no cap."""
    if (cap := terms_of(event).cap) is None:
        return None
    return max(0, cap - event.players.filter(IN_PLAY).count() + unannounced(event).count())


def waiting(event: Event) -> QuerySet[SignUp]:
    return event.sign_ups.filter(player=None, cancelled=False)
