from typing import Any, NoReturn

from django.conf import settings
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS
from tournaments import access, limits
from tournaments.api.fields import RankingField, RulesField, keep_published_field
from tournaments.api.requests import body, own_event
from tournaments.models import Event, Stage
from tournaments.services import events, finishing
from tournaments.services.copying import copy_event
from tournaments.services.format import change_event

_TABLE_SIZE: dict[str, Any] = {"min_value": FEWEST_PLAYERS, "max_value": MOST_PLAYERS}
_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


class StageSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(read_only=True)
    sittings = serializers.IntegerField(min_value=1, max_value=limits.SITTINGS, default=3)
    seating = serializers.ChoiceField(Stage.Seating.values, required=False)
    players = serializers.IntegerField(min_value=2, max_value=limits.PLAYERS, **_OPTIONAL)
    carry_over = serializers.BooleanField(required=False)
    rules = RulesField(**_OPTIONAL)
    ranking = RankingField(**_OPTIONAL)
    table_size = serializers.IntegerField(**_TABLE_SIZE, **_OPTIONAL)


class EventSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME_LENGTH)
    slug = serializers.SlugField(max_length=60, required=False)
    date = serializers.DateField(**_OPTIONAL)
    venue = serializers.CharField(max_length=limits.NAME_LENGTH, required=False, allow_blank=True)
    language = serializers.ChoiceField([code for code, _ in settings.LANGUAGES], required=False)
    rules = RulesField(required=False)
    ranking = RankingField(required=False)
    table_size = serializers.IntegerField(**_TABLE_SIZE, required=False)
    stages = StageSerializer(many=True, required=False, allow_empty=False)
    clubs_apart = serializers.BooleanField(required=False)
    checked_in_only = serializers.BooleanField(required=False)
    visibility = serializers.ChoiceField(Event.Visibility.values, required=False)
    listed = serializers.BooleanField(required=False)
    finished_at = serializers.DateTimeField(read_only=True, allow_null=True)
    revision = serializers.IntegerField(read_only=True)


class EventChangeSerializer(EventSerializer):
    keep_published = keep_published_field()

    def validate_slug(self, slug: str) -> NoReturn:
        raise serializers.ValidationError(_("An event's address cannot change."))

    def validate_stages(self, stages: object) -> NoReturn:
        raise serializers.ValidationError(_("Change the stages one by one, under stages/."))


class CopySerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME_LENGTH)
    date = serializers.DateField(**_OPTIONAL)
    with_players = serializers.BooleanField(required=False)


@extend_schema(methods=["GET"], responses=EventSerializer(many=True))
@extend_schema(methods=["POST"], request=EventSerializer, responses={201: EventSerializer})
@api_view(["GET", "POST"])
def event_list(request: Request) -> Response:
    """The caller's events, or a new one."""
    if request.method == "GET":
        own = access.events_of(request.user).prefetch_related("stages")
        return Response(EventSerializer(own, many=True).data)
    assert request.user.is_authenticated
    event = events.create_event(request.user, **body(EventSerializer, request))
    return Response(EventSerializer(event).data, 201)


@extend_schema(request=EventChangeSerializer, responses=EventSerializer)
@api_view(["GET", "PATCH"])
def event_detail(request: Request, slug: str) -> Response:
    """PATCH changes the details, or the format of what has not been played."""
    event, by = own_event(request, slug)
    if request.method == "PATCH":
        change_event(event, by=by, **body(EventChangeSerializer, request, partial=True))
    return Response(EventSerializer(event).data)


@extend_schema(request=CopySerializer, responses={201: EventSerializer})
@api_view(["POST"])
def copy(request: Request, slug: str) -> Response:
    """A new event of the caller's, with this one's format and perhaps its players."""
    event, _by = own_event(request, slug)
    assert request.user.is_authenticated
    made = copy_event(event, request.user, **body(CopySerializer, request))
    return Response(EventSerializer(made).data, 201)


@extend_schema(request=None, responses={200: EventSerializer})
@api_view(["POST", "DELETE"])
def finish(request: Request, slug: str) -> Response:
    """POST finishes the event and locks its sheets. DELETE takes it up again."""
    event, by = own_event(request, slug)
    (finishing.finish if request.method == "POST" else finishing.resume)(event, by=by)
    return Response(EventSerializer(event).data)


urlpatterns = [
    path("events/", event_list, name="events"),
    path("events/<slug:slug>/", event_detail, name="event"),
    path("events/<slug:slug>/copy/", copy, name="copy_event"),
    path("events/<slug:slug>/finish/", finish, name="finish"),
]
