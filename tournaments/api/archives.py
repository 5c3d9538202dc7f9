from typing import IO, Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, parser_classes
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.requests import event_view, query
from tournaments.archiving.export import archive_download
from tournaments.common import limits
from tournaments.common.limits import body_limit
from tournaments.copies.borrowing import load
from tournaments.core.access import Actor
from tournaments.models import Event


class ArchiveQuerySerializer(serializers.Serializer[Any]):
    public = serializers.BooleanField(default=False, help_text="Leave out all that is private.")


class LoadedSerializer(serializers.Serializer[Any]):
    slug = serializers.SlugField(source="event.slug")
    keys_replaced = serializers.BooleanField()


class UnreadJSONParser(JSONParser):
    """As dicts and lists, an archive would take ten times its size in memory."""

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {"content": stream.read()}


@extend_schema(parameters=[ArchiveQuerySerializer], responses=OpenApiTypes.OBJECT)
@event_view(["GET"])
def archive(request: Request, event: Event, by: Actor) -> HttpResponse:
    """The whole event. Unless `public`, it holds every table's key and must be kept secret."""
    return archive_download(event, public=query(ArchiveQuerySerializer, request)["public"])


@body_limit(limits.ARCHIVE_BYTES)
@extend_schema(request=OpenApiTypes.OBJECT, responses={201: LoadedSerializer})
@api_view(["POST"])
@parser_classes([UnreadJSONParser])
def archives(request: Request) -> Response:
    """Loads an archive as a new event. It never overwrites one."""
    assert request.user.is_authenticated
    return Response(
        LoadedSerializer(load(request.data.get("content", b""), request.user)).data, 201
    )


urlpatterns = [
    path("events/<slug:slug>/archive/", archive, name="archive"),
    path("archives/", archives, name="archives"),
]
