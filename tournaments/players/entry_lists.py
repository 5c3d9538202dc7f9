"""Enters an entry list's newcomers, and takes out those whom the organiser has ticked."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from tournaments.backups.folder import Trigger
from tournaments.backups.local import backed_up_first
from tournaments.common.exceptions import Conflict
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.importing.entry_list import EntryList, Skipped
from tournaments.models import Event, Player, Undo
from tournaments.models.undo import EntryListUndo
from tournaments.players import editing, entering, entry_list_undo, removing, withdrawals
from tournaments.players.list_comparison import (
    AS_PROPOSED,
    Comparison,
    Decisions,
    Leaver,
    Line,
    compare,
)


@dataclass(frozen=True)
class Imported:
    """`skipped` includes those who were entered already. Without a change there is no `undo`."""

    players: list[Player]
    skipped: list[Skipped]
    undo: Undo | None = None
    left: Sequence[Leaver] = ()
    # From the waiting list, into the places that came free.
    moved_up: list[Player] = field(default_factory=list)
    # Of those who were entered already.
    marked_paid: list[Player] = field(default_factory=list)


def import_list(
    event: Event,
    listed: EntryList,
    decisions: Decisions = AS_PROPOSED,
    *,
    seen: str | None = None,
    by: Actor,
) -> Imported:
    """`seen` is the digest of the comparison that the organiser agreed to."""
    service = backed_up_first(Trigger.REMOVAL)(_import) if decisions.leavers else _import
    return service(event, listed, decisions, seen, by)


@changes_event
def _import(
    event: Event, listed: EntryList, decisions: Decisions, seen: str | None, by: Actor
) -> Imported:
    found = compare(event, listed, decisions)
    skipped = [_skipped(line) for line in found.lines if not line.new]
    if not (found.new or found.leaving or found.now_paid):
        return Imported([], skipped)
    check_as_previewed(found.digest, seen)
    # Newcomers go first, so that a place which the list fills is not given to one who waits.
    entered = _enter(event, found, by)
    if paying := found.now_paid:
        event.players.filter(pk__in=[one.pk for one in paying]).update(paid=True)
        editing.record_edit(event, [one.number for one in paying], ["paid"], by)
    steps, moved_up = _take_out(event, found.leaving, by)
    steps["added"] = [one.pk for one in entered]
    steps["came_paid"] = [one.pk for one in entered if one.paid]
    steps["before"] = {str(one.pk): {"paid": False} for one in paying}
    undo = entry_list_undo.remember(event, **steps)
    return Imported(entered, skipped, undo, found.leaving, moved_up, paying)


def check_as_previewed(digest: str, seen: str | None) -> None:
    if seen not in (None, digest):
        raise Conflict(
            _("The list or the event has changed since the preview. Look it over again."),
            code="preview_outdated",
        )


def _skipped(line: Line) -> Skipped:
    """A player who is still entered, though the list says otherwise, needs a decision."""
    if not line.source.absent or not (still := [one for one in line.known if not one.out]):
        return line.source
    reason = " ".join([line.source.reason, *map(entering.already_entered, still)])
    return replace(line.source, reason=reason, doubtful=True)


def _enter(event: Event, found: Comparison, by: Actor) -> list[Player]:
    newcomers = [
        Player(
            name=one.name,
            club=one.club,
            category=one.category,
            number=one.number or 0,
            number_given=bool(one.number),
            paid=found.decisions.has_paid(one),
        )
        for one in found.new
    ]
    return entering.enter(event, newcomers, by=by) if newcomers else []


def _take_out(
    event: Event, leaving: Sequence[Leaver], by: Actor
) -> tuple[EntryListUndo, list[Player]]:
    if not leaving:
        return {}, []
    newest = entry_list_undo.newest(event)
    numbers = [one.player.number for one in leaving if not one.withdraws]
    steps = removing.take_out(event, numbers, by=by) if numbers else {}
    withdrawing = sorted((one.player for one in leaving if one.withdraws), key=lambda p: p.number)
    for player in withdrawing:
        withdrawals.set_withdrawn(player, True, by=by)
    moved_up = list(event.players.filter(pk__gt=newest))
    steps["withdrawn"] = [player.pk for player in withdrawing]
    steps["moved_up"] = [player.pk for player in moved_up]
    return steps, moved_up
