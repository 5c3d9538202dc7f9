"""Who sits where. Nothing here knows a table's key or its scores."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from tournaments.common import names
from tournaments.draws.progress import Progress
from tournaments.models import Event, Player, Seat, Sitting


@dataclass(frozen=True)
class SeatRow:
    table: int
    seat: int
    number: int
    label: str


def seat_rows(sitting: Sitting) -> list[SeatRow]:
    """By table and seat."""
    seats = Seat.objects.filter(sitting=sitting).order_by("table__number", "position")
    columns = "table__number", "position", "player__number", "player__label"
    return [SeatRow(*row) for row in seats.values_list(*columns)]


def by_table(seated: list[SeatRow]) -> list[tuple[int, list[SeatRow]]]:
    return [(table, list(own)) for table, own in groupby(seated, attrgetter("table"))]


def by_name(seated: list[SeatRow]) -> list[SeatRow]:
    return sorted(seated, key=lambda chair: names.sort_key(chair.label))


def now_and_next(state: Progress) -> list[Sitting]:
    """The sittings that a player must find a table for."""
    return list(state.unfinished[:2])


def players_by_name(event: Event) -> list[Player]:
    return sorted(event.players.all(), key=lambda player: names.sort_key(player.label))
