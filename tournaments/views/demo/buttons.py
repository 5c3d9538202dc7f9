"""Starting and deleting a demo, with one click each."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.models import Event, Role
from tournaments.selectors.accounts import may_create_events
from tournaments.services import demo
from tournaments.views.guards import MemberRequest, for_members
from tournaments.views.replies import done


@login_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    if not may_create_events(request.user):
        raise PermissionDenied
    assert request.user.is_authenticated
    return redirect("control", demo.start_demo(request.user).slug)


@for_members(Role.OWNER)
@require_POST
def delete(request: MemberRequest, event: Event) -> HttpResponse:
    """A demo that has been given more players may hold real names, so it goes the careful way."""
    if not event.demo or event.players.count() != demo.PLAYERS:
        return redirect("delete_event", event.slug)
    demo.delete_demo(event)
    done(request, _("The demo is deleted."))
    return redirect("events")
