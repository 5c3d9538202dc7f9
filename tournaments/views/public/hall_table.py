"""One table on the hall screen, round by round."""

from typing import Any

from django.utils.translation import gettext as _

from tournaments.common.formatting import joined_by_and, stage_name, with_sign
from tournaments.core.access import VisibleScores
from tournaments.models import Event, Table
from tournaments.sheets.table_sheet import TableSheet, sheet_lines, sheet_of
from tournaments.standings.measure_names import HEADINGS
from tournaments.standings.ranking import Standings, standings

_ROUNDS_IN_VIEW = 5


def has_rounds_to_show(table: Table, scores: VisibleScores) -> bool:
    """Signed totals and a card that is not typed yet have none."""
    on_card = table.unchecked or (table.on_paper and not table.started)
    return scores.shows(table.confirmed) and not on_card


def scene(event: Event, table: Table, scores: VisibleScores) -> dict[str, Any]:
    """Without rounds to show, it has only who sits there."""
    game = sheet_of(table)
    stage = stage_name(table.sitting.stage.number, event.stages.count(), table.group)
    if not has_rounds_to_show(table, scores):
        return {
            "scene": "chairs",
            "stage_name": stage,
            "labels": game.labels,
            "on_paper": scores.shows(table.confirmed),
            "watched": table.pk,
        }
    lines = sheet_lines(game)
    upto = min(game.table.complete + 1, len(lines))
    return {
        "scene": "final",
        "stage_name": stage,
        "game": game,
        "lines": lines[max(0, upto - _ROUNDS_IN_VIEW) :][:_ROUNDS_IN_VIEW],
        "round": upto,
        "totals": _totals(game, standings(event, scores)),
        "adjusted": joined_by_and(
            f"{label} {with_sign(points)}"
            for label, points in zip(game.labels, game.adjusted, strict=True)
            if points
        ),
        "rounds": len(lines),
        "watched": table.pk,
    }


def _totals(game: TableSheet, found: Standings) -> list[tuple[str, list[tuple[Any, bool]]]]:
    """Headed rows of the game's points, and of the standings' first measure where that differs.

    In the last row, the figure of whoever leads the standings is marked.
    """
    stage = game.table.sitting.stage.number
    measure = found.stages[stage - 1].measures[0]
    by_player = {row.player: row for row in found.by_stage[stage - 1]}
    rows = [by_player[seat.player.number] for seat in game.seats]
    in_all = [getattr(row.figures, measure) for row in rows]
    told_apart = (game.table.counts or any(in_all)) and any(row.rank != 1 for row in rows)
    marked = [
        (value, told_apart and row.rank == 1) for value, row in zip(in_all, rows, strict=True)
    ]
    if measure == "points" and in_all == list(game.totals):
        return [(_("Points"), marked)]
    heading = _("In all") if measure == "points" else str(HEADINGS[measure])
    return [(_("This game"), [(total, False) for total in game.totals]), (heading, marked)]
