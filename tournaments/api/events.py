from typing import Any, NoReturn

from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.fields import GroupsField, RankingField, RulesField, keep_published_field
from tournaments.api.protests import WarningSerializer
from tournaments.api.requests import body, event_view
from tournaments.common.exceptions import Forbidden, Refused
from tournaments.core import access
from tournaments.core.access import Actor
from tournaments.core.transactions import site_transaction
from tournaments.events import details, finishing
from tournaments.events.copying import copy_event, notes_on_copy
from tournaments.events.format import add_stage, change_event, change_stage, drop_stage
from tournaments.events.unsettled import unsettled
from tournaments.models import Event, Role, Series, Stage
from tournaments.series.events import set_series

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


class SeriesField(serializers.SlugField):
    def to_representation(self, value: Any) -> str:
        return str(value.slug)


class StageSerializer(serializers.ModelSerializer[Stage]):
    rules = RulesField(**_OPTIONAL)
    ranking = RankingField(**_OPTIONAL)
    groups = GroupsField(required=False)

    class Meta:
        model = Stage
        fields = [
            "number",
            "sittings",
            "seating",
            "players",
            "groups",
            "group_per_table",
            "carry_over",
            "rules",
            "ranking",
            "ranking_held",
            "table_size",
        ]
        extra_kwargs = {
            "number": {"read_only": True},
            "ranking_held": {"read_only": True},
            "sittings": {"source": "sitting_count", "default": 3},
            "players": {"source": "cut"},
        }


class EventSerializer(serializers.ModelSerializer[Event]):
    rules = RulesField(required=False)
    ranking = RankingField(required=False)
    stages = StageSerializer(many=True, required=False, allow_empty=False)
    series = SeriesField(**_OPTIONAL, help_text="The slug of one of the caller's series.")

    class Meta:
        model = Event
        fields = [
            *("name", "slug", "date", "venue", "language", "rules", "ranking", "table_size"),
            *("stages", "clubs_apart", "checked_in_only", "visibility", "listed"),
            *("classes", "club_size", "one_prize_each"),
            *("end_date", "series", "finished_at", "revision"),
        ]
        read_only_fields = ["finished_at", "revision"]
        # The service tells of a slug that is taken, since only it holds the lock.
        extra_kwargs = {"slug": {"required": False, "validators": []}}


class EventChangeSerializer(EventSerializer):
    keep_published = keep_published_field()

    class Meta(EventSerializer.Meta):
        fields = [*EventSerializer.Meta.fields, "keep_published"]

    def validate_slug(self, slug: str) -> NoReturn:
        raise serializers.ValidationError(_("An event's address cannot change."))

    def validate_stages(self, stages: object) -> NoReturn:
        raise serializers.ValidationError(_("Change the stages one by one, under stages/."))


class FinishSerializer(serializers.Serializer[Any]):
    drop_unplayed = serializers.BooleanField(
        default=False, help_text="First take back the published sittings that have not begun."
    )


class CopySerializer(serializers.ModelSerializer[Event]):
    with_players = serializers.BooleanField(required=False)

    class Meta:
        model = Event
        fields = ["name", "date", "with_players"]


class CopiedSerializer(EventSerializer):
    notes = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="What to look over in the copy."
    )

    class Meta(EventSerializer.Meta):
        fields = [*EventSerializer.Meta.fields, "notes"]


@extend_schema(methods=["GET"], responses=EventSerializer(many=True))
@extend_schema(methods=["POST"], request=EventSerializer, responses={201: EventSerializer})
@api_view(["GET", "POST"])
def event_list(request: Request) -> Response:
    """The caller's events, or a new one."""
    if request.method == "GET":
        own = access.events_of(request.user).select_related("series").prefetch_related("stages")
        return Response(EventSerializer(own, many=True).data)
    assert request.user.is_authenticated
    sent = body(EventSerializer, request)
    series = _own_series(request, sent.pop("series", None))
    with site_transaction():
        event = details.create_event(request.user, **sent)
        if series:
            set_series(event, series, by=access.actor(request.user, event))
    return Response(EventSerializer(event).data, 201)


@extend_schema(request=EventChangeSerializer, responses=EventSerializer)
@event_view(["GET", "PATCH"])
def event_detail(request: Request, event: Event, by: Actor) -> Response:
    """PATCH changes the details, or the format of what has not been played."""
    if request.method == "PATCH":
        sent = body(EventChangeSerializer, request, partial=True)
        with site_transaction():
            kept = event.series and event.series.slug
            if (slug := sent.pop("series", kept)) != kept:
                _check_may_move(request, event, by)
                set_series(event, _own_series(request, slug), by=by)
            change_event(event, by=by, **sent)
    return Response(EventSerializer(event).data)


def _check_may_move(request: Request, event: Event, by: Actor) -> None:
    if event.series_id and not (
        by.may(Role.OWNER) or access.organises_series(request.user, event.series_id)
    ):
        raise Forbidden(
            _("Only the event's owner or the series' organisers can take it out of the series."),
            code="permission_denied",
        )


def _own_series(request: Request, slug: str | None) -> Series | None:
    series = access.series_of(request.user).filter(slug=slug).first() if slug else None
    if slug and not series:
        raise Refused(
            _("You have no series with this address."), code="does_not_exist", attr="series"
        )
    return series


@extend_schema(request=CopySerializer, responses={201: CopiedSerializer})
@event_view(["POST"])
def copy(request: Request, event: Event, by: Actor) -> Response:
    """A new event of the caller's, with this one's format and perhaps its players."""
    assert request.user.is_authenticated
    sent = body(CopySerializer, request)
    made = copy_event(event, request.user, **sent)
    notes = notes_on_copy(event, with_players=sent.get("with_players", False))
    return Response({**EventSerializer(made).data, "notes": notes}, 201)


class FinishedSerializer(EventSerializer):
    warnings = WarningSerializer(many=True, read_only=True, help_text="What is still unsettled.")

    class Meta(EventSerializer.Meta):
        fields = [*EventSerializer.Meta.fields, "warnings"]


@extend_schema(methods=["POST"], request=FinishSerializer, responses=FinishedSerializer)
@extend_schema(methods=["DELETE"], request=None, responses={200: EventSerializer})
@event_view(["POST", "DELETE"])
def finish(request: Request, event: Event, by: Actor) -> Response:
    """POST finishes the event and locks its sheets. DELETE takes it up again."""
    if request.method == "POST":
        # Callers written for 0.1.0 may send any body, so one that is not JSON is ignored.
        is_json = request.content_type.startswith("application/json")
        asked = body(FinishSerializer, request) if is_json and request.data else {}
        finishing.finish(event, **asked, by=by)
        return Response({**EventSerializer(event).data, "warnings": unsettled(event)})
    finishing.resume(event, by=by)
    return Response(EventSerializer(event).data)


class NewStageSerializer(StageSerializer):
    number = serializers.IntegerField(min_value=1, required=False)


class StageChangeSerializer(StageSerializer):
    keep_published = keep_published_field()

    class Meta(StageSerializer.Meta):
        fields = [*StageSerializer.Meta.fields, "keep_published"]


@extend_schema(methods=["GET"], responses=StageSerializer(many=True))
@extend_schema(methods=["POST"], request=NewStageSerializer, responses={201: StageSerializer})
@event_view(["GET", "POST"])
def stage_list(request: Request, event: Event, by: Actor) -> Response:
    """The stages in order. POST adds one as `number`, or else at the end."""
    if request.method == "GET":
        return Response(StageSerializer(event.stages.all(), many=True).data)
    stage = add_stage(event, by=by, **body(NewStageSerializer, request))
    return Response(StageSerializer(stage).data, 201)


@extend_schema(methods=["GET", "PATCH"], request=StageChangeSerializer, responses=StageSerializer)
@extend_schema(methods=["DELETE"], responses={204: None})
@event_view(["GET", "PATCH", "DELETE"])
def stage_detail(request: Request, event: Event, by: Actor, number: int) -> Response:
    """PATCH changes what has not been played. DELETE drops a stage that has not begun."""
    stage = get_object_or_404(event.stages, number=number)
    if request.method == "DELETE":
        drop_stage(stage, by=by)
        return Response(status=204)
    if request.method == "PATCH":
        change_stage(stage, by=by, **body(StageChangeSerializer, request, partial=True))
    return Response(StageSerializer(stage).data)


urlpatterns = [
    path("events/", event_list, name="events"),
    path("events/<slug:slug>/", event_detail, name="event"),
    path("events/<slug:slug>/copy/", copy, name="copy_event"),
    path("events/<slug:slug>/finish/", finish, name="finish"),
    path("events/<slug:slug>/stages/", stage_list, name="stages"),
    path("events/<slug:slug>/stages/<int:number>/", stage_detail, name="stage"),
]
