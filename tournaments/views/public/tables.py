"""The seating, and each table's sheet."""

from django.http import Http404

from tournaments.common.formatting import stage_name
from tournaments.core.access import table_at
from tournaments.draws.progress import progress
from tournaments.sheets.table_sheet import sheet_of
from tournaments.standings.games import may_show
from tournaments.views.public import charts, seats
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
    seated = seats.seat_rows(sitting)
    alphabetical = query.get("by") == "name"
    return "public/seating.html", {
        "state": state,
        "sitting": sitting,
        "stage_name": stage_name(sitting.stage.number, len(state.stages)),
        "tables": () if alphabetical else seats.by_table(seated),
        "by_name": seats.by_name(seated) if alphabetical else (),
    }


@public_page
def sheet(visit: PageRequest, sitting: int, table: int) -> Page:
    found = table_at(visit.event, sitting, table)
    game = sheet_of(found)
    shown = may_show(found, visit.scores)
    return "public/sheet.html", {
        "state": progress(visit.event),
        "sitting": found.sitting,
        "table_number": table,
        "watched": [found.pk],
        "players": [seat.player for seat in game.seats],
        "game": game if shown else None,
        "chart": charts.race(game) if shown else None,
    }
