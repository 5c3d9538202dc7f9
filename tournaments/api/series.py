from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.events import EventSerializer
from tournaments.api.requests import body, query, series_view
from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.common.formatting import decimal
from tournaments.core import access
from tournaments.core.access import Actor
from tournaments.core.transactions import read_snapshot
from tournaments.models import Season, Series
from tournaments.series import details, seasons
from tournaments.series.events import next_night
from tournaments.series.nights import SeasonNights, calendar, current_season
from tournaments.series.table import SeasonTable, table_of


class SeriesSerializer(serializers.ModelSerializer[Season]):
    """The rules are the current season's."""

    name = serializers.CharField(max_length=limits.NAME_LENGTH)
    slug = serializers.SlugField(max_length=60, required=False)

    class Meta:
        model = Season
        fields = ["name", "slug", *seasons.RULES]


class SeasonSerializer(serializers.ModelSerializer[Season]):
    starts_on = serializers.DateField(allow_null=True, help_text="Null for the first season.")

    class Meta:
        model = Season
        fields = ["id", "name", "starts_on", *seasons.RULES]


class NewSeasonSerializer(SeasonSerializer):
    starts_on = serializers.DateField()


class NextNightSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(required=False, help_text="Today, if it is left out.")


class SeasonQuerySerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(required=False, help_text="Its id. Else the current one.")


class NightScoreSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    score = serializers.FloatField()
    counts = serializers.BooleanField()


class SeasonRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    person = serializers.IntegerField()
    name = serializers.CharField()
    club = serializers.CharField()
    score = serializers.FloatField()
    played = serializers.IntegerField()
    results = NightScoreSerializer(many=True)


class SeasonTableSerializer(serializers.Serializer[Any]):
    season = SeasonSerializer()
    seasons = SeasonSerializer(many=True)
    rows = SeasonRowSerializer(many=True)


@extend_schema(methods=["GET"], operation_id="series_list", responses=SeriesSerializer(many=True))
@extend_schema(methods=["POST"], request=SeriesSerializer, responses={201: SeriesSerializer})
@api_view(["GET", "POST"])
def series_list(request: Request) -> Response:
    """The caller's series, or a new one."""
    if request.method == "GET":
        return Response([_series_data(series) for series in access.series_of(request.user)])
    assert request.user.is_authenticated
    series = details.create_series(request.user, **body(SeriesSerializer, request))
    return Response(_series_data(series), 201)


@extend_schema(methods=["GET", "PATCH"], request=SeriesSerializer, responses=SeriesSerializer)
@extend_schema(methods=["DELETE"], responses={204: None})
@series_view(["GET", "PATCH", "DELETE"])
def series_detail(request: Request, series: Series, by: Actor) -> Response:
    """New rules hold from the current season on. DELETE is for the owner, and keeps the events."""
    if request.method == "DELETE":
        details.delete_series(series, by=by)
        return Response(status=204)
    if request.method == "PATCH":
        sent = body(SeriesSerializer, request, partial=True)
        if sent.pop("slug", series.slug) != series.slug:
            raise Refused(_("A series' address cannot change."), attr="slug")
        details.change_series(series, **sent)
    return Response(_series_data(series))


@extend_schema(request=NextNightSerializer, responses={201: EventSerializer})
@series_view(["POST"])
def next_event(request: Request, series: Series, by: Actor) -> Response:
    """An event in the last one's format that holds the roster, with nobody checked in."""
    day = body(NextNightSerializer, request).get("date") or timezone.localdate()
    return Response(EventSerializer(next_night(series, day, by=by)).data, 201)


@extend_schema(methods=["GET"], responses=SeasonSerializer(many=True))
@extend_schema(methods=["POST"], request=NewSeasonSerializer, responses={201: SeasonSerializer})
@series_view(["GET", "POST"])
def season_list(request: Request, series: Series, by: Actor) -> Response:
    """A new season takes over the nights from its first day on."""
    if request.method == "GET":
        return Response([_season_data(season) for season in calendar(series).seasons])
    season = seasons.add_season(series, **body(NewSeasonSerializer, request))
    return Response(_season_data(calendar(series).season_on(season.starts_on)), 201)


@extend_schema(parameters=[SeasonQuerySerializer], responses=SeasonTableSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def standing_list(request: Request, slug: str) -> Response:
    """A season's table. A night whose result is not public counts only for the organisers."""
    wanted = query(SeasonQuerySerializer, request).get("season")
    with read_snapshot():
        found = calendar(get_object_or_404(Series, slug=slug))
        if (season := found.season(wanted)) is None:
            raise Http404
        table = table_of(found, season, held=access.organises_series(request.user, found.series.pk))
    every = [_season_data(one) for one in found.seasons]
    return Response({"season": _season_data(season), "seasons": every, "rows": _rows(table)})


def _series_data(series: Series) -> dict[str, Any]:
    season = current_season(series)
    rules = {name: getattr(season, name) for name in seasons.RULES}
    return {"name": series.name, "slug": series.slug, **rules}


def _season_data(found: SeasonNights) -> dict[str, Any]:
    first_day = {"starts_on": None} if found.season.is_first else {}
    return {**SeasonSerializer(found.season).data, "name": found.name, **first_day}


def _rows(table: SeasonTable) -> list[dict[str, Any]]:
    dates = [night.date.isoformat() for night in table.nights]
    return [
        {
            "rank": row.rank,
            "person": row.person,
            "name": table.people[row.person].name,
            "club": table.people[row.person].club,
            "score": decimal(row.score),
            "played": len(row.nights),
            "results": [
                {"date": dates[night], "score": decimal(score), "counts": counts}
                for night, score, counts in row.nights
            ],
        }
        for row in table.rows
    ]


urlpatterns = [
    path("series/", series_list, name="series_list"),
    path("series/<slug:slug>/", series_detail, name="series"),
    path("series/<slug:slug>/next/", next_event, name="next_night"),
    path("series/<slug:slug>/seasons/", season_list, name="seasons"),
    path("series/<slug:slug>/standings/", standing_list, name="series_standings"),
]
