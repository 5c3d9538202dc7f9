"""Routes that belong to no event."""

from django.conf import settings
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from tournaments.common.addresses import local_address
from tournaments.models import Event


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Event.objects.exists()
    except DatabaseError:
        return HttpResponse("no database\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")


@never_cache
def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    """A link and not a form, since cached public pages can hold no CSRF token."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    response = redirect(local_address(request, request.GET.get("next")) or "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, code, settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
    )
    return response
