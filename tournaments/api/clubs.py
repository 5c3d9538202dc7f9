from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.requests import body, event_view
from tournaments.common import limits
from tournaments.core import access
from tournaments.core.access import Actor
from tournaments.models import Event
from tournaments.players.clubs import merge_clubs
from tournaments.standings.clubs import club_table


class ClubRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    club = serializers.CharField()
    score = serializers.IntegerField(allow_null=True)
    players = serializers.ListField(
        child=serializers.IntegerField(), help_text="The start numbers that count, the best first."
    )
    provisional = serializers.BooleanField()


class ClubTableSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField()
    rows = ClubRowSerializer(many=True)


@extend_schema(responses=ClubTableSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def club_list(request: Request, slug: str) -> Response:
    """The clubs by the sum of their best players' final ranks, the lowest first."""
    event = get_object_or_404(Event, slug=slug)
    rows = [
        {
            "rank": row.rank,
            "club": row.club,
            "score": row.score,
            "players": [player.number for player, _rank in row.counting],
            "provisional": row.provisional,
        }
        for row in club_table(event, access.scores_for(request.user, event))
    ]
    return Response({"revision": event.revision, "rows": rows})


class MergeSerializer(serializers.Serializer[Any]):
    club = serializers.CharField(max_length=limits.NAME_LENGTH)
    into = serializers.CharField(max_length=limits.NAME_LENGTH)
    namesakes = serializers.BooleanField(
        default=False, help_text="Players with the same name in both clubs are different people."
    )


@extend_schema(request=MergeSerializer, responses={204: None})
@event_view(["POST"])
def merge(request: Request, event: Event, by: Actor) -> Response:
    """Moves the players of `club` to the club `into`."""
    merge_clubs(event, **body(MergeSerializer, request), by=by)
    return Response(status=204)


urlpatterns = [
    path("events/<slug:slug>/clubs/", club_list, name="clubs"),
    path("events/<slug:slug>/clubs/merge/", merge, name="merge_clubs"),
]
