"""Who may open a series' private pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.errors import Refusal
from tournaments.common.error_messages import explain
from tournaments.common.exceptions import Gone
from tournaments.core import access
from tournaments.models import Role
from tournaments.views.decorators import MemberRequest, sign_in_required
from tournaments.views.responses import redirect_back

_View = Callable[..., HttpResponseBase]
_Row = TypeVar("_Row", bound=Model)


def series_required(role: Role = Role.ORGANISER) -> Callable[[_View], _View]:
    """As `member_required`, with the series in place of its slug."""

    def guard(view: _View) -> _View:
        @sign_in_required
        @wraps(view)
        def guarded(request: MemberRequest, slug: str, **route: Any) -> HttpResponseBase:
            series = get_object_or_404(access.series_of(request.user, role), slug=slug)
            request.actor = access.series_actor(request.user, series)
            try:
                return view(request, series, **route)
            except Gone as gone:
                # The page that the request came from may be the one that is gone.
                messages.warning(request, gone.detail)
                return redirect("series", slug)
            except Refusal as refusal:
                messages.error(request, explain(refusal))
                return redirect_back(request, "series", slug)

        return guarded

    return guard


def series_action(role: Role = Role.ORGANISER) -> Callable[[_View], _View]:
    """As `series_required`, for what a button posts."""
    return lambda view: series_required(role)(require_POST(view))


def still_there(rows: QuerySet[_Row]) -> _Row:
    """Back, or an old tab, may lead to something that has been removed from the series."""
    if (row := rows.first()) is None:
        raise Gone(_("That is no longer in the series."))
    return row
