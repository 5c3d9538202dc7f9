"""Starting and deleting a demo, with one click each."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.accounts.users import may_create_events
from tournaments.demo import championship
from tournaments.models import Event, Role
from tournaments.views.decorators import MemberRequest, member_action
from tournaments.views.responses import redirect_with


@login_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    if not may_create_events(request.user):
        raise PermissionDenied
    assert request.user.is_authenticated
    return redirect("control", championship.start_demo(request.user).slug)


@member_action(Role.OWNER)
def delete(request: MemberRequest, event: Event) -> HttpResponse:
    """A demo that has been given more players may hold real names, so it goes the careful way."""
    if not event.demo or event.players.count() != championship.PLAYERS:
        return redirect("delete_event", event.slug)
    championship.delete_demo(event)
    return redirect_with(request, _("The demo is deleted."), "events")


urlpatterns = [
    path("demo/", start, name="start_demo"),
    path("o/<slug:slug>/demo/delete/", delete, name="delete_demo"),
]
