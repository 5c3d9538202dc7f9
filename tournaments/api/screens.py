"""Steering the hall's screens."""

from typing import Any

from django.http import Http404
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.requests import body, event_view
from tournaments.core.access import Actor
from tournaments.events import screens
from tournaments.models import Event, Screen


class ScreenSerializer(serializers.ModelSerializer[Screen]):
    class Meta:
        model = Screen
        fields = ["number", "view", "table"]
        read_only_fields = ["number"]
        extra_kwargs = {"view": {"required": True}}


class HeldResultSerializer(serializers.Serializer[Any]):
    held = serializers.BooleanField(help_text="Whether the result waits for the ceremony.")


@extend_schema(responses=ScreenSerializer(many=True))
@event_view(["GET"])
def screen_list(request: Request, event: Event, by: Actor) -> Response:
    return Response(ScreenSerializer(screens.screens_of(event), many=True).data)


@extend_schema(request=ScreenSerializer, responses=ScreenSerializer)
@event_view(["PUT"])
def screen(request: Request, event: Event, by: Actor, number: int) -> Response:
    """Holds the screen on a view. With `automatic` it chooses by itself again."""
    if number not in screens.NUMBERS:
        raise Http404
    steered = screens.steer(event, number, **body(ScreenSerializer, request), by=by)
    return Response(ScreenSerializer(steered).data)


@extend_schema(request=HeldResultSerializer, responses=HeldResultSerializer)
@event_view(["GET", "PUT"])
def result(request: Request, event: Event, by: Actor) -> Response:
    """Finishing an event holds its result back from the screens, until the ceremony's end."""
    if request.method == "PUT":
        screens.hold_result(event, **body(HeldResultSerializer, request), by=by)
    return Response({"held": event.result_held})


_screens = [
    path("", screen_list, name="screens"),
    path("<int:number>/", screen, name="screen"),
    path("result/", result, name="screens_result"),
]

urlpatterns = [path("events/<slug:slug>/screens/", include(_screens))]
