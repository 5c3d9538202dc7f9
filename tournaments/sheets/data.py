"""A sheet as JSON data, for its host's phone, the API and the `score` command."""

from collections.abc import Sequence
from typing import Any

from scoring.sheet import Sheet, places
from tournaments.common.formatting import milliseconds
from tournaments.models import Seat, Table
from tournaments.sheets.disagreements import Difference, undecided
from tournaments.sheets.table_sheet import TableSheet


def host_sheet(game: TableSheet) -> dict[str, Any]:
    table, sitting, seats = game.table, game.table.sitting, game.seats
    data = sheet_data(game.sheet, [seat.player.name for seat in seats], game.totals)
    for entered, row in zip(data["rounds"], game.rounds, strict=True):
        entered.update(revision=row.revision, ruling=row.ruling)
    seat_of = {seat.player_id: seat for seat in seats}
    drawn = {row.number: row.trump for row in game.rounds}
    return data | {
        "finished": table.finished,
        "numbers": [seat.player.number for seat in seats],
        "labels": game.labels,
        "adjustments": [
            {
                "number": seat_of[row.player_id].player.number,
                "seat": seat_of[row.player_id].position,
                "points": row.points,
                "reason": row.reason,
            }
            for row in game.adjustments
        ],
        "confirmed": table.confirmed,
        "epoch": table.epoch,
        "revision": table.revision,
        "layout": table.event.structure_revision,
        "ended_after": table.ended_after,
        "unchecked": table.unchecked,
        "disagreement": [_difference(one) for one in undecided(game)],
        "left_after": [seat.left_after for seat in seats],
        "on_paper": table.on_paper,
        "run_elsewhere": table.event.run_elsewhere,
        "calling": table.calling_since is not None,
        "id": table.pk,
        "event": table.event.slug,
        "sitting": sitting.number,
        "table": table.number,
        "announcement": table.event.announcement,
        "clock": {
            "starts": milliseconds(sitting.starts_at),
            "ends": milliseconds(sitting.ends_at),
            "paused": milliseconds(sitting.paused_at),
        },
        "rules": sitting.rules,
        "schedule": [
            vars(deal) | {"trump": deal.trump or drawn.get(deal.number)}
            for deal in game.sheet.schedule
        ],
    }


def _difference(one: Difference) -> dict[str, Any]:
    made = {"signed_made": 0, "made_known": False} if one.signed_made is None else {}
    return vars(one) | made | {"seat": one.seat.position}


def next_seats(table: Table) -> list[dict[str, int]]:
    """Where the table's players sit in the following sitting. Empty until that is published."""
    seats = Seat.objects.filter(
        sitting__event_id=table.event_id,
        sitting__number=table.sitting.number + 1,
        player__seats__table=table,
    ).order_by("player__number")
    return [
        {"number": player, "sitting": table.sitting.number + 1, "table": number, "seat": position}
        for player, number, position in seats.values_list(
            "player__number", "table__number", "position"
        )
    ]


def sheet_data(
    sheet: Sheet, players: Sequence[str], totals: Sequence[int] | None = None
) -> dict[str, Any]:
    """`totals` replaces the rounds' own sums, and so decides the places."""
    totals = sheet.totals() if totals is None else totals
    rounds = []
    for deal, entry in zip(sheet.schedule, sheet.entries, strict=False):
        trump, points = deal.trump or entry.trump, sheet.points(entry)
        rounds.append(
            {
                "number": deal.number,
                "cards": deal.cards,
                "trump": trump and trump.value,
                "dealer": deal.dealer,
                "bids": list(entry.bids),
                "tricks": None if entry.tricks is None else list(entry.tricks),
                "points": None if points is None else list(points),
            }
        )
    return {
        "players": list(players),
        "totals": list(totals),
        "places": list(places(totals)),
        "finished": sheet.finished,
        "rounds": rounds,
    }
