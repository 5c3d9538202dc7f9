"""Behind an HTTPS proxy."""

from collections.abc import Callable

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from tournaments.common.addresses import reaches_phones

_Handler = Callable[[HttpRequest], HttpResponseBase]


def loopback_is_secure(get_response: _Handler) -> _Handler:
    """A script on the server itself may go past the proxy, and is not sent to HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not reaches_phones(f"//{request.get_host()}"):
            request.META["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware
