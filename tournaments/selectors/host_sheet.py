"""A sheet as its host's phone and the API get it."""

from typing import Any

from tournaments.formatting import milliseconds
from tournaments.models import Seat, Table
from tournaments.selectors.sheets import TableSheet
from tournaments.sheet_data import sheet_data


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
        "left_after": [seat.left_after for seat in seats],
        "on_paper": table.on_paper,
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
