"""Says what went wrong and what to do: as a page, or under /api/ in the API's error shape."""

import sys
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.addresses import local_address
from tournaments.common.outages import Outage, outage_of
from tournaments.laptop.presence import is_at_laptop
from tournaments.site.data_folder import ERRORS

_Handler = Callable[[HttpRequest], HttpResponseBase]


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = _("The request could not be read. Go back, reload the page and try again.")
    return _reply(request, 400, "parse_error", _("That did not work"), advice)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = _("Your account may not do this. Ask the organiser who invited you.")
    return _reply(request, 403, "permission_denied", _("No access"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _(
        "Nothing was changed. Go back, reload the page and try again. "
        "If it happens again, let the browser keep cookies from this site."
    )
    return _reply(request, 403, "permission_denied", _("The form had expired"), advice)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = _(
        "There is nothing at this address. It may be mistyped, have been removed, "
        "or belong to an event that your account has no part in."
    )
    return _reply(request, 404, "not_found", _("Page not found"), advice)


def too_large(request: HttpRequest, most_bytes: int) -> HttpResponse:
    advice = _("What you sent is larger than %(limit)d MB, the limit here. Nothing was changed.")
    advice %= {"limit": most_bytes // limits.MB}
    return _reply(request, 413, "too_large", _("Too large"), advice)


def length_required(request: HttpRequest, above_bytes: int) -> HttpResponse:
    advice = _("Anything above %(limit)d MB must be sent with its Content-Length.")
    advice %= {"limit": above_bytes // limits.MB}
    return _reply(request, 411, "length_required", _("That did not work"), advice)


def unavailable(request: HttpRequest, outage: Outage) -> HttpResponse:
    remedy = ""
    if outage == "disk_full":
        title = _("The disk is full")
        advice = _(
            "The server's disk is full, so this was not saved. What was saved before is safe. "
            "Ask the organiser to make room, and try again."
        )
    else:
        title = _("The database does not answer")
        advice = _(
            "The server cannot use its database, so this may not have been saved. Try again in "
            "a moment, and tell the organiser if it goes on."
        )
        remedy = _(
            "If it does, restart the computer and double-click Bondebridge. A damaged database "
            "is then set aside, and you can restore a backup."
        )
    reply = _reply(request, 503, outage, title, advice, remedy)
    reply["Retry-After"] = 5
    return reply


def server_error(request: HttpRequest) -> HttpResponse:
    if outage := outage_of(sys.exception()):
        return unavailable(request, outage)
    advice = _(
        "The fault is the site's, not yours. What was saved before is safe. Try again, "
        "and tell the organiser if it goes on."
    )
    remedy = _("The cause is written in the terminal, or after a double click in %(file)s.")
    remedy %= {"file": settings.DATA / ERRORS}
    return _reply(request, 500, "error", _("Something went wrong"), advice, remedy)


def explain_wrong_methods(get_response: _Handler) -> _Handler:
    """Django answers with a blank page when a button's address is opened as a link."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code != 405 or getattr(response, "content", True):
            return response
        advice = _("This address cannot be opened in that way. Go back and use the page's buttons.")
        page = _reply(request, 405, "method_not_allowed", _("That did not work"), advice)
        page["Allow"] = response.get("Allow", "")
        return page

    return middleware


class UnstorableInputMiddleware(MiddlewareMixin):
    """What PostgreSQL cannot hold, such as a NUL character, is the request's fault."""

    def process_request(self, request: HttpRequest) -> None:
        if "\0" in request.path:
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return bad_request(request) if isinstance(error, DataError) else None


def _reply(
    request: HttpRequest, status: int, code: str, title: str, advice: str, remedy: str = ""
) -> HttpResponse:
    """`remedy` is for a reader at the computer that runs the site."""
    if request.path.startswith("/api/"):
        kind = "server_error" if status >= 500 else "client_error"
        errors = [{"code": code, "detail": advice, "attr": None}]
        return JsonResponse({"type": kind, "errors": errors}, status=status)
    context: dict[str, str | None] = {"title": title, "advice": advice}
    with suppress(DisallowedHost):
        context["came_from"] = local_address(request, request.headers.get("Referer"))
        context["remedy"] = remedy if remedy and is_at_laptop(request) else None
    return render(request, "error.html", context, status=status)
