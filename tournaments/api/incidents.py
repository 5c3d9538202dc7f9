"""Things that happen on the day. Each DELETE undoes the POST beside it."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.fields import MomentField
from tournaments.api.requests import body, event_view
from tournaments.common import limits
from tournaments.core.access import Actor, table_at
from tournaments.core.transactions import site_transaction
from tournaments.draws import clocks
from tournaments.events import finishing
from tournaments.models import Adjustment, Event, Sitting
from tournaments.sheets import adjustments, interruptions

_NOTHING = {204: None}
_OPTIONAL: dict[str, Any] = {"allow_null": True, "default": None}


class AdjustmentSerializer(serializers.ModelSerializer[Adjustment]):
    sitting = serializers.IntegerField(source="sitting.number")
    player = serializers.IntegerField(source="player.number")
    points = serializers.IntegerField()

    class Meta:
        model = Adjustment
        fields = ["id", "sitting", "player", "points", "reason"]


class LeavingSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=0, **_OPTIONAL)


class SetClockSerializer(serializers.Serializer[Any]):
    starts_at = MomentField(**_OPTIONAL)
    minutes = serializers.IntegerField(min_value=1, max_value=limits.MINUTES, **_OPTIONAL)


class ChangeClockSerializer(serializers.Serializer[Any]):
    paused = serializers.BooleanField(**_OPTIONAL)
    extend = serializers.IntegerField(
        min_value=-limits.MINUTES, max_value=limits.MINUTES, default=0
    )


class ClockSerializer(serializers.ModelSerializer[Sitting]):
    class Meta:
        model = Sitting
        fields = read_only_fields = ["starts_at", "ends_at", "paused_at"]


class WinnerSerializer(serializers.Serializer[Any]):
    winner = serializers.IntegerField(allow_null=True, help_text="Null draws one by lot.")


@extend_schema(methods=["GET"], responses=AdjustmentSerializer(many=True))
@extend_schema(
    methods=["POST"], request=AdjustmentSerializer, responses={201: AdjustmentSerializer}
)
@event_view(["GET", "POST"])
def adjustment_list(request: Request, event: Event, by: Actor) -> Response:
    if request.method == "GET":
        rows = event.adjustments.select_related("sitting", "player")
        return Response(AdjustmentSerializer(rows, many=True).data)
    given = body(AdjustmentSerializer, request)
    sitting = get_object_or_404(event.sittings, **given["sitting"])
    player = get_object_or_404(event.players, **given["player"])
    row = adjustments.adjust(sitting, player, given["points"], given["reason"], by=by)
    return Response(AdjustmentSerializer(row).data, 201)


@extend_schema(responses=_NOTHING)
@event_view(["DELETE"])
def adjustment_detail(request: Request, event: Event, by: Actor, pk: int) -> Response:
    adjustments.remove_adjustment(get_object_or_404(event.adjustments, pk=pk), by=by)
    return Response(status=204)


@extend_schema(request=LeavingSerializer, responses=_NOTHING)
@event_view(["POST", "DELETE"])
def leaving(request: Request, event: Event, by: Actor, sitting: int, player: int) -> Response:
    """The player leaves after round `after`, or the last complete one, and a stand-in plays on."""
    leaver = get_object_or_404(event.players, number=player)
    table = get_object_or_404(event.tables, sitting__number=sitting, seats__player=leaver)
    if request.method == "DELETE":
        interruptions.stay_in_game(table, leaver, by=by)
    else:
        interruptions.leave_game(table, leaver, **body(LeavingSerializer, request), by=by)
    return Response(status=204)


@extend_schema(request=None, responses=_NOTHING)
@event_view(["POST", "DELETE"])
def ending(request: Request, event: Event, by: Actor, sitting: int, table: int) -> Response:
    """Time is up: the game ends after its last complete round."""
    row = table_at(event, sitting, table)
    (interruptions.end_game if request.method == "POST" else interruptions.resume_game)(row, by=by)
    return Response(status=204)


@extend_schema(methods=["GET", "PUT"], request=SetClockSerializer, responses=ClockSerializer)
@extend_schema(methods=["PATCH"], request=ChangeClockSerializer, responses=ClockSerializer)
@event_view(["GET", "PUT", "PATCH"])
def clock(request: Request, event: Event, by: Actor, sitting: int) -> Response:
    """PUT sets the clock, or with an empty body removes it. PATCH pauses it or adds minutes."""
    row = get_object_or_404(event.sittings, number=sitting)
    if request.method == "PUT":
        clocks.set_clock(row, **body(SetClockSerializer, request), by=by)
    elif request.method == "PATCH":
        change = body(ChangeClockSerializer, request)
        with site_transaction():
            if change["paused"] is not None:
                (clocks.pause if change["paused"] else clocks.resume)(row, by=by)
            if change["extend"]:
                clocks.extend(row, change["extend"], by=by)
    return Response(ClockSerializer(row).data)


@extend_schema(methods=["POST"], request=WinnerSerializer, responses=WinnerSerializer)
@extend_schema(methods=["DELETE"], responses=_NOTHING)
@event_view(["POST", "DELETE"])
def settle_first_place(request: Request, event: Event, by: Actor) -> Response:
    if request.method == "DELETE":
        finishing.share_first_place(event, by=by)
        return Response(status=204)
    return Response(
        {"winner": finishing.settle_first_place(event, **body(WinnerSerializer, request), by=by)}
    )


_incidents = [
    path("adjustments/", adjustment_list, name="adjustments"),
    path("adjustments/<int:pk>/", adjustment_detail, name="adjustment"),
    path("sittings/<int:sitting>/leavers/<int:player>/", leaving, name="leaving"),
    path("sittings/<int:sitting>/tables/<int:table>/end/", ending, name="ending"),
    path("sittings/<int:sitting>/clock/", clock, name="clock"),
    path("first-place/", settle_first_place, name="first_place"),
]

urlpatterns = [path("events/<slug:slug>/", include(_incidents))]
