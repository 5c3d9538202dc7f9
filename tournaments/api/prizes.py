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
from tournaments.core import access
from tournaments.core.access import Actor
from tournaments.events.prizes import set_prizes
from tournaments.models import Event, Prize
from tournaments.standings.prizes import Winner, awards


class PrizeSerializer(serializers.ModelSerializer[Prize]):
    class Meta:
        model = Prize
        fields = ["title", "among", "name", "places"]
        extra_kwargs = {"name": {"help_text": "The class, or the letter of the group."}}


class PrizeListSerializer(serializers.Serializer[Any]):
    prizes = PrizeSerializer(many=True)


class PrizeWinnerSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    number = serializers.IntegerField(allow_null=True, help_text="Null for a club.")
    name = serializers.CharField()
    club = serializers.CharField()


class AwardSerializer(PrizeSerializer):
    winners = PrizeWinnerSerializer(many=True)
    passed_over = serializers.ListField(
        child=serializers.IntegerField(), help_text="Start numbers that have an earlier prize."
    )

    class Meta(PrizeSerializer.Meta):
        fields = [*PrizeSerializer.Meta.fields, "winners", "passed_over"]


class AwardsSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField()
    prizes = AwardSerializer(many=True)


@extend_schema(request=PrizeListSerializer, responses=PrizeListSerializer)
@event_view(["GET", "PUT"])
def prize_list(request: Request, event: Event, by: Actor) -> Response:
    """The prize list in its order. PUT replaces it."""
    if request.method == "PUT":
        set_prizes(event, body(PrizeListSerializer, request)["prizes"], by=by)
    return Response(PrizeListSerializer({"prizes": event.prizes.all()}).data)


@extend_schema(responses=AwardsSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def winner_list(request: Request, slug: str) -> Response:
    """Who wins each prize as the standings are now."""
    event = get_object_or_404(Event, slug=slug)
    prizes = [
        {
            **PrizeSerializer(award.prize).data,
            "winners": [_winner(winner) for winner in award.winners],
            "passed_over": [player.number for player in award.passed_over],
        }
        for award in awards(event, access.scores_for(request.user, event))
    ]
    return Response({"revision": event.revision, "prizes": prizes})


def _winner(winner: Winner) -> dict[str, Any]:
    player = winner.player
    return {
        "place": winner.place,
        "number": player.number if player else None,
        "name": player.name if player else winner.label,
        "club": player.club if player else winner.label,
    }


urlpatterns = [
    path("events/<slug:slug>/prizes/", prize_list, name="prizes"),
    path("events/<slug:slug>/prizes/winners/", winner_list, name="prize_winners"),
]
