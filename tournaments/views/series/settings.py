"""A series' name, its seasons and its organisers."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.accounts import invitations
from tournaments.core.transactions import read_snapshot
from tournaments.models import Role, Series
from tournaments.series import details, seasons, shared_code
from tournaments.series.nights import calendar
from tournaments.views.accounts.members import open_links
from tournaments.views.decorators import MemberRequest
from tournaments.views.forms import post_data
from tournaments.views.registration.privacy import ConfirmForm
from tournaments.views.responses import errors_on, redirect_with
from tournaments.views.series.decorators import series_action, series_required, still_there
from tournaments.views.series.forms import NameForm, SeasonForm


@series_required()
def settings(request: MemberRequest, series: Series) -> HttpResponse:
    form = NameForm(post_data(request), initial={"name": series.name})
    if form.is_valid():
        with errors_on(form):
            details.change_series(series, **form.cleaned_data)
            return _saved(request, series)
    owns, found = request.actor.may(Role.OWNER), calendar(series)
    context = {
        "series": series,
        "form": form,
        "calendar": found,
        "current": found.current,
        "members": series.members.select_related("user"),
        "owns": owns,
        "links": open_links(request, None, series) if owns else [],
    }
    return render(request, "series/settings.html", context)


@series_required()
def new_season(request: MemberRequest, series: Series) -> HttpResponse:
    found = calendar(series)
    rules = {name: getattr(found.seasons[-1].season, name) for name in seasons.RULES}
    initial = rules | {"starts_on": seasons.first_free_day(found)}
    form = SeasonForm(post_data(request), initial=initial)
    if form.is_valid():
        with errors_on(form):
            seasons.add_season(series, **form.cleaned_data)
            return _saved(request, series)
    return render(request, "series/season.html", {"series": series, "form": form})


@series_required()
def season(request: MemberRequest, series: Series, pk: int) -> HttpResponse:
    with read_snapshot():
        stored = still_there(series.seasons.filter(pk=pk))
        shown = calendar(series).season_on(stored.starts_on)
    if "drop" in request.POST:
        seasons.drop_season(series, pk)
        return _saved(request, series)
    form = SeasonForm(post_data(request), initial=vars(shown.season))
    if shown.season.is_first:
        del form.fields["starts_on"]
    if form.is_valid():
        with errors_on(form):
            seasons.change_season(series, pk, **form.cleaned_data)
            return _saved(request, series)
    return render(request, "series/season.html", {"series": series, "form": form, "shown": shown})


@series_action(Role.OWNER)
def invite(request: MemberRequest, series: Series) -> HttpResponse:
    invitations.invite(None, series=series)
    return redirect(reverse("series_settings", args=[series.slug], fragment="links"))


@series_action(Role.OWNER)
def cancel_invitation(request: MemberRequest, series: Series, pk: int) -> HttpResponse:
    invitations.cancel(None, still_there(series.invitations.filter(pk=pk)).pk, series)
    return redirect_with(request, _("The link no longer works."), "series_settings", series.slug)


@series_action(Role.OWNER)
def remove_member(request: MemberRequest, series: Series, pk: int) -> HttpResponse:
    member = still_there(series.members.select_related("user").filter(pk=pk, owner=False))
    details.remove_organiser(series, member)
    text = _("%(name)s no longer organises the series.") % {"name": member.user.username}
    return redirect_with(request, text, "series_settings", series.slug)


@series_required(Role.OWNER)
def delete(request: MemberRequest, series: Series) -> HttpResponse:
    form = ConfirmForm(post_data(request))
    if form.is_valid():
        details.delete_series(series, by=request.actor)
        return redirect_with(request, _("%(name)s is deleted.") % {"name": series.name}, "events")
    context = {
        "series": series,
        "form": form,
        "loses_code": shared_code.is_in_use(series.events.all()),
    }
    return render(request, "series/delete.html", context)


def _saved(request: MemberRequest, series: Series) -> HttpResponse:
    return redirect_with(request, _("The settings are saved."), "series_settings", series.slug)
