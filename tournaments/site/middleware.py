import re
from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils.deprecation import MiddlewareMixin

from tournaments.common import limits
from tournaments.common.addresses import reaches_phones
from tournaments.common.headers import CONTENT_SECURITY_POLICY
from tournaments.site import error_pages
from tournaments.site.request_bodies import CHUNKED_BYTES

_Handler = Callable[[HttpRequest], HttpResponseBase]


def content_security_policy(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    return middleware


class NorwegianLocaleMiddleware(LocaleMiddleware):
    """A browser that asks for nynorsk or plain Norwegian before English gets bokmål."""

    def process_request(self, request: HttpRequest) -> None:
        if wanted := request.META.get("HTTP_ACCEPT_LANGUAGE"):
            request.META["HTTP_ACCEPT_LANGUAGE"] = re.sub(r"(?<![\w-])n[no]\b", "nb", wanted)
        super().process_request(request)


# A form wraps a file in boundaries and other fields.
_WRAPPING = 64 * 1024


class BodyLimitMiddleware(MiddlewareMixin):
    """Refuses a body that is too large for its route, before any of it is parsed."""

    def process_view(self, request: HttpRequest, view: Any, *_route: Any) -> HttpResponse | None:
        most: int = getattr(view, "most_bytes", limits.BODY_BYTES)
        wraps_file = most > limits.BODY_BYTES and request.content_type == "multipart/form-data"
        try:
            length = int(request.META.get("CONTENT_LENGTH") or 0)
        except ValueError:
            return error_pages.bad_request(request)
        if length > most + (_WRAPPING if wraps_file else 0):
            if most > CHUNKED_BYTES and "Transfer-Encoding" in request.headers:
                return error_pages.length_required(request, CHUNKED_BYTES)
            return error_pages.too_large(request, most)
        # The CSRF check reads a form before its page asks who sent it. The API asks first.
        is_large_form = length > limits.BODY_BYTES and not getattr(view, "csrf_exempt", False)
        if is_large_form and not request.user.is_authenticated:
            return redirect_to_login(request.path)
        return None


def loopback_is_secure(get_response: _Handler) -> _Handler:
    """A script on the server itself may go past an HTTPS proxy, and is not sent to HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not reaches_phones(f"//{request.get_host()}"):
            request.META["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware
