"""A series' permanent address: the season's table, and each person's page."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from scoring.series import SeasonRow
from tournaments.common.lanes import Lane, in_lane
from tournaments.core import access
from tournaments.core.transactions import read_snapshot
from tournaments.models import Series
from tournaments.players.roster import Roster
from tournaments.series.career import career
from tournaments.series.nights import Calendar, Night, calendar
from tournaments.series.table import SeasonTable, table_of
from tournaments.views.forms import number_in
from tournaments.views.public import charts

_ROWS_A_PAGE = 100
# A season of very many nights gets fewer rows, or its page would be megabytes long.
_CELLS_A_PAGE = 10_000
# A night may go on past midnight.
_STILL_TONIGHT = timedelta(days=1)


class _Row(NamedTuple):
    """`cells` are newest first."""

    standing: SeasonRow
    label: str
    club: str
    sum: str
    cells: list[tuple[str, bool] | None]


@in_lane(Lane.CROWD)
@require_safe
@cache_control(private=True, no_cache=True)
def table_page(request: HttpRequest, slug: str) -> HttpResponse:
    with read_snapshot():
        found, organises = _calendar(request, slug)
        if (season := found.season(number_in(request.GET.get("season", "")))) is None:
            raise Http404
        table = table_of(found, season, held=organises)
        past = [table_of(found, one, held=organises) for one in reversed(found.past)]
    rows_a_page = min(_ROWS_A_PAGE, _CELLS_A_PAGE // max(1, len(table.nights)))
    page = Paginator(table.rows, rows_a_page).get_page(request.GET.get("page"))
    context = _frame(found, organises) | {
        "table": table,
        "is_current": season is found.current,
        "page": page,
        "rows": [_row(table, row) for row in page],
        "any_dropped": any(not night.counts for row in page for night in row.nights),
        "open_nights": list(_open_nights(found)),
        "today": timezone.localdate(),
        "champions": [
            (one, [(number, one.labels[number]) for number in one.champions])
            for one in past
            if one.nights or one.lacks_results or one.playing
        ],
    }
    return render(request, "series/table.html", context)


@in_lane(Lane.CROWD)
@require_safe
@cache_control(private=True, no_cache=True)
def person_page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """To the public, someone without a public result is not on the roster."""
    with read_snapshot():
        found, organises = _calendar(request, slug)
        stored = get_object_or_404(found.series.people, number=number)
        roster = Roster(found.series.pk)
        person = roster.main(stored)
        if (own := career(found, roster, person, held=organises)) is None:
            raise Http404
        table = table_of(found, found.current, held=organises)
    by_season = groupby(reversed(own.nights), lambda night: night.season)
    context = _frame(found, organises) | {
        "person": person,
        "career": own,
        "table": table,
        "standing": next((row for row in table.rows if row.person == person.number), None),
        "form_chart": charts.form([night.share for night in own.nights]),
        "by_season": [(season, list(nights)) for season, nights in by_season],
        "page": Paginator(own.opponents, _ROWS_A_PAGE).get_page(request.GET.get("page")),
        "any_games": any(opponent.games for opponent in own.opponents),
    }
    return render(request, "series/career.html", context)


def _calendar(request: HttpRequest, slug: str) -> tuple[Calendar, bool]:
    series = get_object_or_404(Series, slug=slug)
    return calendar(series), access.organises_series(request.user, series.pk)


def _frame(found: Calendar, organises: bool) -> dict[str, Any]:
    privileged = organises and any(night.held and night.finished for night in found.nights)
    return {"series": found.series, "organises": organises, "privileged": privileged}


def _open_nights(found: Calendar) -> Iterator[Night]:
    """Tonight's, and then the next that is planned."""
    today = timezone.localdate()
    for night in found.unfinished:
        assert night.event
        last_day = night.event.end_date or night.date
        if last_day >= (today - _STILL_TONIGHT if night.drawn else today):
            yield night
            if night.date > today and not night.drawn:
                return


def _row(table: SeasonTable, row: SeasonRow) -> _Row:
    label, cells = table.labels[row.person], table.cells_of(row)
    return _Row(row, label, table.club_of(row), table.sum_of(row), cells[::-1])
