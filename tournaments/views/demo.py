"""Starting a demo, skipping ahead and deleting it, with one click each."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.accounts.users import may_create_events
from tournaments.common.exceptions import Gone
from tournaments.demo import autoplay, championship, season
from tournaments.models import Event, Role, Series
from tournaments.views.decorators import MemberRequest, member_action
from tournaments.views.responses import redirect_with


@login_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    if not may_create_events(request.user):
        raise PermissionDenied
    assert request.user.is_authenticated
    return redirect("control", championship.start_demo(request.user).slug)


@member_action()
def skip(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    autoplay.skip_ahead(event, sitting)
    return redirect("control", event.slug)


@member_action(Role.OWNER)
def delete(request: MemberRequest, event: Event) -> HttpResponse:
    """A demo that has been given more players may hold real names, so it goes the careful way."""
    if not event.demo or event.series_id or event.players.count() != championship.PLAYERS:
        return redirect("delete_event", event.slug)
    championship.delete_demo(event)
    delete_season(request, season.season_with(event, request.user))
    return redirect_with(request, _("The demo is deleted."), "events")


def delete_season(request: HttpRequest, series: Series | None) -> None:
    with suppress(Gone):
        if series and not season.delete_season(series):
            sentence = _("%(name)s is kept, since you have added to it. Delete it in its settings.")
            messages.warning(request, sentence % {"name": series.title})


urlpatterns = [
    path("demo/", start, name="start_demo"),
    path("o/<slug:slug>/demo/skip/<int:sitting>/", skip, name="skip_in_demo"),
    path("o/<slug:slug>/demo/delete/", delete, name="delete_demo"),
]
