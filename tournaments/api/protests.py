"""Protests, and what else is unsettled before a cut or the finish."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.fields import numbers
from tournaments.api.requests import body, event_view
from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.core.access import Actor, table_at
from tournaments.events import protests
from tournaments.events.unsettled import unsettled
from tournaments.models import Event, Protest


class WarningSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="`open_protests` or `bids_made_missing`.")
    detail = serializers.CharField()


class NewProtestSerializer(serializers.Serializer[Any]):
    """Give `sitting` and `table`, or `player`."""

    text = serializers.CharField(max_length=limits.REASON_LENGTH)
    sitting = serializers.IntegerField(min_value=1, max_value=limits.SITTINGS, required=False)
    table = serializers.IntegerField(min_value=1, max_value=limits.PLAYERS, required=False)
    player = serializers.IntegerField(min_value=1, max_value=limits.START_NUMBER, required=False)
    from_call = serializers.BooleanField(default=False, help_text="Answers the table's call.")


class ProtestDecisionSerializer(serializers.Serializer[Any]):
    decision = serializers.CharField(max_length=limits.REASON_LENGTH)


class ProtestSerializer(serializers.ModelSerializer[Protest]):
    players = numbers(help_text="The player, or those at the table when the case was opened.")
    open = serializers.BooleanField(source="is_open")

    class Meta:
        model = Protest
        fields = read_only_fields = [
            *("number", "sitting", "table", "players", "text", "from_call"),
            *("open", "opened_at", "decision", "closed_at"),
        ]


@extend_schema(methods=["GET"], responses=ProtestSerializer(many=True))
@extend_schema(methods=["POST"], request=NewProtestSerializer, responses={201: ProtestSerializer})
@event_view(["GET", "POST"])
def protest_list(request: Request, event: Event, by: Actor) -> Response:
    """Every case, open or closed. POST opens one."""
    if request.method == "GET":
        return Response(ProtestSerializer(event.protests.all(), many=True).data)
    sent = body(NewProtestSerializer, request)
    about = sent.keys() & {"sitting", "table", "player"}
    if about == {"sitting", "table"}:
        table = table_at(event, sent["sitting"], sent["table"])
        opened = protests.open_on_table(table, sent["text"], from_call=sent["from_call"], by=by)
    elif about == {"player"}:
        player = get_object_or_404(event.players, number=sent["player"])
        opened = protests.open_on_player(player, sent["text"], by=by)
    else:
        raise Refused(_("Give “sitting” and “table”, or else “player”."), code="required")
    return Response(ProtestSerializer(opened).data, 201)


@extend_schema(methods=["PUT"], request=ProtestDecisionSerializer, responses=ProtestSerializer)
@extend_schema(methods=["DELETE"], request=None, responses={200: ProtestSerializer})
@event_view(["PUT", "DELETE"])
def protest_decision(request: Request, event: Event, by: Actor, protest: int) -> Response:
    """PUT closes the case. DELETE opens it again."""
    found = get_object_or_404(event.protests, number=protest)
    if request.method == "PUT":
        protests.close(found, **body(ProtestDecisionSerializer, request), by=by)
    else:
        protests.reopen(found, by=by)
    return Response(ProtestSerializer(found).data)


@extend_schema(responses=WarningSerializer(many=True))
@event_view(["GET"])
def warning_list(request: Request, event: Event, by: Actor) -> Response:
    """What a cut or the finish would warn of now."""
    return Response(unsettled(event))


urlpatterns = [
    path("events/<slug:slug>/protests/", protest_list, name="protests"),
    path(
        "events/<slug:slug>/protests/<int:protest>/decision/",
        protest_decision,
        name="protest_decision",
    ),
    path("events/<slug:slug>/warnings/", warning_list, name="warnings"),
]
