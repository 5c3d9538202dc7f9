"""Whose phone it is, and which sheet it should have open."""

import hmac
import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from tournaments.models import Action, Change, Event, Player, Seat, SharedCode, Table
from tournaments.players.roster import Roster


@dataclass(frozen=True)
class Place:
    # None while the player has no sheet to open.
    seat: Seat | None = None
    earlier: Seat | None = None
    later: Seat | None = None


def choices(event: Event) -> QuerySet[Player]:
    return event.players.filter(anonymised=False)


def mark_of(player: Player) -> str:
    """What a phone keeps. The stamp holds for one event, and the person's key for a series."""
    return f"{player.number}.{player.stamp}.{player.person_key}"


def proof_for(code: str, mark: str) -> str:
    """Shows a spare that the phone had the shared code, and does not give the code away."""
    return hmac.new(code.encode(), mark.encode(), "sha256").hexdigest()


def code_behind(proof: str, mark: str) -> str | None:
    """A proof holds only where the event has been taken over, and until the code is replaced."""
    if not (proof.isascii() and (parts := re.fullmatch(r"\d+\.(\w*)\.[\w-]*", mark, re.ASCII))):
        return None
    for event in Event.objects.filter(generation__gt=0, players__stamp=parts[1]).distinct():
        code = SharedCode.of(event)
        if code and hmac.compare_digest(proof, proof_for(code.key, mark)):
            return code.key
    return None


def player_marked(event: Event, mark: str) -> Player | None:
    parts = mark.split(".")
    if len(parts) != 3 or not (mark.isascii() and mark.isprintable()):
        return None
    number, stamp, person_key = parts
    players = choices(event)
    if found := [one for one in players.filter(stamp=stamp) if str(one.number) == number]:
        return found[0]
    if not (event.series_id and person_key):
        return None
    keys = [one.key for one in Roster(event.series_id).merged_with_key(person_key)]
    return players.filter(person_key__in=keys).first()


def place_of(player: Player, at: int | None = None) -> Place:
    """`at` is the id of the table that the phone has open.

    The phone is not sent back from it, nor taken away from a game that is being scored there.
    """
    rows = player.seats.select_related("table", "sitting").defer("sitting__basis")
    seats = list(rows.order_by("sitting__number"))
    if not seats or player.event.run_elsewhere:
        return Place()
    # A game before one that has begun is over, even if its card is not typed in yet.
    first = max((index for index, seat in enumerate(seats) if seat.table.has_begun), default=0)
    for index, seat in enumerate(seats):
        if seat.table_id == at and (index > first or _is_being_scored(seat.table)):
            first = index
    for index, seat in enumerate(seats[first:], first):
        if not seat.table.finished or _awaits_confirmation(seat):
            return _place(seats, index)
    # The last result stays on the phone until a sitting is drawn without the player.
    event, last = player.event, seats[-1]
    is_over = event.finished_at and last.table_id != at
    if is_over or event.sittings.filter(number__gt=last.sitting.number).exists():
        return Place(earlier=last)
    return _place(seats, len(seats) - 1)


def _place(seats: Sequence[Seat], index: int) -> Place:
    later = next(iter(seats[index + 1 :]), None)
    return Place(seats[index], seats[index - 1] if index else None, later)


def _is_being_scored(table: Table) -> bool:
    return table.started and not table.finished and not table.on_paper


def _awaits_confirmation(seat: Seat) -> bool:
    """A game that ends after the next draw is published must still show its result."""
    table = seat.table
    if table.confirmed or table.on_paper:
        return False
    played = table.changes.filter(action__in=(Action.ROUND, Action.ENDED)).last()
    drawn = {"event": table.event_id, "action": Action.DREW}
    draws = Change.objects.filter(**drawn, facts__sitting=seat.sitting.number + 1)
    return bool(played and (drew := draws.last()) and drew.pk < played.pk)
