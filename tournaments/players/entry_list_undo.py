"""Taking back a change to the entry list."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.exceptions import Conflict
from tournaments.core import history, undo_log
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import reseating
from tournaments.models import Action, Event, Player, Role, SignUp, Undo
from tournaments.models.tables import BEGUN
from tournaments.models.undo import EntryListUndo
from tournaments.players import entering, waiting_list, withdrawals


def remember(event: Event, role: Role = Role.ORGANISER, **steps: Unpack[EntryListUndo]) -> Undo:
    return undo_log.remember(event, Undo.Kind.ENTRY_LIST, steps, role)


def pairs_apart(ids: Sequence[int]) -> list[tuple[int, int]]:
    pairs = Player.apart.through.objects.filter(from_player__in=ids)
    return list(pairs.values_list("from_player", "to_player"))


def check_has_not_played(player: Player) -> None:
    played = player.event.tables.filter(BEGUN, seats__player=player)
    if played.exists() or player.adjustments.exists():
        raise Conflict(
            _(
                "%(name)s has begun to play, and the scores are theirs. Withdraw them, and add "
                "the other as a new player."
            )
            % {"name": player.label},
            code="player_has_played",
        )


@changes_event
def take_back(event: Event, steps: EntryListUndo, *, by: Actor) -> None:
    for player in event.players.filter(pk=steps.get("stand_in", 0)):
        check_has_not_played(player)
    # These come first, or their places would go to the waiting list once more.
    for player in event.players.filter(pk__in=steps.get("withdrawn", ())).reverse():
        withdrawals.set_withdrawn(player, False, by=by)
    # One who has moved up and since paid, come or been seated keeps the place.
    untouched = Q(pk__in=steps.get("moved_up", ()), paid=False, checked_in=False, seats=None)
    leavers = event.players.filter(Q(pk__in=steps.get("added", ())) | untouched).distinct()
    entering.discard(event, list(leavers), by=by)
    if "players" in steps:
        _restore_players(event, steps["players"], steps["newest"], by)
    _restore_links(event, steps.get("sign_ups", ()), steps.get("apart", ()))
    _give_back(event, steps.get("before", {}))
    history.add(event, by, Action.UNDID_ENTRY_CHANGE)
    reseating.reseat_ahead(event, by=by)
    waiting_list.move_up(event, by=by)


def _restore_players(event: Event, rows: Sequence[dict[str, Any]], newest: int, by: Actor) -> None:
    """One who has been entered again is left out, and one whose number is taken gets a new one."""
    since = event.players.filter(pk__gt=newest).values_list("name", "club")
    again = {names.identity(name, club) for name, club in since}
    taken = set(event.players.values_list("number", flat=True))
    returning = [
        Player(**row | ({"number": 0, "number_given": False} if row["number"] in taken else {}))
        for row in rows
        if names.identity(row["name"], row["club"]) not in again
    ]
    if returning:
        entering.enter(event, returning, in_the_hall=False, by=by)


def _restore_links(
    event: Event, sign_ups: Sequence[dict[str, Any]], apart: Sequence[Sequence[int]]
) -> None:
    ids = {None, *event.players.values_list("pk", flat=True)}
    SignUp.objects.bulk_create(
        (SignUp(**row) for row in sign_ups if row["player_id"] in ids), ignore_conflicts=True
    )
    pair = Player.apart.through
    pair.objects.bulk_create(
        (
            pair(from_player_id=one, to_player_id=other)
            for both in apart
            if ids.issuperset(both)
            for one, other in (both, both[::-1])
        ),
        ignore_conflicts=True,
    )


def _give_back(event: Event, before: Mapping[str, dict[str, Any]]) -> None:
    alike = defaultdict(list)
    for pk, values in before.items():
        alike[tuple(values.items())].append(pk)
    for items, ids in alike.items():
        event.players.filter(pk__in=ids).update(**dict(items))
    if any("name" in values for values in before.values()):
        entering.relabel(event)
