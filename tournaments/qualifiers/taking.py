"""Entering those who have qualified, and keeping the next in line."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, Player, Reserve, Undo
from tournaments.models.undo import EntryListUndo
from tournaments.players import editing, entering, entry_list_undo
from tournaments.players.entry_lists import check_as_previewed
from tournaments.qualifiers.selection import Line, Selection, Terms, select
from tournaments.qualifiers.sources import Source

_ORIGIN = ["qualified_from", "qualified_rank"]


class Taken(NamedTuple):
    """Without a change there is no `undo`."""

    selection: Selection
    players: Sequence[Player]
    undo: Undo | None


@changes_event
def take(
    event: Event, source: Source, terms: Terms, *, seen: str | None = None, by: Actor
) -> Taken:
    """The reserves take the place of earlier ones from a source of the same name.

    `seen` is the digest of the selection that the organiser agreed to.
    """
    found = select(event, source, terms)
    entering.check_open(event)
    _check_answered(found)
    if not changes_anything(event, found):
        return Taken(found, [], None)
    check_as_previewed(found.digest, seen)
    steps = EntryListUndo(before=_mark(event, found, by))
    players = _enter(event, found, by)
    steps["added"] = [player.pk for player in players]
    entered = {names.identity(player.name, player.club) for player in players}
    old = [
        one.pk
        for one in event.reserves.all()
        if one.qualified_from == found.name or one.person in entered
    ]
    steps["reserves"] = list(event.reserves.filter(pk__in=old).values())
    event.reserves.filter(pk__in=old).delete()
    limits.check_reserves(event.reserves.count() + len(found.reserves))
    rows = [Reserve(event=event, **_fields(line, found)) for line in found.reserves]
    steps["added_reserves"] = [row.pk for row in Reserve.objects.bulk_create(rows, 500)]
    if old or rows:
        history.add(event, by, Action.CHANGED_RESERVES, private=True)
    return Taken(found, players, entry_list_undo.remember(event, **steps))


def changes_anything(event: Event, found: Selection) -> bool:
    wanted = [_fields(line, found) for line in found.reserves]
    kept = event.reserves.filter(qualified_from=found.name)
    same = list(kept.values("name", "club", "category", *_ORIGIN)) == wanted
    return bool(found.new or found.to_mark or not same)


def _check_answered(found: Selection) -> None:
    if not found.name:
        raise Refused(_("Say what the players have qualified from."), code="blank", attr="name")
    if found.source.unfinished and not found.terms.provisional:
        sentence = _("The ranks in %(name)s may still change. Say that they count as they stand.")
        raise Conflict(
            sentence % {"name": found.source.name}, code="unfinished", attr="provisional"
        )
    if found.tie_is_open:
        raise Conflict(
            _("Some players are level across the last place. Choose who is taken."),
            code="tie",
            attr="chosen",
            tied=[line.candidate.key for line in found.tied],
            places=found.tied_places,
        )


def _fields(line: Line, found: Selection) -> dict[str, Any]:
    one = line.candidate
    return {
        "name": one.name,
        "club": one.club,
        "category": one.category,
        "qualified_from": found.name,
        "qualified_rank": one.rank if found.shows_ranks else None,
    }


def _mark(event: Event, found: Selection, by: Actor) -> dict[str, dict[str, Any]]:
    """Returns what an undo gives back."""
    marked, before = [], {}
    for line in found.to_mark:
        assert line.player
        # A yes to “the same person” may be the very mistake that is undone.
        fields = _ORIGIN if line.player.person_key else [*_ORIGIN, "person_key"]
        before[str(line.player.pk)] = {name: getattr(line.player, name) for name in fields}
        line.player.qualified_from = found.name
        line.player.qualified_rank = _fields(line, found)["qualified_rank"]
        line.player.person_key = line.player.person_key or line.candidate.person_key
        marked.append(line.player)
    if marked:
        Player.objects.bulk_update(marked, [*_ORIGIN, "person_key"], batch_size=200)
        editing.record_edit(event, [player.number for player in marked], _ORIGIN, by)
    return before


def _enter(event: Event, found: Selection, by: Actor) -> list[Player]:
    lines = found.new
    if found.source.hidden:
        # Or the start numbers would tell the order.
        lines.sort(key=lambda line: names.sort_key(line.candidate.name))
    newcomers = [
        Player(number=0, person_key=line.candidate.person_key, **_fields(line, found))
        for line in lines
    ]
    return enter(event, newcomers, by) if newcomers else []


def enter(event: Event, newcomers: Sequence[Player], by: Actor) -> list[Player]:
    """Before the first draw, having a place does not mean that they have come."""
    drawn = event.sittings.exists()
    players = entering.enter(event, newcomers, in_the_hall=drawn, by=by)
    if not drawn:
        entering.link_sign_ups(event, players)
    return players
