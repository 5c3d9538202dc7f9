"""Reading a request: its body, its query, and whose event it is about."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.serializers import Serializer

from tournaments.core import access
from tournaments.models import Role

_View = Callable[..., HttpResponseBase]


def body(
    shape: type[Serializer[Any]], request: Request, *, partial: bool = False
) -> dict[str, Any]:
    return _checked(shape(data=request.data, partial=partial))


def query(shape: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    return _checked(shape(data=request.query_params))


def _checked(serializer: Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def event_view(methods: Sequence[str], role: Role = Role.ORGANISER) -> Callable[[_View], _View]:
    """As `api_view`, with the event and the actor in place of the slug. Outsiders get 404."""

    def decorate(view: _View) -> Any:
        @wraps(view)
        def guarded(request: Request, /, slug: str, **route: Any) -> HttpResponseBase:
            event = access.event_for(request.user, slug, role)
            return view(request, event, access.actor(request.user, event), **route)

        return api_view(methods)(guarded)

    return decorate


def series_view(methods: Sequence[str]) -> Callable[[_View], _View]:
    """As `event_view`, for a series' organisers."""

    def decorate(view: _View) -> Any:
        @wraps(view)
        def guarded(request: Request, /, slug: str, **route: Any) -> HttpResponseBase:
            series = get_object_or_404(access.series_of(request.user), slug=slug)
            return view(request, series, access.series_actor(request.user, series), **route)

        return api_view(methods)(guarded)

    return decorate
