"""A season's table as a print and as a spreadsheet, and its diplomas."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.core import access
from tournaments.core.downloads import download
from tournaments.core.transactions import read_snapshot
from tournaments.exporting.season import season_listing
from tournaments.exporting.spreadsheets import WRITERS
from tournaments.models import Series
from tournaments.printing.pdf_cache import PdfRequest
from tournaments.printing.season import season_diplomas, season_table
from tournaments.series.nights import calendar
from tournaments.series.report import SeasonReport, report_of
from tournaments.standings.podium import PODIUM
from tournaments.views.decorators import MemberRequest
from tournaments.views.forms import number_in
from tournaments.views.printing.forms import DiplomasForm, query_options
from tournaments.views.printing.responses import asked_at, document_response
from tournaments.views.series.decorators import series_required


@require_safe
@never_cache
def table(request: HttpRequest, slug: str) -> HttpResponse:
    report = _report(request, slug)
    subject = ("season", report.table.left_out, *_subject(report))
    wanted = PdfRequest(
        report, subject, lambda: season_table(report), asked_at(request), public=True
    )
    return document_response(request, wanted, "season")


@series_required()
def diplomas(request: MemberRequest, series: Series) -> HttpResponse:
    report = _report(request, series.slug)
    places = query_options(DiplomasForm, request)["places"] or PODIUM
    subject = ("diplomas", places, report.nights_left, *_subject(report))
    wanted = PdfRequest(report, subject, lambda: season_diplomas(report, places), asked_at(request))
    return document_response(request, wanted, "diplomas")


@require_safe
@never_cache
def spreadsheet(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    if kind not in WRITERS:
        raise Http404
    report = _report(request, slug)
    with translation.override(report.language):
        return download(report, "season", kind, WRITERS[kind](season_listing(report.table)))


def _report(request: HttpRequest, slug: str) -> SeasonReport:
    """With the nights that this reader may see."""
    with read_snapshot():
        found = calendar(get_object_or_404(Series, slug=slug))
        if (season := found.season(number_in(request.GET.get("season", "")))) is None:
            raise Http404
        return report_of(found, season, held=access.organises_series(request.user, found.series.pk))


def _subject(report: SeasonReport) -> tuple[object, ...]:
    """The latest event lends its logo, and may be one that the table does not count."""
    latest = report.latest and (report.latest.pk, report.latest.structure_revision)
    return report.table.season.pk, report.language, latest
