"""Entering players, and taking out those who were never seated."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import reseating
from tournaments.models import Action, Draft, Event, Player, SignUp, facts
from tournaments.players import roster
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
    event: Event,
    newcomers: Iterable[Player],
    *,
    in_the_hall: bool = True,
    returning: bool = False,
    by: Actor,
) -> list[Player]:
    """Stores checked, unsaved players. Those with `number` 0 get start numbers that nobody has had.

    Newcomers `in_the_hall` leave the waiting list, and where only those checked in are drawn, they
    are checked in as well. Those `returning` by an undo may also come back to a finished event.
    """
    newcomers = list(newcomers)
    if newcomers and not returning:
        check_open(event)
    limits.check_players(event.players.count() + len(newcomers))
    free = _unused_numbers(event, {player.number for player in newcomers})
    for player in newcomers:
        player.number = player.number or next(free)
        player.event, player.label = event, player.name
        player.checked_in = player.checked_in or (in_the_hall and event.checked_in_only)
    Player.objects.bulk_create(newcomers)
    relabel(event, [player.name for player in newcomers])
    roster.join(event)
    if in_the_hall:
        link_sign_ups(event, newcomers)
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
    roster.join(event, released=[player.person_key for player in leavers])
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


def take_classes(sign_ups: Iterable[SignUp], *, replace: bool = False) -> None:
    """Gives players the classes that they signed up for, if they have none or with `replace`."""
    changed = []
    for row in sign_ups:
        if row.player and row.category and (replace or not row.player.category):
            row.player.category = row.category
            changed.append(row.player)
    stored = [player for player in changed if player.pk]
    Player.objects.bulk_update(stored, ["category"], batch_size=200)


def link_sign_ups(event: Event, players: Sequence[Player]) -> list[int]:
    """Gives those who wait the entries that have been made for them, and returns their ids.

    The door seldom asks for a club, so where one of the two has none, a unique name is enough.
    """
    waiting = defaultdict(list)
    for row in event.sign_ups.filter(player=None, cancelled=False):
        waiting[names.identity(row.name, "")].append(row)
    alike = list(namesakes(event, [p.name for p in players if p.name_key in waiting]))
    holders = Counter(player.name_key for player in alike)
    linked = []
    for player in players:
        rows = waiting.get(player.name_key, [])
        is_unique = len(rows) == holders[player.name_key] == 1
        for row in rows:
            same = row.person == names.identity(player.name, player.club)
            if not row.player and (same or (is_unique and not (row.club and player.club))):
                row.player = player
                linked.append(row)
                break
    SignUp.objects.bulk_update(linked, ["player"], batch_size=200)
    take_classes(linked)
    return [row.pk for row in linked]


def used_numbers(event: Event) -> set[int]:
    """The start numbers that anyone is known to have had."""
    used = set(event.players.values_list("number", flat=True))
    lines = event.changes.filter(action__in=(Action.REMOVED, Action.LOADED_ARCHIVE))
    for line in lines.values_list("facts", flat=True):
        used.update(line.get("players", ()))
        if highest := line.get("highest_number"):
            used.add(highest)
    return used


def _unused_numbers(event: Event, given: set[int]) -> Iterator[int]:
    """Upwards from the highest that anyone has had, and past the last there is, in the gaps."""
    used = given | used_numbers(event)
    highest = max(used)
    for number in chain(range(highest + 1, limits.START_NUMBER + 1), range(1, highest)):
        if number not in used:
            yield number
    raise Refused(_("Every start number has been used. Give the player one by hand."))


def check_open(event: Event) -> None:
    if event.finished_at:
        raise Conflict(
            _("The event is finished. Take it up again before entering players."),
            code="event_finished",
        )


def already_entered(player: Player) -> str:
    sentence = _("%(name)s is already entered, with start number %(number)d.")
    return sentence % {"name": player.label, "number": player.number}


def number_taken(holder: Player) -> str:
    sentence = _("Start number %(number)d belongs to %(name)s.")
    return sentence % {"name": holder.label, "number": holder.number}
