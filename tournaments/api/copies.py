"""Copies that follow an event."""

from typing import IO, Any

import msgspec
from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import (
    api_view,
    authentication_classes,
    parser_classes,
    permission_classes,
)
from rest_framework.parsers import BaseParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.requests import body, event_view
from tournaments.common import limits
from tournaments.common.addresses import site_address
from tournaments.common.limits import body_limit
from tournaments.copies import line, links, receiving, sending, taking_over
from tournaments.core.access import Actor
from tournaments.models import CopyKind, CopyLink, Event, Follower


class NewCopySerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(CopyKind.choices)


class LinkSerializer(serializers.Serializer[Any]):
    link = serializers.CharField(max_length=limits.LINK_LENGTH, help_text="A secret address.")


class FollowerSerializer(serializers.ModelSerializer[Follower]):
    kind = serializers.CharField()
    error = serializers.SerializerMethodField()

    class Meta:
        model = Follower
        fields = ["id", "kind", "slug", "revision", "sent_at", "error"]

    def get_error(self, follower: Follower) -> str | None:
        return line.fault_of(follower)


class TakenOverSerializer(serializers.Serializer[Any]):
    slug = serializers.SlugField()
    revision = serializers.IntegerField()


class SendingParser(BaseParser):
    media_type = "*/*"

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {"content": stream.read()}


@extend_schema(request=NewCopySerializer, responses={201: LinkSerializer})
@api_view(["POST"])
def copies(request: Request) -> Response:
    """Makes the link that lets one event's home send it to this site."""
    assert request.user.is_authenticated
    link = links.make_link(request.user, **body(NewCopySerializer, request))
    return Response({"link": links.address_of(site_address(request), link.kind, link.key)}, 201)


@extend_schema(methods=["GET"], responses=FollowerSerializer(many=True))
@extend_schema(methods=["POST"], request=LinkSerializer, responses={201: FollowerSerializer})
@event_view(["GET", "POST"])
def followers(request: Request, event: Event, by: Actor) -> Response:
    """Only the site's first organiser can add one. The reply follows the first sending."""
    if request.method == "GET":
        return Response(FollowerSerializer(event.followers.all(), many=True).data)
    sending.require_first_organiser(request.user)
    links.refuse_own(link := body(LinkSerializer, request)["link"])
    added = sending.add_follower(event, link, request.user)
    return Response(FollowerSerializer(added).data, 201)


@extend_schema(responses={204: None})
@event_view(["DELETE"])
def follower(request: Request, event: Event, by: Actor, id: int) -> Response:
    """Stops sending. The copy stays as it is."""
    sending.remove_follower(get_object_or_404(event.followers, pk=id))
    return Response(status=204)


@extend_schema(request=None, responses=TakenOverSerializer)
@event_view(["POST"])
def take_over(request: Request, event: Event, by: Actor) -> Response:
    """Makes this spare the event's home."""
    taking_over.take_over(event, request.user, by=by)
    return Response(TakenOverSerializer(event).data)


@body_limit(limits.ARCHIVE_BYTES)
@extend_schema(request={"application/gzip": OpenApiTypes.BINARY}, responses=OpenApiTypes.OBJECT)
@api_view(["POST"])
@authentication_classes([])
@permission_classes([AllowAny])
@parser_classes([SendingParser])
def follow(request: Request, kind: str, key: str) -> Response:
    """Where a home sends. The body is between installations of one release, and is no contract."""
    link = get_object_or_404(CopyLink.objects.select_related("event"), kind=kind, key=key)
    return Response(msgspec.to_builtins(receiving.receive(link, request.data.get("content", b""))))


_of_an_event = [
    path("followers/", followers, name="followers"),
    path("followers/<int:id>/", follower, name="follower"),
    path("take-over/", take_over, name="take_over"),
]

urlpatterns = [
    path("copies/", copies, name="copies"),
    path("follow/<slug:kind>/<slug:key>/", follow, name="follow"),
    path("events/<slug:slug>/", include(_of_an_event)),
]
