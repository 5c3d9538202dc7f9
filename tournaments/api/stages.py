from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.events import StageSerializer
from tournaments.api.fields import keep_published_field
from tournaments.api.requests import body, own_event
from tournaments.events.format import add_stage, change_stage, drop_stage


class NewStageSerializer(StageSerializer):
    number = serializers.IntegerField(min_value=1, required=False)


class StageChangeSerializer(StageSerializer):
    keep_published = keep_published_field()

    class Meta(StageSerializer.Meta):
        fields = [*StageSerializer.Meta.fields, "keep_published"]


@extend_schema(methods=["GET"], responses=StageSerializer(many=True))
@extend_schema(methods=["POST"], request=NewStageSerializer, responses={201: StageSerializer})
@api_view(["GET", "POST"])
def stage_list(request: Request, slug: str) -> Response:
    """The stages in order. POST adds one as `number`, or else at the end."""
    event, by = own_event(request, slug)
    if request.method == "GET":
        return Response(StageSerializer(event.stages.all(), many=True).data)
    stage = add_stage(event, by=by, **body(NewStageSerializer, request))
    return Response(StageSerializer(stage).data, 201)


@extend_schema(methods=["GET", "PATCH"], request=StageChangeSerializer, responses=StageSerializer)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["GET", "PATCH", "DELETE"])
def stage_detail(request: Request, slug: str, number: int) -> Response:
    """PATCH changes what has not been played. DELETE drops a stage that has not begun."""
    event, by = own_event(request, slug)
    stage = get_object_or_404(event.stages, number=number)
    if request.method == "DELETE":
        drop_stage(stage, by=by)
        return Response(status=204)
    if request.method == "PATCH":
        change_stage(stage, by=by, **body(StageChangeSerializer, request, partial=True))
    return Response(StageSerializer(stage).data)


urlpatterns = [
    path("events/<slug:slug>/stages/", stage_list, name="stages"),
    path("events/<slug:slug>/stages/<int:number>/", stage_detail, name="stage"),
]
