"""A table's sheet, with the people and adjustments that belong to it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from operator import add
from typing import Any, NamedTuple

from django.db.models import QuerySet

from scoring.sheet import Sheet, places
from tournaments.models import Adjustment, Round, Seat, Table

IN_SEAT_ORDER = ("sitting__number", "table__number", "position")


@dataclass(frozen=True)
class TableSheet:
    table: Table
    seats: Sequence[Seat]
    rounds: Sequence[Round]
    adjustments: Sequence[Adjustment]

    @cached_property
    def sheet(self) -> Sheet:
        entries = tuple(row.entry for row in self.rounds)
        rules = self.table.sitting.game_rules
        return Sheet(rules, len(self.seats), self.table.first_dealer, entries)

    @property
    def has_every_round(self) -> bool:
        return self.table.has_every_round(self.sheet)

    @property
    def labels(self) -> list[str]:
        return [seat.player.label for seat in self.seats]

    @property
    def adjusted(self) -> list[int]:
        """The sum of each seat's adjustments."""
        return [
            sum(row.points for row in self.adjustments if row.player_id == seat.player_id)
            for seat in self.seats
        ]

    @property
    def totals(self) -> list[int]:
        """Each seat's game points."""
        return [seat.points + more for seat, more in zip(self.seats, self.adjusted, strict=True)]

    @property
    def made(self) -> list[int | None]:
        """Each seat's bids made, with a stand-in's. `Seat.made` has only the player's own."""
        if self.table.unchecked:
            return [seat.signed_made for seat in self.seats]
        return list(self.sheet.made())

    @property
    def places(self) -> tuple[int, ...]:
        return places(self.totals)

    @property
    def host(self) -> Seat | None:
        """The first seat whose player is marked as able to keep score."""
        return next((seat for seat in self.seats if seat.player.keeps_score), None)


def sheet_of(table: Table) -> TableSheet:
    seats = list(Seat.objects.filter(table=table).select_related("player"))
    adjustments = Adjustment.objects.filter(sitting=table.sitting, player__seats__table=table)
    return TableSheet(table, seats, list(Round.objects.filter(table=table)), list(adjustments))


def sheets_of(tables: QuerySet[Table]) -> list[TableSheet]:
    """Many sheets in a fixed number of queries, by sitting and table."""
    adjustments = defaultdict(list)
    for row in Adjustment.objects.filter(sitting__in=tables.values("sitting")):
        adjustments[row.sitting_id, row.player_id].append(row)
    loaded = list(tables.order_by("sitting__number", "number").prefetch_related("sitting"))
    # Grouped by hand, since prefetching builds a queryset for every table.
    seats, rounds = defaultdict(list), defaultdict(list)
    for seat in Seat.objects.filter(table__in=loaded).select_related("player"):
        seats[seat.table_id].append(seat)
    for played in Round.objects.filter(table__in=loaded):
        rounds[played.table_id].append(played)
    return [
        TableSheet(
            table,
            seats[table.pk],
            rounds[table.pk],
            [row for s in seats[table.pk] for row in adjustments[table.sitting_id, s.player_id]],
        )
        for table in loaded
    ]


def with_players(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """By sitting, table and seat."""
    return seats.order_by(*IN_SEAT_ORDER).select_related("player", "table", "sitting")


class SheetCell(NamedTuple):
    deals: bool
    bid: int | None
    tricks: int | None
    total: int | None


def sheet_lines(game: TableSheet) -> list[dict[str, Any]]:
    """One line for each round of the game, played or not, with running totals."""
    rules, players, lines = game.table.sitting.game_rules, len(game.seats), []
    schedule = rules.schedule(players, game.table.first_dealer)[: game.table.ended_after]
    nothing, totals = [None] * players, [0] * players
    for deal, row in zip_longest(schedule, game.rounds[: len(schedule)]):
        bids, tricks = (row.bids, row.tricks) if row else (nothing, None)
        if row and tricks:
            totals = list(map(add, totals, map(rules.points, row.bids, tricks)))
        deals = [seat == deal.dealer for seat in range(1, players + 1)]
        cells = list(map(SheetCell, deals, bids, tricks or nothing, totals if tricks else nothing))
        lines.append({"deal": deal, "trump": row.trump if row else deal.trump, "cells": cells})
    return lines
