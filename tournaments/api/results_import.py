from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.players import SkippedRowSerializer, TableFileSerializer
from tournaments.api.requests import body, series_view
from tournaments.common import limits
from tournaments.common.limits import body_limit
from tournaments.core.access import Actor
from tournaments.importing.results_file import read_results
from tournaments.models import Series
from tournaments.series.results_import import import_results


class ResultsFileSerializer(TableFileSerializer):
    year = serializers.IntegerField(
        required=False,
        min_value=1900,
        max_value=limits.YEARS[-1],
        help_text="That of the first date, where the dates have no year.",
    )
    beside_events = serializers.BooleanField(
        default=False, help_text="Also take the dates on which the series has an event."
    )


class ImportedNightsSerializer(serializers.Serializer[Any]):
    nights = serializers.IntegerField(help_text="How many were stored.")
    dates = serializers.ListField(child=serializers.DateField())
    replaced = serializers.ListField(child=serializers.DateField())
    new_people = serializers.IntegerField()
    skipped = SkippedRowSerializer(many=True)


@body_limit(limits.ENTRY_LIST_BYTES)
@extend_schema(request=ResultsFileSerializer, responses=ImportedNightsSerializer)
@series_view(["POST"])
@parser_classes([MultiPartParser])
def results_import(request: Request, series: Series, by: Actor) -> Response:
    """Past nights from a file. Importing a date again replaces that night."""
    sent = body(ResultsFileSerializer, request)
    file = read_results(sent["file"].read(), encoding=sent["encoding"], year=sent.get("year"))
    done = import_results(series, file, beside_events=sent["beside_events"])
    reply = {
        "nights": len(done.nights),
        "dates": [night.day for night in done.nights],
        "replaced": [night.day for night in done.nights if night.before],
        "new_people": len(done.newcomers),
        "skipped": done.doubts.skipped(),
    }
    return Response(ImportedNightsSerializer(reply).data)


urlpatterns = [path("series/<slug:slug>/results/import/", results_import, name="import_results")]
