import re
from collections.abc import Callable

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.locale import LocaleMiddleware

from tournaments.common.headers import CONTENT_SECURITY_POLICY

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
