"""Checking in a whole field at once: everyone is here, except some."""

from collections.abc import Collection
from dataclasses import dataclass

from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Event, Player, Role, Undo
from tournaments.models.players import IN_PLAY
from tournaments.players import editing, entry_list_undo, stamps
from tournaments.players.stamps import Stamps


@dataclass(frozen=True)
class Attendance:
    """Those whose tick was set, and those whose tick was taken away."""

    arrived: list[Player]
    left: list[Player]
    undo: Undo | None


@changes_event
def take_attendance(
    event: Event,
    here: Collection[int],
    away: Collection[int],
    *,
    made_for: Stamps | None = None,
    by: Actor,
) -> Attendance:
    """By start number. Those in neither, and those who are out of the event, stay as they are."""
    stamps.check(event, made_for)
    playing = event.players.filter(IN_PLAY)
    arrived = list(playing.filter(number__in=here, checked_in=False))
    left = list(playing.filter(number__in=away, checked_in=True))
    if not (changed := [*arrived, *left]):
        return Attendance([], [], None)
    for players, value in ((arrived, True), (left, False)):
        playing.filter(pk__in=[player.pk for player in players]).update(checked_in=value)
    editing.record_edit(event, [player.number for player in changed], ["checked_in"], by)
    before = {str(player.pk): {"checked_in": player.checked_in} for player in changed}
    role = Role.ORGANISER if by.organises else Role.DESK
    return Attendance(arrived, left, entry_list_undo.remember(event, role, before=before))
