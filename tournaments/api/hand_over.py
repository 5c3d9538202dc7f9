"""Taking an event from a server to the hall, and handing it back."""

from typing import Any

import msgspec
from django.http import HttpResponse
from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import (
    api_view,
    authentication_classes,
    parser_classes,
    permission_classes,
)
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.copies import SendingParser
from tournaments.api.requests import body, event_view
from tournaments.common import limits
from tournaments.common.addresses import site_address
from tournaments.common.limits import body_limit
from tournaments.copies import borrowing, lending, sending
from tournaments.core.access import Actor
from tournaments.models import Event


class HandBackSerializer(serializers.Serializer[Any]):
    unfinished = serializers.BooleanField(default=False, help_text="Also if it is not finished.")


class HandedBackSerializer(serializers.Serializer[Any]):
    slug = serializers.SlugField(help_text="The event's on the server.")


@extend_schema(request=None, responses=OpenApiTypes.OBJECT)
@event_view(["POST"])
def take_to_hall(request: Request, event: Event, by: Actor) -> HttpResponse:
    """Locks the event, and gives the secret archive to load on the laptop. It may be repeated."""
    return lending.download_for_the_hall(event, site_address(request), by=by)


@extend_schema(request=None, responses={204: None})
@event_view(["POST"])
def unlock(request: Request, event: Event, by: Actor) -> Response:
    """Makes this server the event's home again, without the laptop."""
    lending.unlock(event, by=by)
    return Response(status=204)


@extend_schema(request=None, responses={204: None})
@event_view(["POST"])
def resume_sending(request: Request, event: Event, by: Actor) -> Response:
    """The site's first organiser agrees to the links that came with a file or a take-over."""
    sending.resume(event, request.user)
    return Response(status=204)


@extend_schema(request=HandBackSerializer, responses=HandedBackSerializer)
@event_view(["POST"])
def hand_back(request: Request, event: Event, by: Actor) -> Response:
    """Sends the whole event to the server that it was taken from. It may be repeated."""
    origin = borrowing.hand_back(event, request.user, **body(HandBackSerializer, request))
    return Response(HandedBackSerializer(origin).data)


@body_limit(limits.ARCHIVE_BYTES)
@extend_schema(
    operation_id="follow_origin",
    request={"application/gzip": OpenApiTypes.BINARY},
    responses=OpenApiTypes.OBJECT,
)
@api_view(["POST"])
@authentication_classes([])
@permission_classes([AllowAny])
@parser_classes([SendingParser])
def follow_origin(request: Request, key: str) -> Response:
    """Where the hall sends an event that was taken from here. The body is no contract."""
    return Response(msgspec.to_builtins(lending.receive(key, request.data.get("content", b""))))


_of_an_event = [
    path("take-to-hall/", take_to_hall, name="take_to_hall"),
    path("unlock/", unlock, name="unlock"),
    path("followers/resume/", resume_sending, name="resume_sending"),
    path("hand-back/", hand_back, name="hand_back"),
]

urlpatterns = [
    path("follow/origin/<slug:key>/", follow_origin, name="follow_origin"),
    path("events/<slug:slug>/", include(_of_an_event)),
]
