"""Starting and deleting a demo, with one click each."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.accounts.users import may_create_events
from tournaments.demo import championship
from tournaments.models import Event, Role
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.responses import report_success


@login_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    if not may_create_events(request.user):
        raise PermissionDenied
    assert request.user.is_authenticated
    return redirect("control", championship.start_demo(request.user).slug)


@member_required(Role.OWNER)
@require_POST
def delete(request: MemberRequest, event: Event) -> HttpResponse:
    """A demo that has been given more players may hold real names, so it goes the careful way."""
    if not event.demo or event.players.count() != championship.PLAYERS:
        return redirect("delete_event", event.slug)
    championship.delete_demo(event)
    report_success(request, _("The demo is deleted."))
    return redirect("events")
