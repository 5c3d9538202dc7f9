from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.ranking import Standing
from tournaments.api.requests import query
from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.core.cache import until_changed
from tournaments.models import Event
from tournaments.standings.ranking import Standings, row_data, standings


class StandingsQuerySerializer(serializers.Serializer[Any]):
    stage = serializers.IntegerField(min_value=1, required=False)


class RowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    number = serializers.IntegerField()
    name = serializers.CharField()
    club = serializers.CharField()
    category = serializers.CharField()
    categories = serializers.ListField(child=serializers.CharField())
    points = serializers.IntegerField()
    placement = serializers.FloatField()
    wins = serializers.FloatField()
    made = serializers.IntegerField(help_text="Without `made_known`, only those that were counted.")
    made_known = serializers.BooleanField(help_text="False if a signed card gave no bids made.")
    best_game = serializers.IntegerField()
    stage = serializers.IntegerField()
    group = serializers.CharField(allow_null=True)
    withdrawn = serializers.BooleanField()
    disqualified = serializers.BooleanField()
    provisional = serializers.BooleanField()
    ahead_on = serializers.CharField(allow_null=True)
    awaiting_card = serializers.BooleanField()
    unchecked = serializers.BooleanField()


class StandingsSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField()
    rows = RowSerializer(many=True)


@extend_schema(parameters=[StandingsQuerySerializer], responses=StandingsSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def standing_list(request: Request, slug: str) -> Response:
    """One stage's standings, or without `stage` everyone in the order of the final result."""
    event = get_object_or_404(Event, slug=slug)
    stage = query(StandingsQuerySerializer, request).get("stage")
    rows = _rows(event, access.scores_for(request.user, event), stage)
    return Response({"revision": event.revision, "rows": rows})


@until_changed
def _rows(event: Event, scores: VisibleScores, stage: int | None) -> list[dict[str, Any]]:
    found = standings(event, scores)
    rows = found.result
    if stage:
        if stage > len(found.stages):
            raise Http404
        rows = found.by_stage[stage - 1] if stage <= len(found.by_stage) else ()
    return [_row(row, found) for row in rows]


def _row(standing: Standing, found: Standings) -> dict[str, Any]:
    player = found.players[standing.player]
    return row_data(standing, found) | {
        "made": standing.figures.made,
        "made_known": standing.figures.made_known,
        "name": player.name,
        "club": player.club,
        "category": player.category,
        "categories": player.categories,
        "withdrawn": player.out,
        "disqualified": player.disqualified,
        "ahead_on": standing.ahead_on,
        "awaiting_card": player.number in found.awaiting_card,
        "unchecked": player.number in found.unchecked,
    }


urlpatterns = [path("events/<slug:slug>/standings/", standing_list, name="standings")]
