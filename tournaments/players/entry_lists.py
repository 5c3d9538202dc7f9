"""Entering the newcomers of an entry list."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.importing.entry_list import EntryList, Skipped
from tournaments.models import Event, Player, Undo
from tournaments.players import entering, entry_list_undo
from tournaments.players.comparison import compare


@dataclass(frozen=True)
class Imported:
    """`skipped` includes those who were entered already. Without newcomers there is no `undo`."""

    players: list[Player]
    skipped: list[Skipped]
    undo: Undo | None = None


@changes_event
def import_list(
    event: Event, listed: EntryList, *, renumber: bool = False, seen: str | None = None, by: Actor
) -> Imported:
    """`seen` is the digest of the comparison that the organiser agreed to."""
    found = compare(event, listed, renumber=renumber)
    skipped = sorted([*found.present, *found.skipped], key=lambda one: one.row)
    if not found.new:
        return Imported([], skipped)
    if seen not in (None, found.digest):
        raise Conflict(
            _("The list or the event has changed since the preview. Look it over again."),
            code="preview_outdated",
        )
    newcomers = [
        Player(
            name=one.name,
            club=one.club,
            category=one.category,
            number=one.number or 0,
            number_given=bool(one.number),
        )
        for one in found.new
    ]
    entered = entering.enter(event, newcomers, by=by)
    return Imported(
        entered, skipped, entry_list_undo.remember(event, added=[one.pk for one in entered])
    )
