from typing import Any

from django.db.models import prefetch_related_objects
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.fields import numbers
from tournaments.api.players import PlayerSerializer, TableFileSerializer
from tournaments.api.requests import body, event_view
from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.common.limits import body_limit
from tournaments.core.access import Actor
from tournaments.importing.result_list import read_result_list
from tournaments.models import Event, Reserve
from tournaments.qualifiers import reserves, sources, taking
from tournaments.qualifiers.selection import RESERVES, Outcome, Terms, select
from tournaments.qualifiers.sources import Source


def _keys(help_text: str) -> serializers.ListField:
    return numbers(default=list, max_length=limits.PLAYERS, help_text=help_text)


class QualifyingTermsSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(min_value=1, max_value=limits.PLAYERS)
    reserves = serializers.IntegerField(min_value=0, max_value=limits.PLAYERS, default=RESERVES)
    category = serializers.CharField(
        default="", allow_blank=True, max_length=limits.NAME_LENGTH, help_text="Only this class."
    )
    name = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=limits.NAME_LENGTH,
        help_text="The players' `qualified_from`. Else the source's own name.",
    )
    pass_down = serializers.BooleanField(
        default=False, help_text="Those who are entered for another reason use up no place."
    )
    provisional = serializers.BooleanField(
        default=False, help_text="Take the ranks of an unfinished source as they stand."
    )
    chosen = _keys("The keys of those who are taken from a tie.")
    pass_over = _keys("The keys of those who are not coming.")
    include = _keys("The keys of those who are taken in spite of a `doubt`.")
    preview = serializers.BooleanField(default=False, help_text="Store nothing.")


class QualifyingSourceSerializer(QualifyingTermsSerializer):
    event = serializers.SlugField(required=False)
    series = serializers.SlugField(required=False)
    season = serializers.IntegerField(required=False, help_text="Its id. Else the current one.")


class ResultListSerializer(TableFileSerializer, QualifyingTermsSerializer):
    pass


class CandidateSerializer(serializers.Serializer[Any]):
    key = serializers.IntegerField()
    rank = serializers.IntegerField()
    name = serializers.CharField()
    club = serializers.CharField()
    category = serializers.CharField()
    doubt = serializers.CharField()
    outcome = serializers.ChoiceField([one.value for one in Outcome])


class ReserveSerializer(serializers.ModelSerializer[Reserve]):
    class Meta:
        model = Reserve
        exclude = ["event"]


class QualifiedSerializer(serializers.Serializer[Any]):
    rows = CandidateSerializer(many=True)
    players = PlayerSerializer(many=True, help_text="Those who were entered now.")


@extend_schema(request=QualifyingSourceSerializer, responses=QualifiedSerializer)
@event_view(["POST"])
def qualifiers(request: Request, event: Event, by: Actor) -> Response:
    """Takes the best from another `event`, or from a `series`."""
    sent = body(QualifyingSourceSerializer, request)
    slug, series, season = (sent.pop(name, None) for name in ("event", "series", "season"))
    if bool(slug) == bool(series):
        raise Refused(_("Give either an event or a series."), attr="event")
    if slug:
        return _take(event, sources.from_event(slug, request.user, event), sent, by)
    return _take(event, sources.from_series(series, season, request.user, event), sent, by)


@body_limit(limits.ENTRY_LIST_BYTES)
@extend_schema(request=ResultListSerializer, responses=QualifiedSerializer)
@event_view(["POST"])
@parser_classes([MultiPartParser])
def qualifiers_import(request: Request, event: Event, by: Actor) -> Response:
    """Takes the best from a result list."""
    sent = body(ResultListSerializer, request)
    file = sent.pop("file")
    listed = read_result_list(file.read(), encoding=sent.pop("encoding"))
    return _take(event, sources.from_list(listed, file.name), sent, by)


def _take(event: Event, source: Source, sent: dict[str, Any], by: Actor) -> Response:
    passed = dict.fromkeys(sent.pop("include"), False) | dict.fromkeys(sent.pop("pass_over"), True)
    preview, chosen = sent.pop("preview"), set(sent.pop("chosen"))
    terms = Terms(**sent, chosen=chosen, passed_over=passed)
    found, players, _undo = (
        (select(event, source, terms), [], None)
        if preview
        else taking.take(event, source, terms, by=by)
    )
    prefetch_related_objects(list(players), "apart")
    rows = [{**line.candidate._asdict(), "outcome": line.outcome.value} for line in found.lines]
    return Response(QualifiedSerializer({"rows": rows, "players": players}).data)


@extend_schema(responses=ReserveSerializer(many=True))
@event_view(["GET"])
def reserve_list(request: Request, event: Event, by: Actor) -> Response:
    """For each source, the next in line comes first."""
    return Response(ReserveSerializer(reserves.waiting(event), many=True).data)


@extend_schema(responses={204: None})
@event_view(["DELETE"])
def reserve_detail(request: Request, event: Event, by: Actor, id: int) -> Response:
    reserves.strike_off(event, id, by=by)
    return Response(status=204)


@extend_schema(request=None, responses={201: PlayerSerializer})
@event_view(["POST"])
def reserve_call_in(request: Request, event: Event, by: Actor, id: int) -> Response:
    player, _undo = reserves.call_in(event, id, by=by)
    return Response(PlayerSerializer(player).data, 201)


urlpatterns = [
    path("events/<slug:slug>/qualifiers/", qualifiers, name="qualifiers"),
    path("events/<slug:slug>/qualifiers/import/", qualifiers_import, name="import_qualifiers"),
    path("events/<slug:slug>/reserves/", reserve_list, name="reserves"),
    path("events/<slug:slug>/reserves/<int:id>/", reserve_detail, name="reserve"),
    path("events/<slug:slug>/reserves/<int:id>/call-in/", reserve_call_in, name="call_in"),
]
