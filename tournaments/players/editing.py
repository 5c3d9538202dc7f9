"""Changing what is known about players: names, check-in, notes and wishes."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.exceptions import Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import reseating
from tournaments.models import Action, Event, Player, Role, Undo, facts
from tournaments.models.players import new_player_stamp
from tournaments.models.undo import EntryListUndo
from tournaments.players import (
    built_on,
    entering,
    entry_list_undo,
    removing,
    roster,
    stamps,
    withdrawals,
)
from tournaments.players.private_fields import changes_who_plays, is_private
from tournaments.players.search import same_person
from tournaments.players.spelling import is_mended
from tournaments.players.stamps import Stamps

# Whoever takes a player's place starts afresh in every other column.
_GO_WITH_THE_PLACE = {"id", "event", "number", "number_given", "paid", "label", "name_key"}
_GO_WITH_THE_REGULAR = ("name", "club", "person_key", "note", *roster.LASTING)
_WHO_IT_IS = (
    *("name", "club", "anonymised", "stamp", "person_key"),
    *("qualified_from", "qualified_rank"),
)


@changes_event
def edit(
    player: Player,
    /,
    *,
    apart: Sequence[int] | None = None,
    withdrawn: bool | None = None,
    goes_home: bool | None = None,
    disqualified: bool | None = None,
    made_for: Stamps | None = None,
    by: Actor,
    **values: Any,
) -> Undo | None:
    """`values` are Player's fields, and `apart` start numbers. What is left out stays as it is.

    Where the name changes, it returns an undo for the name and club.
    """
    event = player.event
    stamps.check(event, made_for)
    before = {field: getattr(player, field) for field in _WHO_IT_IS}
    was = roster.Who.of(player)
    name = entering.checked_name(values.get("name", player.name))
    if name != player.name:
        built_on.check_may_rename(player, name, by)
        if not is_mended(player.name, name):
            player.stamp, player.person_key = new_player_stamp(), ""
            player.qualified_from, player.qualified_rank = "", None
    fields, linked = _store(player, values), []
    if {"name", "club"} & {*fields}:
        roster.follow(event, {player.pk: was}, by=by)
    if {"name", "club"} & {*fields} and not event.sign_ups.filter(player=player).exists():
        linked = entering.link_sign_ups(event, [player])
    if apart is not None and _keep_apart(player, set(apart)):
        fields.append("apart")
    if fields:
        record_edit(player.event, [player.number], fields, by)
    if goes_home is not None:
        withdrawals.set_going_home(player, goes_home, by=by)
    if withdrawn is not None:
        withdrawals.set_withdrawn(player, withdrawn, by=by)
    if disqualified is not None:
        withdrawals.set_disqualified(player, disqualified, by=by)
    if "name" not in fields:
        return None
    return entry_list_undo.remember(
        event,
        Role.ORGANISER if by.organises else Role.DESK,
        before={str(player.pk): before},
        linked=linked,
        newest=entry_list_undo.newest(event),
    )


@changes_event
def set_for_all(
    event: Event,
    numbers: Sequence[int],
    field: str,
    value: bool | str,
    *,
    made_for: Stamps | None = None,
    by: Actor,
) -> Undo:
    """Gives several players the same class, or the same tick."""
    stamps.check(event, made_for)
    value = names.tidy(value) if isinstance(value, str) else value
    rows = event.players.filter(number__in=numbers).exclude(**{field: value})
    before = list(rows.values_list("pk", "number", field))
    if rows.update(**{field: value}):
        record_edit(event, [row[1] for row in before], [field], by)
    return entry_list_undo.remember(
        event, before={str(pk): {field: old} for pk, _number, old in before}
    )


@changes_event
def replace(
    player: Player, name: str, club: str = "", *, made_for: Stamps | None = None, by: Actor
) -> Undo:
    """Gives a player's start number, seats and payment to someone else, who is checked in."""
    event = player.event
    stamps.check(event, made_for)
    built_on.check_has_not_played(player)
    newcomer, removed = _replacement(event, name, club, by)
    own = (field.name for field in Player._meta.fields if field.name not in _GO_WITH_THE_PLACE)
    values = {field: getattr(newcomer, field) for field in own}
    sign_ups = event.sign_ups.filter(player=player)
    steps = EntryListUndo(
        stand_in=player.pk,
        before={str(player.pk): {field: getattr(player, field) for field in values}},
        players=removed.get("players", []),
        apart=entry_list_undo.pairs_apart([player.pk]) + removed.get("apart", []),
        sign_ups=list(sign_ups.values()),
        newest=entry_list_undo.newest(event),
    )
    was = roster.Who.of(player)
    _store(player, values)
    roster.follow(event, {player.pk: was}, by=by)
    player.apart.set({partner for _listed, partner in removed.get("apart", [])} - {player.pk})
    sign_ups.delete()
    entering.link_sign_ups(event, [player])
    tables = event.tables.filter(seats__player=player)
    marked = {str(pk) for pk in tables.filter(reprint=True).values_list("pk", flat=True)}
    cards = entry_list_undo.cards_of(player)
    steps["cards"] = {pk: shown for pk, shown in cards.items() if pk not in marked}
    tables.update(reprint=True)
    history.add(event, by, Action.REPLACED, facts.OfPlayer(player=player.number))
    reseating.reseat_ahead(event, by=by)
    return entry_list_undo.remember(event, Role.DESK, **steps)


def _replacement(event: Event, name: str, club: str, by: Actor) -> tuple[Player, EntryListUndo]:
    """A series' night lists the whole roster, so a regular who stands in gives up that entry."""
    listed = same_person(event, name, club)
    if not listed or not roster.unannounced(event).filter(pk=listed.pk).exists():
        entering.check_not_entered(event, name, club)
        return Player(name=name, club=club, checked_in=True), EntryListUndo()
    own = {field: getattr(listed, field) for field in _GO_WITH_THE_REGULAR}
    return Player(checked_in=True, **own), removing.take_out(event, [listed.number], by=by)


def _store(player: Player, values: dict[str, Any]) -> list[str]:
    """Saves the values that differ, and names their fields."""
    changed = {
        key: new for key, new in entering.tidied(values).items() if getattr(player, key) != new
    }
    old_name = player.name
    name, club = (
        entering.checked_name(changed.get("name", old_name)),
        changed.get("club", player.club),
    )
    if names.identity(name, club) != names.identity(old_name, player.club):
        entering.check_not_entered(player.event, name, club)
    for key, new in changed.items():
        setattr(player, key, new)
    if changed:
        player.anonymised = player.anonymised and "name" not in changed
        player.save()
    if changed.keys() & {"name", "club"}:
        entering.relabel(player.event, [old_name, name])
        player.refresh_from_db(fields=["label"])
    return list(changed)


def _keep_apart(player: Player, numbers: set[int]) -> bool:
    """Whether anything changed."""
    if player.number in numbers:
        raise Refused(_("A player cannot be kept apart from themselves."), attr="apart")
    others = list(player.event.players.filter(number__in=numbers))
    if unknown := numbers - {other.number for other in others}:
        raise Refused(
            _("Nobody has start number %(number)d.") % {"number": min(unknown)}, attr="apart"
        )
    if set(others) == set(player.apart.all()):
        return False
    player.apart.set(others)
    return True


def record_edit(event: Event, numbers: list[int], fields: list[str], by: Actor) -> None:
    edited = facts.Edited(players=numbers, fields=fields)
    history.add(event, by, Action.EDITED, edited, private=is_private(event, fields))
    if changes_who_plays(event, fields):
        reseating.reseat_ahead(event, by=by)
