"""Who may open the private pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scoring.errors import Refusal
from tournaments.accounts.users import is_first_organiser
from tournaments.common.error_messages import explain
from tournaments.common.lanes import Lane, in_lane
from tournaments.core import access
from tournaments.core.access import Actor
from tournaments.laptop.presence import is_at_laptop
from tournaments.models import Role
from tournaments.views.responses import redirect_back

_View = Callable[..., HttpResponseBase]


class MemberRequest(HttpRequest):
    """A request from someone who helps to run the event."""

    actor: Actor


def sign_in_required(view: _View) -> _View:
    return never_cache(login_required(view))


def runs_laptop(request: HttpRequest) -> bool:
    """Whether this is the site's first organiser, at the computer that runs it."""
    return is_first_organiser(request.user) and is_at_laptop(request)


def at_laptop_only(view: _View) -> _View:
    """Others get 404. A refusal is shown on the page that the request came from."""

    @sign_in_required
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if not runs_laptop(request):
            raise Http404
        try:
            return view(request, **route)
        except Refusal as refusal:
            messages.error(request, explain(refusal))
            return redirect_back(request, "laptop")

    return guarded


def member_required(role: Role = Role.ORGANISER) -> Callable[[_View], _View]:
    """Calls the view with the event in place of its slug. Outsiders get 404.

    A refusal that the view lets through is shown on the page that the request came from.
    """

    def guard(view: _View) -> _View:
        @in_lane(Lane.ORGANISER)
        @sign_in_required
        @wraps(view)
        def guarded(request: MemberRequest, slug: str, **route: Any) -> HttpResponseBase:
            event = access.event_for(request.user, slug, role)
            request.actor = access.actor(request.user, event)
            try:
                return view(request, event, **route)
            except Refusal as refusal:
                messages.error(request, explain(refusal))
                return redirect_back(request, "control", slug)

        return guarded

    return guard


def member_action(role: Role = Role.ORGANISER) -> Callable[[_View], _View]:
    """As `member_required`, for what a button posts."""
    return lambda view: member_required(role)(require_POST(view))
