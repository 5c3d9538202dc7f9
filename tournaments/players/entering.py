"""Entering players, and taking out those who were never seated."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import reseating
from tournaments.models import Action, Draft, Event, Player, facts
from tournaments.players.search import in_order, namesakes, same_person


@changes_event
def add_player(
    event: Event,
    /,
    name: str,
    club: str = "",
    *,
    number: int | None = None,
    by: Actor,
    **values: Any,
) -> Player:
    """`values` are Player's other fields.

    A namesake in the same club is taken for the same person, unless given a start number.
    """
    values = tidied(values | {"name": checked_name(name), "club": club})
    if not number:
        check_not_entered(event, name, club)
    elif holder := event.players.filter(number=number).first():
        raise Refused(number_taken(holder), code="duplicate_player", attr="number")
    return enter(event, [Player(number=number or 0, number_given=bool(number), **values)], by=by)[0]


def tidied(values: dict[str, Any]) -> dict[str, Any]:
    return {key: names.tidy(new) if isinstance(new, str) else new for key, new in values.items()}


def checked_name(name: str) -> str:
    if not names.comparable(name := names.tidy(name)).strip():
        raise Refused(_("The player needs a name."), code="blank", attr="name")
    return name


def check_not_entered(event: Event, name: str, club: str) -> None:
    if other := same_person(event, name, club):
        raise Refused(already_entered(other), code="duplicate_player", attr="name")


@changes_event
def enter(
    event: Event, newcomers: Iterable[Player], *, in_the_hall: bool = True, by: Actor
) -> list[Player]:
    """Stores checked, unsaved players. Those with `number` 0 get the next start numbers.

    Where only those checked in are drawn, newcomers `in_the_hall` are checked in as well.
    """
    newcomers = list(newcomers)
    if newcomers and event.finished_at:
        raise Conflict(
            _("The event is finished. Take it up again before entering players."),
            code="event_finished",
        )
    entered = event.players.aggregate(count=Count("pk"), highest=Max("number", default=0))
    limits.check_players(entered["count"] + len(newcomers))
    given = {player.number for player in newcomers}
    free = chain(
        range(max([entered["highest"], *given]) + 1, limits.START_NUMBER + 1), _gaps(event, given)
    )
    for player in newcomers:
        player.number = player.number or next(free)
        player.event, player.label = event, player.name
        player.checked_in = player.checked_in or (in_the_hall and event.checked_in_only)
    Player.objects.bulk_create(newcomers)
    relabel(event, [player.name for player in newcomers])
    numbers = [player.number for player in newcomers]
    history.add(event, by, Action.ENTERED, facts.OfPlayers(players=numbers))
    reseating.reseat_ahead(event, by=by)
    return in_order(event, numbers)


@changes_event
def discard(event: Event, leavers: Sequence[Player], *, by: Actor) -> None:
    """Deletes players, and refuses if one has a seat that a new draw would not take away."""
    if not leavers:
        return
    rows = event.players.filter(pk__in=[player.pk for player in leavers])
    rows.update(withdrawn=True)
    reseating.reseat_ahead(event, by=by)
    if seated := rows.filter(Q(seats__isnull=False) | Q(adjustments__isnull=False)).first():
        raise Conflict(
            _("%(name)s has been seated, and can be withdrawn but not removed.")
            % {"name": seated.label},
            code="player_seated",
        )
    rows.delete()
    numbers = [player.number for player in leavers]
    draft = Draft.objects.filter(event=event).first()
    if draft and not set(numbers).isdisjoint(draft.basis["players"]):
        draft.delete()
    relabel(event, [player.name for player in leavers])
    history.add(event, by, Action.REMOVED, facts.OfPlayers(players=numbers))


def relabel(event: Event, only: Iterable[str] | None = None) -> None:
    """Tells namesakes apart by club, or else by start number. `only` limits it to some names."""
    players = list(event.players.all() if only is None else namesakes(event, only))
    alike = Counter(names.identity(player.name, "") for player in players)
    clubmates = Counter(names.identity(player.name, player.club) for player in players)
    changed = []
    for player in players:
        label, key = player.name, names.identity(player.name, "")
        if alike[key] > 1:
            by_club = player.club and clubmates[names.identity(player.name, player.club)] == 1
            label += f" ({player.club})" if by_club else f" (#{player.number})"
        if (label, key) != (player.label, player.name_key):
            player.label, player.name_key = label, key
            changed.append(player)
    Player.objects.bulk_update(changed, ["label", "name_key"], batch_size=200)


def _gaps(event: Event, given: set[int]) -> Iterator[int]:
    """Unused start numbers from 1, for when someone holds the highest there is."""
    taken = given.union(event.players.values_list("number", flat=True))
    yield from (number for number in range(1, limits.START_NUMBER) if number not in taken)


def already_entered(player: Player) -> str:
    sentence = _("%(name)s is already entered, with start number %(number)d.")
    return sentence % {"name": player.label, "number": player.number}


def number_taken(holder: Player) -> str:
    sentence = _("Start number %(number)d belongs to %(name)s.")
    return sentence % {"name": holder.label, "number": holder.number}
