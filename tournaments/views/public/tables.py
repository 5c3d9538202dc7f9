"""Who sits where, and each table's sheet."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from django.http import Http404

from tournaments.common import names
from tournaments.common.formatting import stage_name
from tournaments.core.access import table_at
from tournaments.draws.progress import Progress, progress
from tournaments.models import Event, Player, Seat, Sitting
from tournaments.players.roster import announced
from tournaments.sheets.table_sheet import sheet_of
from tournaments.views.public import charts
from tournaments.views.public.page_cache import Page, PageRequest, public_page


@public_page
def seating(visit: PageRequest) -> Page:
    state, query = progress(visit.event), visit.request.GET
    sitting = state.current
    if wanted := query.get("sitting"):
        sitting = next((s for s in state.sittings if str(s.number) == wanted), None)
        if sitting is None:
            raise Http404
    if sitting is None:
        return "public/seating.html", {"state": state}
    seated = seat_rows(sitting)
    alphabetical = query.get("by") == "name"
    return "public/seating.html", {
        "state": state,
        "sitting": sitting,
        "stage_name": stage_name(sitting.stage.number, len(state.stages)),
        "tables": () if alphabetical else by_table(seated),
        "by_name": by_name(seated) if alphabetical else (),
    }


@public_page
def sheet(visit: PageRequest, sitting: int, table: int) -> Page:
    found = table_at(visit.event, sitting, table)
    game = sheet_of(found)
    shown = visit.scores.shows(found.confirmed)
    return "public/sheet.html", {
        "state": progress(visit.event),
        "sitting": found.sitting,
        "table_number": table,
        "group": found.group,
        "watched": found.pk,
        "players": [seat.player for seat in game.seats],
        "game": game if shown else None,
        "chart": charts.race(game) if shown else None,
    }


@dataclass(frozen=True)
class SeatRow:
    table: int
    seat: int
    number: int
    label: str
    group: str


def seat_rows(sitting: Sitting) -> list[SeatRow]:
    """By table and seat."""
    seats = Seat.objects.filter(sitting=sitting).order_by("table__number", "position")
    columns = "table__number", "position", "player__number", "player__label", "table__group"
    return [SeatRow(*row) for row in seats.values_list(*columns)]


def by_table(seated: list[SeatRow]) -> list[tuple[int, list[SeatRow]]]:
    return [(table, list(own)) for table, own in groupby(seated, attrgetter("table"))]


def by_name(seated: list[SeatRow]) -> list[SeatRow]:
    return sorted(seated, key=lambda chair: names.sort_key(chair.label))


def now_and_next(state: Progress) -> list[Sitting]:
    """The sittings that a player must find a table for."""
    return list(state.unfinished[:2])


def players_by_name(event: Event) -> list[Player]:
    return sorted(announced(event), key=lambda player: names.sort_key(player.label))
