"""What a draw is made from: the field, the wishes and the tables so far."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, cast

from django.db.models import QuerySet

from scoring.seating import Seating, Wishes
from tournaments.models import Event, Seat, Sitting, Stage, values
from tournaments.models.players import IN_PLAY
from tournaments.selectors.players import kept_apart

_IN_ORDER = ("sitting__number", "table__number", "position")


def field(event: Event, stage: Stage) -> list[int]:
    """The start numbers to seat in a stage whose cut, if it has one, has been made."""
    players = event.players.filter(IN_PLAY)
    last_cut = event.stages.filter(number__range=(2, stage.number), cut__isnull=False).last()
    if event.checked_in_only and not last_cut:
        players = players.filter(checked_in=True)
    numbers = list(players.values_list("number", flat=True))
    return sorted(set(last_cut.entrants).intersection(numbers)) if last_cut else numbers


def seatings(sittings: Sequence[Sitting]) -> list[Seating]:
    seats = (
        Seat.objects.filter(sitting__in=sittings)
        .order_by(*_IN_ORDER)
        .values_list("sitting_id", "table_id", "player__number")
    )
    return [
        tuple(tuple(seat[2] for seat in table) for _, table in groupby(rows, itemgetter(1)))
        for _, rows in groupby(seats, itemgetter(0))
    ]


def with_players(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """By sitting, table and seat."""
    return seats.order_by(*_IN_ORDER).select_related("player", "table", "sitting")


def as_seating(tables: Iterable[Iterable[int]]) -> Seating:
    return tuple(tuple(table) for table in tables)


def as_lists(tables: Iterable[Iterable[int]]) -> values.Seating:
    return [list(table) for table in tables]


def wishes_data(event: Event) -> values.Wishes:
    """The wishes in the form that is stored with a draw."""
    players = list(event.players.values_list("number", "fixed_table", "keeps_score", "club"))
    # Pairs are lists, as they are when they have been stored.
    stored: Any = {
        "apart": [[one, other] for one, other in kept_apart(event) if one < other],
        "fixed_tables": [[number, table] for number, table, _, _ in players if table],
        "scorers": [number for number, _, keeps_score, _ in players if keeps_score],
        "clubs": [[n, club.casefold()] for n, _, _, club in players if club and event.clubs_apart],
    }
    return cast(values.Wishes, stored)


def wishes(data: values.Wishes) -> Wishes:
    return Wishes(
        apart=frozenset(frozenset(pair) for pair in data["apart"]),
        fixed_tables=dict(data["fixed_tables"]),
        scorers=frozenset(data["scorers"]),
        clubs=dict(data["clubs"]),
    )
