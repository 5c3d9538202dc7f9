"""A sheet line by line, as on paper."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from tournaments.sheets.table_sheet import TableSheet


@dataclass(frozen=True)
class _Cell:
    deals: bool
    bid: int | None = None
    tricks: int | None = None
    total: int | None = None


def sheet_lines(game: TableSheet) -> list[dict[str, Any]]:
    """One line for each round of the game, played or not, with running totals."""
    sheet, lines = game.sheet, []
    seats = range(sheet.players)
    for deal, row in zip_longest(sheet.schedule[: game.table.ended_after], game.rounds):
        if deal is None:
            break
        nothing = [None] * sheet.players
        bids, tricks = (row.bids, row.tricks) if row else (nothing, None)
        totals = sheet.totals(deal.number) if tricks else nothing
        cells = [
            _Cell(seat + 1 == deal.dealer, bids[seat], (tricks or nothing)[seat], totals[seat])
            for seat in seats
        ]
        lines.append({"deal": deal, "trump": row.trump if row else deal.trump, "cells": cells})
    return lines
