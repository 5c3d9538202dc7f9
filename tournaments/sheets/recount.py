"""What is stored beside a sheet's rounds, worked out from them."""

from collections.abc import Sequence

from django.db.models import Model
from django.utils.translation import gettext as _

from scoring.sheet import Sheet
from tournaments.common.exceptions import Conflict
from tournaments.core import history
from tournaments.models import Seat, Table
from tournaments.sheets.table_sheet import TableSheet


def set_totals(table: Table, seats: Sequence[Seat], sheet: Sheet) -> list[Seat]:
    """Sets the table's state and the seats' totals, and saves nothing. Returns changed seats."""
    table.complete = sheet.complete
    all_typed = table.has_every_round(sheet)
    totals, made, changed = sheet.totals(), sheet.made(), []
    # Signed totals that count go on counting if the last round to arrive does not bear them out.
    contested = table.unchecked and any(
        seat.signed_points != total or seat.signed_made not in (None, count)
        for seat, total, count in zip(seats, totals, made, strict=True)
    )
    table.unchecked = seats[0].signed_points is not None and (contested or not all_typed)
    table.finished = all_typed or table.unchecked or table.ended_after is not None
    table.started = bool(sheet.entries) or table.unchecked
    if not table.finished:
        table.confirmed_at = None

    for index, seat in enumerate(seats):
        was = seat.points, seat.made, seat.kept_points
        seat.points, seat.made, seat.kept_points = totals[index], made[index], None
        if table.unchecked:
            seat.points, seat.made = seat.signed_points or 0, seat.signed_made
        if seat.left_after is not None:
            seat.kept_points = sheet.totals(seat.left_after)[index]
            seat.made = sheet.made(seat.left_after)[index]
        if was != (seat.points, seat.made, seat.kept_points):
            changed.append(seat)
    return changed


def recount(game: TableSheet, save: history.Save = Model.save) -> None:
    """Brings the stored totals in line with the rounds. The history line then saves the table."""
    for seat in set_totals(game.table, game.seats, game.sheet):
        save(seat, update_fields=("points", "made", "kept_points"))
    if not game.table.finished and game.table.event.finished_at:
        raise Conflict(
            _("The event is finished. Take it up again before making a game unfinished."),
            code="event_finished",
        )
