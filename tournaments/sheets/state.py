"""A whole sheet as one value, so that it can be compared, replaced and put back."""

import hashlib
import json
from typing import Any, cast

from tournaments.models import Round
from tournaments.models.values import RoundState, SheetState, SignedTotals, Trump
from tournaments.sheets.table_sheet import TableSheet


def round_state(row: Round) -> RoundState:
    return RoundState(
        bids=row.bids, tricks=row.tricks, trump=cast(Trump, row.trump), ruling=row.ruling
    )


def state_of(game: TableSheet) -> SheetState:
    table, seats = game.table, game.seats
    signed = SignedTotals(
        points=[seat.signed_points or 0 for seat in seats],
        made=[seat.signed_made for seat in seats],
    )
    state = SheetState(
        players=[seat.player.number for seat in seats],
        first_dealer=table.first_dealer,
        rounds=[round_state(row) for row in game.rounds],
        ended_after=table.ended_after,
        signed=None if seats[0].signed_points is None else signed,
        confirmed=table.confirmed,
    )
    if table.unchecked and game.has_every_round:
        state["signed_stands"] = True
    return state


def version_of(game: TableSheet) -> str:
    """Changes with what the sheet says. The table's revision also rises when a host only calls."""
    seen = [state_of(game), game.table.epoch, game.table.sitting.rules]
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]


def card_data(game: TableSheet) -> dict[str, Any]:
    """What the keyboard grid and the API start from. In its `schedule`, seat 1 deals first."""
    state = state_of(game)
    return {
        **state,
        "signed": state["signed"] and _signed_data(state["signed"]),
        "version": version_of(game),
        "labels": game.labels,
        "rules": game.table.sitting.rules,
        "schedule": [vars(deal) for deal in game.sheet.rules.schedule(len(game.seats))],
    }


def _signed_data(signed: SignedTotals) -> dict[str, Any]:
    """Programs count on `made` holding numbers, so a second list says which of them are known."""
    known = [count is not None for count in signed["made"]]
    data = {"points": signed["points"], "made": [count or 0 for count in signed["made"]]}
    return data if all(known) else {**data, "made_known": known}
