"""The hall's projector screen."""

from typing import Any

from django.db.models import Count, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.common.addresses import qr_image, site_address
from tournaments.common.formatting import stage_name
from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.draws.progress import Progress, progress
from tournaments.live.board import board, compact
from tournaments.models import Event, Sitting
from tournaments.sheets.table_sheet import TableSheet, sheet_lines, sheet_of
from tournaments.standings.ranking import Standings, standings
from tournaments.standings.rows import HEADINGS, sections
from tournaments.views.public import ceremony, tables
from tournaments.views.public.page_cache import Page, PageRequest, public_page

_ROUNDS_IN_VIEW = 5


@public_page
def screen(visit: PageRequest) -> Page:
    event, state = visit.event, progress(visit.event)
    # The projector is often on the organiser's own laptop, so being signed in shows no more.
    scores = access.public_scores(event)
    address = site_address(visit.request) + reverse("public", args=[event.slug])
    sitting = state.current
    return "public/hall.html", _scene(event, state, scores) | {
        "state": state,
        "scores": scores.value,
        "privileged": False,
        "stage_name": stage_name(sitting.stage.number, len(state.stages)) if sitting else "",
        "address": address.partition("://")[2].rstrip("/").rsplit("/", 1),
        "qr": qr_image(address),
    }


def _scene(event: Event, state: Progress, scores: VisibleScores) -> dict[str, Any]:
    if event.finished_at and event.podium_step is not None:
        return ceremony.scene(event)
    sitting = state.current
    if sitting is None:
        return {"scene": "welcome"}
    if not event.finished_at:
        if final := _final_table(event, sitting, scores):
            return final
        if state.unfinished and (_held_back(event, scores) or not _under_way(sitting)):
            return {"scene": "seating", "by_name": tables.by_name(tables.seat_rows(sitting))}
    if scores is VisibleScores.NONE:
        return {"scene": "welcome"}
    if not standings(event, scores).anyone_ranked:
        return {"scene": "standings"}
    return {
        "scene": "standings",
        "sections": sections(event, scores),
        "board": compact(board(event, scores)),
    }


def _final_table(event: Event, sitting: Sitting, scores: VisibleScores) -> dict[str, Any] | None:
    """The round-by-round view, for a sitting with one table whose rounds may be shown."""
    tables = list(sitting.tables.all()[:2])
    if len(tables) != 1 or not scores.shows(tables[0].confirmed):
        return None
    game = sheet_of(tables[0])
    if game.table.unchecked or (game.table.on_paper and not game.rounds):
        return None
    lines = sheet_lines(game)
    upto = min(game.table.complete + 1, len(lines))
    return {
        "scene": "final",
        "game": game,
        "lines": lines[max(0, upto - _ROUNDS_IN_VIEW) :][:_ROUNDS_IN_VIEW],
        "round": upto,
        "totals": _totals(game, standings(event, scores)),
        "rounds": len(lines),
        "watched": [game.table.pk],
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


def _held_back(event: Event, scores: VisibleScores) -> bool:
    """Whether the event's setting leaves the public with no standings."""
    if scores is VisibleScores.CONFIRMED:
        return not standings(event, scores).anyone_ranked
    return scores is VisibleScores.NONE


def _under_way(sitting: Sitting) -> bool:
    """Whether people have found their seats: a game is over, or most phones are keeping score."""
    count = sitting.tables.aggregate(
        over=Count("pk", filter=Q(finished=True)),
        begun=Count("pk", filter=Q(started=True)),
        phones=Count("pk", filter=Q(on_paper=False)),
    )
    return bool(count["over"] or 2 * count["begun"] > count["phones"])
