"""Refuses a body that is too large for its route, before any of it is parsed."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from tournaments.common import limits
from tournaments.site import error_pages
from tournaments.site.request_bodies import CHUNKED_BYTES

# A form wraps a file in boundaries and other fields.
_WRAPPING = 64 * 1024


class BodyLimitMiddleware(MiddlewareMixin):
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
