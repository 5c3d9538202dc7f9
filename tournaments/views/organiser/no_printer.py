"""Playing without a printer: every table's code on one page, and the code that everyone shares."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

from django.contrib import messages
from django.db.models import Min
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.common.addresses import qr_image, reaches_phones, site_address
from tournaments.common.exceptions import Forbidden
from tournaments.core import access
from tournaments.draws.progress import last_begun
from tournaments.models import Event, Seat, SharedCode
from tournaments.models.players import MOST_TABLES
from tournaments.series import shared_code
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import number_in
from tournaments.views.responses import report_success

# The page is fetched again whenever a round is saved.
_qr_image = lru_cache(maxsize=MOST_TABLES + 1)(qr_image)


@member_required()
def table_codes(request: MemberRequest, event: Event) -> HttpResponse:
    site, code = site_address(request), SharedCode.of(event)
    sittings = list(event.sittings.values_list("number", flat=True))
    asked = number_in(request.GET.get("sitting", ""))
    shown = asked if asked in sittings else _due(event) or max(sittings, default=None)
    context = {
        "event": event,
        "site": site,
        "reaches_phones": reaches_phones(site),
        "sittings": sittings,
        "shown": shown,
        "pinned": asked in sittings,
        "tables": _tables(event, shown, site) if shown else [],
        "is_on": code is not None,
        "for_series": code.series_id if code else event.series_id,
        "may_share": _may_share(request, event),
    }
    if code and context["may_share"]:
        link = site + reverse("shared_code", args=[code.key])
        context |= {"link": link, "qr": _qr_image(link)}
    return render(request, "organiser/table_codes.html", context)


def _due(event: Event) -> int | None:
    """The sitting that phones are to score now. A card that is not typed in holds nobody back."""
    reached = last_begun(event)
    tables = event.tables.filter(finished=False, on_paper=False, sitting__number__gte=reached)
    first: int | None = tables.aggregate(first=Min("sitting__number"))["first"]
    return first


def _tables(event: Event, sitting: int, site: str) -> list[dict[str, Any]]:
    names = defaultdict(list)
    seats = Seat.objects.filter(sitting__event=event, sitting__number=sitting)
    for table, label in seats.values_list("table", "player__label"):
        names[table].append(label)
    return [
        {"table": table, "names": names[table.pk]}
        | {"qr": _qr_image(site + reverse("host", args=[table.key]))}
        for table in event.tables.filter(sitting__number=sitting)
    ]


def _may_share(request: MemberRequest, event: Event) -> bool:
    """A series' code opens all of its nights, so helping with one of them is not enough."""
    return event.series_id is None or access.organises_series(request.user, event.series_id)


@member_action()
def set_shared_code(request: MemberRequest, event: Event) -> HttpResponse:
    if not _may_share(request, event):
        raise Forbidden(_("Only the series' organisers can see or change the shared code."))
    match request.POST.get("action"):
        case "on":
            shared_code.turn_on(event, by=request.actor)
            report_success(request, _("The shared code is on."))
        case "off":
            shared_code.turn_off(event, by=request.actor)
            report_success(request, _("The shared code is off."))
        case "replace":
            shared_code.replace(event, by=request.actor)
            report_success(request, _("The code is replaced. Let everyone scan the new one."))
        case _unknown:
            messages.error(request, _("Nothing was changed. Use one of the buttons on this page."))
    return redirect("table_codes", event.slug)
