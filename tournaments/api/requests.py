"""Reading a request: its body, its query, and whose event it is about."""

from typing import Any

from rest_framework.request import Request
from rest_framework.serializers import Serializer

from tournaments.core import access
from tournaments.core.access import Actor
from tournaments.models import Event, Role


def body(
    shape: type[Serializer[Any]], request: Request, *, partial: bool = False
) -> dict[str, Any]:
    serializer = shape(data=request.data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def query(shape: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    serializer = shape(data=request.query_params)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def own_event(request: Request, slug: str, role: Role = Role.ORGANISER) -> tuple[Event, Actor]:
    event = access.event_for(request.user, slug, role)
    return event, access.actor(request.user, event)
