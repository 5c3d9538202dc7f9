"""The table host's page. Its scripts draw it from the sheet, so that it works offline."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from scoring.cards import Trump
from tournaments.common.headers import CONTENT_SECURITY_POLICY, secret_link
from tournaments.core import access
from tournaments.core.homes import homes_of
from tournaments.sheets.data import host_sheet
from tournaments.sheets.table_sheet import sheet_of


@secret_link
@require_safe
def host(request: HttpRequest, key: str) -> HttpResponse:
    context = {"key": key, "trumps": [trump.value for trump in Trump], "sheet": None}
    try:
        table = access.table_for(key)
    except Http404:
        # The same page, since the phone may hold rounds that were meant for this key.
        return render(request, "host/sheet.html", context, status=404)
    found = {"event": table.event, "sheet": host_sheet(sheet_of(table))}
    homes = homes_of(table.event) if table.event.home_secret else None
    return render(request, "host/sheet.html", context | found | {"homes": homes})


@cache_control(no_cache=True)
@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker may serve only the folder that it comes from."""
    return _script("js/host/worker.js")


@cache_control(max_age=3600)
@require_safe
def ask_spares(request: HttpRequest) -> HttpResponse:
    """The one script that may call another site, since a spare can be paired at any time."""
    response = _script("js/ask-spares.js")
    response["Content-Security-Policy"] = f"{CONTENT_SECURITY_POLICY}; connect-src http: https:"
    return response


def _script(name: str) -> HttpResponse:
    source = Path(str(finders.find(name))).read_bytes()
    return HttpResponse(source, "text/javascript; charset=utf-8")
