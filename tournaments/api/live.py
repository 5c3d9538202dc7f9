import time
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.core.homes import homes_of
from tournaments.models import Event


@extend_schema(
    parameters=[
        OpenApiParameter("since", int, description="Open with what changed after this revision."),
        OpenApiParameter("pulse", str, description="Leave the standings out."),
        OpenApiParameter("table", int, description="With pulse: only what concerns this table."),
        OpenApiParameter("player", int, description="Also send this start number's seats."),
        OpenApiParameter("homes", str, description="Also tell where the event's spares are."),
        OpenApiParameter("beat", str, description="Send the heartbeat as an event named beat."),
    ],
    responses={(200, "text/event-stream"): OpenApiTypes.STR},
)
@api_view(["GET"])
@permission_classes([AllowAny])
def stream(request: Request, slug: str) -> Response:
    """Server-sent events: a JSON message on connecting and after changes."""
    # live.streams answers first for every event that exists.
    raise Http404


@extend_schema(responses=inline_serializer("Time", {"now": serializers.IntegerField()}))
@api_view(["GET"])
@permission_classes([AllowAny])
def server_time(request: Request) -> Response:
    """The server's time in milliseconds since 1970, which every clock on a page follows."""
    return Response({"now": time.time_ns() // 1_000_000}, headers={"Cache-Control": "no-store"})


class SpareSerializer(serializers.Serializer[Any]):
    site = serializers.CharField()
    slug = serializers.SlugField(help_text="The event's on that site.")
    in_touch = serializers.BooleanField(help_text="Whether the last sending reached it.")


class HomeSerializer(serializers.Serializer[Any]):
    identity = serializers.CharField(help_text="The same on a home and its spares.")
    is_home = serializers.BooleanField()
    generation = serializers.IntegerField(help_text="Rises at each take-over.")
    spares = SpareSerializer(many=True)


@extend_schema(responses=HomeSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def home(request: Request, slug: str) -> Response:
    """Whether this site runs the event. A page from any other site may ask."""
    headers = {"Cache-Control": "no-store", "Access-Control-Allow-Origin": "*"}
    return Response(homes_of(get_object_or_404(Event, slug=slug)), headers=headers)


urlpatterns = [
    path("events/<slug:slug>/home/", home, name="home"),
    path("events/<slug:slug>/stream/", stream, name="stream"),
    path("time/", server_time, name="time"),
]
