from collections.abc import Sequence
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.fields import numbers
from tournaments.api.protests import WarningSerializer
from tournaments.api.requests import body, event_view
from tournaments.common import limits
from tournaments.core.access import Actor
from tournaments.draws import drawing, inputs, publishing, reseating
from tournaments.events.unsettled import Unsettled, unsettled_at_cut
from tournaments.models import Event, Sitting, Table


class DrawChoicesSerializer(serializers.Serializer[Any]):
    seed = serializers.IntegerField(min_value=0, max_value=limits.SEED, required=False)
    table_count = serializers.IntegerField(min_value=1, required=False)
    advance = numbers(required=False)
    lot = serializers.BooleanField(required=False)


class DrawSerializer(DrawChoicesSerializer):
    number = serializers.IntegerField(
        min_value=1, required=False, help_text="Refuses to draw any other sitting than this."
    )
    tables = serializers.ListField(child=numbers(), required=False)
    force = serializers.BooleanField(required=False)


class SeatingSerializer(serializers.Serializer[Any]):
    tables = serializers.ListField(child=numbers(), allow_empty=False)
    regroup = serializers.BooleanField(
        required=False, help_text="Lets a player who has not begun move to another group."
    )


class TableSerializer(serializers.ModelSerializer[Table]):
    players = numbers()
    group = serializers.CharField(allow_null=True, read_only=True)

    class Meta:
        model = Table
        fields = read_only_fields = [
            "number",
            "group",
            "players",
            "key",
            "code",
            "finished",
            "confirmed",
            "reprint",
        ]


class SittingSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    stage = serializers.IntegerField()
    seed = serializers.IntegerField()
    tables = TableSerializer(many=True)
    warnings = WarningSerializer(
        many=True, required=False, help_text="What was unsettled, if this draw made a cut."
    )


@extend_schema(methods=["GET"], responses=SittingSerializer(many=True))
@extend_schema(methods=["POST"], request=DrawSerializer, responses={201: SittingSerializer})
@event_view(["GET", "POST"])
def sitting_list(request: Request, event: Event, by: Actor) -> Response:
    """The sittings so far. POST draws and opens the next."""
    if request.method == "GET":
        return Response(_data(list(event.sittings.prefetch_related("stage", "tables"))))
    warnings = unsettled_at_cut(event)
    sitting = drawing.draw_sitting(event, by=by, **body(DrawSerializer, request))
    return Response(_data([sitting], warnings)[0], 201)


@extend_schema(methods=["GET", "PATCH"], request=SeatingSerializer, responses=SittingSerializer)
@extend_schema(methods=["DELETE"], responses={204: None})
@event_view(["GET", "PATCH", "DELETE"])
def sitting_detail(request: Request, event: Event, by: Actor, number: int) -> Response:
    """PATCH reseats tables that have not started. DELETE takes the draw back."""
    sitting = get_object_or_404(event.sittings, number=number)
    if request.method == "DELETE":
        publishing.take_back(sitting, by=by)
        return Response(status=204)
    if request.method == "PATCH":
        reseating.reseat(sitting, **body(SeatingSerializer, request), by=by)
    return Response(_data([sitting])[0])


@extend_schema(request=DrawChoicesSerializer, responses={201: SittingSerializer(many=True)})
@event_view(["POST"])
def publish_stage(request: Request, event: Event, by: Actor, number: int) -> Response:
    """Draws and opens every sitting that is left of a spread stage."""
    stage = get_object_or_404(event.stages, number=number)
    warnings = unsettled_at_cut(event)
    sittings = drawing.draw_stage(stage, by=by, **body(DrawChoicesSerializer, request))
    return Response(_data(sittings, warnings), 201)


def _data(sittings: Sequence[Sitting], warnings: Sequence[Unsettled] = ()) -> Any:
    rows: list[dict[str, Any]] = [
        {
            "number": sitting.number,
            "stage": sitting.stage.number,
            "seed": sitting.seed,
            "tables": [
                vars(table)
                | {"group": table.group or None, "confirmed": table.confirmed, "players": seats}
                for table, seats in zip(sitting.tables.all(), seating, strict=False)
            ],
        }
        for sitting, seating in zip(sittings, inputs.seatings(sittings), strict=False)
    ]
    if warnings and rows:
        rows[0]["warnings"] = warnings
    return SittingSerializer(rows, many=True).data


urlpatterns = [
    path("events/<slug:slug>/sittings/", sitting_list, name="sittings"),
    path("events/<slug:slug>/sittings/<int:number>/", sitting_detail, name="sitting"),
    path("events/<slug:slug>/stages/<int:number>/publish/", publish_stage, name="publish_stage"),
]
