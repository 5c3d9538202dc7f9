"""Bringing past nights in from a results file, and looking at one."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.common import limits, names
from tournaments.common.exceptions import Refused
from tournaments.common.limits import body_limit
from tournaments.core.transactions import read_snapshot
from tournaments.importing.results_file import read_results
from tournaments.models import Series
from tournaments.players.roster import Roster
from tournaments.series.events import fill_empty_nights
from tournaments.series.nights import Night
from tournaments.series.results import results
from tournaments.series.results_import import Plan, import_results, plan
from tournaments.series.table import labels_of
from tournaments.views.decorators import MemberRequest
from tournaments.views.forms import number_in
from tournaments.views.responses import report_success
from tournaments.views.series.decorators import series_required, still_there
from tournaments.views.uploads import uploaded


@body_limit(limits.ENTRY_LIST_BYTES)
@series_required()
def import_nights(request: MemberRequest, series: Series) -> HttpResponse:
    context: dict[str, Any] = {"series": series, "today": timezone.localdate()}
    if request.method == "POST":
        try:
            if done := _preview_or_import(request, series, context):
                fill_empty_nights(series, by=request.actor)
                report_success(request, " ".join(_what_happened(done)))
                return redirect("series", series.slug)
        except Refused as refusal:
            context["problem"] = refusal.detail
    return render(request, "series/import.html", context)


def _preview_or_import(
    request: HttpRequest, series: Series, context: dict[str, Any]
) -> Plan | None:
    """Adds to the context as far as it gets."""
    sent = request.POST
    if (upload := uploaded(request)) is None:
        raise Refused(_("Choose a file, or paste some cells."))
    context |= upload.choice_of_encoding | {"year": number_in(sent.get("year", ""))}
    answers = {key: sent.get(f"answer-{key}", "") for key in sent.getlist("settle")}
    file = read_results(
        upload.data, encoding=upload.encoding, year=context["year"], answers=answers
    )
    context |= {"file": file, "garbled": file.garbled}
    try:
        if seen := sent.get("agree"):
            return import_results(series, file, _same_people(sent), seen=seen)
    except Refused as refusal:
        context["problem"] = refusal.detail
    context["plan"] = plan(series, file, _same_people(sent))
    return None


def _same_people(sent: QueryDict) -> dict[str, str]:
    return {key.removeprefix("same-"): str(sent[key]) for key in sent if key.startswith("same-")}


def _what_happened(done: Plan) -> Iterator[str]:
    count = len(done.nights)
    yield ngettext("%(count)d night imported.", "%(count)d nights imported.", count) % {
        "count": count
    }
    if count := len(done.newcomers):
        text = ngettext(
            "%(count)d person is new on the roster.",
            "%(count)d people are new on the roster.",
            count,
        )
        yield text % {"count": count}


@series_required()
def imported_night(request: MemberRequest, series: Series, pk: int) -> HttpResponse:
    with read_snapshot():
        night, roster = still_there(series.imported_nights.filter(pk=pk)), Roster(series.pk)
        (result,) = results([Night(night.date, imported=night)], roster)
    labels = labels_of(one for one in roster.people if one.number in result.ranks)
    rows = [
        (result.ranks[number], number, label, result.points[number], result.shares[number])
        for number, label in labels.items()
    ]
    rows.sort(key=lambda row: (row[0], names.sort_key(row[2])))
    context = {"series": series, "night": night, "rows": rows}
    return render(request, "series/imported_night.html", context)
