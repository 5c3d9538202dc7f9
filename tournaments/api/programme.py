from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.fields import MomentField
from tournaments.api.requests import body, event_view, query
from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.core.access import Actor
from tournaments.events import scheduling, timetable
from tournaments.events.invitation import change_invitation, stored_invitation
from tournaments.events.programme import Item, Programme, stored_programme
from tournaments.models import Event, InvitationText


class ProgrammeItemSerializer(serializers.Serializer[Any]):
    uid = serializers.CharField(default="", help_text="Send it back to keep a break's identity.")
    sitting = serializers.IntegerField(min_value=1, default=None, allow_null=True)
    title = serializers.CharField(
        max_length=limits.NAME_LENGTH, default="", help_text="A sitting's cannot be set."
    )
    starts_at = MomentField()
    minutes = serializers.IntegerField(
        min_value=1,
        max_value=limits.MINUTES,
        required=False,
        help_text="By default a sitting's expected length, or half an hour for a break.",
    )


class ProgrammeSerializer(serializers.Serializer[Any]):
    version = serializers.CharField(
        required=False, help_text="If given, a programme that has changed since is not replaced."
    )
    items = serializers.ListField(
        child=ProgrammeItemSerializer(), max_length=limits.PROGRAMME_ITEMS
    )
    untimed = serializers.ListField(
        child=serializers.IntegerField(), read_only=True, help_text="Sittings without a time."
    )


class SuggestionSerializer(serializers.Serializer[Any]):
    starts = serializers.TimeField(help_text="When play starts on each of the event's days.")


class DelaySerializer(serializers.Serializer[Any]):
    first = serializers.CharField(help_text="The uid of the first item to move.")
    minutes = serializers.IntegerField(min_value=-limits.MINUTES, max_value=limits.MINUTES)
    version = serializers.CharField(required=False)


class InvitationSerializer(serializers.ModelSerializer[InvitationText]):
    class Meta:
        model = InvitationText
        fields = ["description", "fee", "payment"]


@extend_schema(request=ProgrammeSerializer, responses=ProgrammeSerializer)
@event_view(["GET", "PUT"])
def programme(request: Request, event: Event, by: Actor) -> Response:
    """PUT replaces every item. An item is a sitting, drawn or not, or else a break."""
    if request.method == "PUT":
        sent, old = body(ProgrammeSerializer, request), stored_programme(event)
        items = [_item(row, old) for row in sent["items"]]
        scheduling.set_programme(event, items, version=sent.get("version", old.version), by=by)
    return _reply(stored_programme(event))


@extend_schema(parameters=[SuggestionSerializer], responses=ProgrammeSerializer)
@event_view(["GET"])
def suggestion(request: Request, event: Event, by: Actor) -> Response:
    """A programme from the expected lengths, ready to PUT. Nothing is stored."""
    starts, old = query(SuggestionSerializer, request)["starts"], stored_programme(event)
    if not event.date or event.date.year not in limits.YEARS:
        raise Refused(_("An event with a programme needs a date."), code="no_date")
    items = timetable.suggest(event, event.date, event.end_date or event.date, starts)
    return _reply(Programme(items, old.sittings), version=old.version)


@extend_schema(request=DelaySerializer, responses=ProgrammeSerializer)
@event_view(["POST"])
def delay(request: Request, event: Event, by: Actor) -> Response:
    """Moves an item and the rest of its day."""
    scheduling.delay(event, **body(DelaySerializer, request), by=by)
    return _reply(stored_programme(event))


@extend_schema(request=InvitationSerializer, responses=InvitationSerializer)
@event_view(["GET", "PATCH"])
def invitation(request: Request, event: Event, by: Actor) -> Response:
    if request.method == "PATCH":
        change_invitation(event, **body(InvitationSerializer, request, partial=True), by=by)
    return Response(InvitationSerializer(stored_invitation(event)).data)


def _item(row: dict[str, Any], old: Programme) -> Item:
    if (number := row["sitting"]) is None:
        minutes = row.get("minutes", timetable.BREAK_MINUTES)
        return Item(row["starts_at"], minutes, name=row["title"], uid=row["uid"])
    if number > len(old.sittings):
        raise Refused(_("The format has no sitting %(number)d.") % {"number": number}, attr="items")
    sitting = old.sittings[number - 1]
    return Item(row["starts_at"], row.get("minutes", timetable.expected_minutes(sitting)), sitting)


def _reply(found: Programme, version: str = "") -> Response:
    items = [
        vars(item) | {"sitting": item.sitting and item.sitting.number, "title": item.title}
        for item in found.items
    ]
    untimed = [sitting.number for sitting in found.untimed]
    shown = {"version": version or found.version, "items": items, "untimed": untimed}
    return Response(ProgrammeSerializer(shown).data)


urlpatterns = [
    path("events/<slug:slug>/programme/", programme, name="programme"),
    path("events/<slug:slug>/programme/suggestion/", suggestion, name="programme_suggestion"),
    path("events/<slug:slug>/programme/delay/", delay, name="delay"),
    path("events/<slug:slug>/invitation/", invitation, name="invitation_text"),
]
