"""A series' own page: the next night, the nights so far, and adding or removing one."""

from collections import Counter
from datetime import date

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.accounts.users import may_create_events
from tournaments.common import names
from tournaments.common.addresses import qr_image, reaches_phones, site_address
from tournaments.common.exceptions import Refused
from tournaments.common.formatting import some_names
from tournaments.core import access
from tournaments.core.transactions import site_transaction
from tournaments.events.copying import format_changed_in_play
from tournaments.models import Event, Role, Series
from tournaments.series import imported, shared_code
from tournaments.series.details import create_series
from tournaments.series.events import fill_empty_nights, next_night, set_series
from tournaments.series.nights import calendar
from tournaments.views.decorators import MemberRequest, sign_in_required
from tournaments.views.forms import numbers_in, post_data
from tournaments.views.responses import errors_on, report_success
from tournaments.views.series.decorators import series_action, series_required, still_there
from tournaments.views.series.forms import NewSeriesForm, NextNightForm


@sign_in_required
def new_series(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated or not may_create_events(request.user):
        raise PermissionDenied
    form = NewSeriesForm(post_data(request))
    twin = None
    if form.is_valid():
        # After Back, the form would make the same series once more.
        name = names.tidy(form.cleaned_data["name"])
        twin = access.series_of(request.user).filter(name=name).first()
    if form.is_valid() and not twin:
        with errors_on(form):
            return redirect("series", create_series(request.user, **form.cleaned_data).slug)
    return render(request, "series/new.html", {"form": form, "twin": twin})


@series_required()
def home(request: MemberRequest, series: Series) -> HttpResponse:
    form = NextNightForm(post_data(request), initial={"date": timezone.localdate()})
    taken_day = None
    if form.is_valid():
        with errors_on(form), site_transaction():
            day = form.cleaned_data["date"]
            # A second click, or a second organiser, opens the night that the first one made.
            event = series.events.filter(date=day, finished_at=None).first()
            taken = not event and any(night.date == day for night in calendar(series).nights)
            if taken and request.POST.get("another") != day.isoformat():
                taken_day = day
            else:
                event = event or _next_night(request, series, day)
                return redirect("check_in" if event.players.exists() else "control", event.slug)
    found, site = calendar(series), site_address(request)
    address = site + reverse("public_series", args=[series.slug])
    own = access.events_of(request.user, Role.OWNER)
    context = {
        "series": series,
        "form": form,
        "taken_day": taken_day,
        "today": timezone.localdate(),
        "calendar": found,
        "current": found.current,
        "any_finished": any(night.finished for night in found.current.nights),
        "outside": not series.demo and own.filter(series=None, demo=False),
        "address": address,
        "qr_image": reaches_phones(site) and qr_image(address),
    }
    return render(request, "series/home.html", context)


def _next_night(request: MemberRequest, series: Series, day: date) -> Event:
    last = calendar(series).latest_event
    night = next_night(series, day, by=request.actor)
    if last and (changed := format_changed_in_play(last)):
        sentence = _(
            "The last night's format was changed after its first draw, and this night has it as it "
            "ended: %(format)s. You can change it in the settings."
        )
        messages.warning(request, sentence % {"format": changed})
    return night


@series_action()
def add_events(request: MemberRequest, series: Series) -> HttpResponse:
    """The oldest first, so that a later spelling is the one that is asked about."""
    chosen = numbers_in(request.POST.getlist("event"))
    own = access.events_of(request.user, Role.OWNER).filter(series=None, pk__in=chosen)
    with site_transaction():
        if not (events := sorted(own, key=lambda event: (event.day, event.created_at))):
            raise Refused(_("Tick at least one row first."))
        for event in events:
            set_series(event, series, by=access.actor(request.user, event))
        fill_empty_nights(series, by=request.actor)
    added = some_names([event.name for event in events])
    report_success(request, _("Added to the series: %(names)s.") % {"names": added})
    _warn_of_shared_days(request, series, {event.day for event in events})
    return redirect("series", series.slug)


def _warn_of_shared_days(request: MemberRequest, series: Series, days: set[date]) -> None:
    """The night may have come in already, from the club's spreadsheet or from an archive."""
    nights = Counter(night.date for night in calendar(series).nights)
    if shared := [date_format(day) for day in sorted(days) if nights[day] > 1]:
        sentence = _(
            "The series now has more than one night on %(dates)s. If they are the same night, keep "
            "only one, or it counts twice in the table."
        )
        messages.warning(request, sentence % {"dates": some_names(shared)})


@series_required()
def remove_event(request: MemberRequest, series: Series, pk: int) -> HttpResponse:
    event = still_there(series.events.filter(pk=pk))
    if request.method != "POST":
        loses_code = shared_code.is_in_use(series.events.filter(pk=pk))
        context = {"series": series, "leaving": event, "loses_code": loses_code}
        return render(request, "series/remove_night.html", context)
    set_series(event, None, by=request.actor)
    report_success(request, _("%(name)s is taken out of the series.") % {"name": event.name})
    return redirect("series", series.slug)


@series_required()
def remove_imported(request: MemberRequest, series: Series, pk: int) -> HttpResponse:
    night = still_there(series.imported_nights.filter(pk=pk))
    if request.method != "POST":
        results = night.results.select_related("person").order_by("-points")
        context = {"series": series, "night": night, "results": results}
        return render(request, "series/remove_night.html", context)
    imported.remove_night(series, pk)
    report_success(request, _("%(name)s is deleted.") % {"name": date_format(night.date)})
    return redirect("series", series.slug)
