from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.requests import body, series_view
from tournaments.core.access import Actor
from tournaments.models import Person, Series
from tournaments.series import people, privacy, questions


class PersonSerializer(serializers.ModelSerializer[Person]):
    person = serializers.IntegerField(source="number", read_only=True)
    merged_into = serializers.IntegerField(
        source="merged_into.number", read_only=True, allow_null=True
    )

    class Meta:
        model = Person
        fields = ["person", "name", "club", "active", "anonymised", "merged_into"]
        read_only_fields = ["anonymised"]


class PersonMergeSerializer(serializers.Serializer[Any]):
    into = serializers.IntegerField(help_text="The person whom the nights are to count for.")


class QuestionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="pk")
    newcomer = PersonSerializer()
    known = PersonSerializer()


class AnswerSerializer(serializers.Serializer[Any]):
    same = serializers.BooleanField()


@extend_schema(responses=PersonSerializer(many=True))
@series_view(["GET"])
def person_list(request: Request, series: Series, by: Actor) -> Response:
    """The roster, with those who are merged into another."""
    return Response(PersonSerializer(series.people.select_related("merged_into"), many=True).data)


@extend_schema(request=PersonSerializer, responses=PersonSerializer)
@series_view(["GET", "PATCH"])
def person_detail(request: Request, series: Series, by: Actor, number: int) -> Response:
    person = get_object_or_404(series.people, number=number)
    if request.method == "PATCH":
        person = people.edit_person(series, number, **body(PersonSerializer, request, partial=True))
    return Response(PersonSerializer(person).data)


@extend_schema(methods=["POST"], request=PersonMergeSerializer, responses=PersonSerializer)
@extend_schema(methods=["DELETE"], request=None, responses={200: PersonSerializer})
@series_view(["POST", "DELETE"])
def merge(request: Request, series: Series, by: Actor, number: int) -> Response:
    """POST merges this person into another. DELETE parts them again."""
    if request.method == "POST":
        people.merge(series, number, body(PersonMergeSerializer, request)["into"], by=by)
    else:
        people.part(series, number, by=by)
    return Response(PersonSerializer(series.people.get(number=number)).data)


@extend_schema(request=None, responses=PersonSerializer)
@series_view(["POST"])
def anonymise(request: Request, series: Series, by: Actor, number: int) -> Response:
    """Removes the name from the roster, the imported nights and every event of the series.

    It also goes from the caller's other events that took players from the series.
    """
    privacy.anonymise_person(series, number, user=request.user, by=by)
    return Response(PersonSerializer(series.people.get(number=number)).data)


@extend_schema(responses=QuestionSerializer(many=True))
@series_view(["GET"])
def question_list(request: Request, series: Series, by: Actor) -> Response:
    """New names that are close to one on the roster."""
    return Response(QuestionSerializer(questions.open_questions(series.pk), many=True).data)


@extend_schema(request=AnswerSerializer, responses={204: None})
@series_view(["POST"])
def answer(request: Request, series: Series, by: Actor, pk: int) -> Response:
    """Yes merges the newcomer into the known person."""
    questions.answer(series, pk, **body(AnswerSerializer, request), by=by)
    return Response(status=204)


urlpatterns = [
    path("series/<slug:slug>/people/", person_list, name="people"),
    path("series/<slug:slug>/people/<int:number>/", person_detail, name="person"),
    path("series/<slug:slug>/people/<int:number>/merge/", merge, name="merge_person"),
    path("series/<slug:slug>/people/<int:number>/anonymise/", anonymise, name="anonymise_person"),
    path("series/<slug:slug>/questions/", question_list, name="questions"),
    path("series/<slug:slug>/questions/<int:pk>/", answer, name="answer"),
]
