"""A table's sheet. Its key is the host's only credential."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.fields import TRUMPS, entry_from, numbers
from tournaments.api.requests import body
from tournaments.common import limits
from tournaments.common.headers import secret_link
from tournaments.common.lanes import Lane, in_lane
from tournaments.core import access
from tournaments.core.access import Actor
from tournaments.models import Table
from tournaments.sheets import confirming, hosting
from tournaments.sheets.data import host_sheet, next_seats
from tournaments.sheets.rounds import record_round, table_to_save
from tournaments.sheets.table_sheet import sheet_of


class SaveSerializer(serializers.Serializer[Any]):
    bids = numbers()
    tricks = numbers(allow_null=True, default=None)
    trump = serializers.ChoiceField(TRUMPS, allow_null=True, default=None)
    base_revision = serializers.IntegerField(min_value=0)
    epoch = serializers.IntegerField(min_value=0, default=0)
    reason = serializers.CharField(max_length=limits.REASON_LENGTH, allow_blank=True, default="")
    ruling = serializers.BooleanField(default=False)


# Made once, since copying its fields for each request takes longer than checking them.
_SAVE = SaveSerializer()


class ConfirmSerializer(serializers.Serializer[Any]):
    totals = numbers(required=False, help_text="Confirm only if the sheet has these totals.")


class FirstDealerSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    epoch = serializers.IntegerField(min_value=0, default=0)


class NextSeatSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="The player's start number.")
    sitting = serializers.IntegerField()
    table = serializers.IntegerField()
    seat = serializers.IntegerField()


class DealSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    cards = serializers.IntegerField()
    trump = serializers.ChoiceField(TRUMPS, allow_null=True)
    dealer = serializers.IntegerField()


class ScheduledDealSerializer(DealSerializer):
    leader = serializers.IntegerField()
    changer = serializers.IntegerField(allow_null=True)
    forehead = serializers.BooleanField()


class RoundSerializer(DealSerializer):
    bids = numbers()
    tricks = numbers(allow_null=True)
    points = numbers(allow_null=True)
    revision = serializers.IntegerField()
    ruling = serializers.CharField()


class SheetAdjustmentSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    seat = serializers.IntegerField()
    points = serializers.IntegerField()
    reason = serializers.CharField()


class SignedDifferenceSerializer(serializers.Serializer[Any]):
    """`points` and `made` are what the saved rounds give, without adjustments."""

    seat = serializers.IntegerField()
    signed_points = serializers.IntegerField()
    signed_made = serializers.IntegerField()
    made_known = serializers.BooleanField(
        required=False, help_text="There, and false, if `signed_made` was left out."
    )
    points = serializers.IntegerField()
    made = serializers.IntegerField()


class SheetClockSerializer(serializers.Serializer[Any]):
    """Milliseconds since 1970, or empty."""

    starts = serializers.CharField()
    ends = serializers.CharField()
    paused = serializers.CharField()


class SheetSerializer(serializers.Serializer[Any]):
    """Lists are in seat order. The totals include adjustments."""

    players = serializers.ListField(child=serializers.CharField())
    labels = serializers.ListField(child=serializers.CharField())
    numbers = numbers()
    totals = serializers.ListField(child=serializers.IntegerField())
    places = serializers.ListField(child=serializers.IntegerField())
    finished = serializers.BooleanField()
    confirmed = serializers.BooleanField()
    epoch = serializers.IntegerField()
    revision = serializers.IntegerField(help_text="The event's, when this sheet last changed.")
    layout = serializers.IntegerField(help_text="As in the stream's pulse.")
    id = serializers.IntegerField(help_text="The table's, as the stream names it.")
    event = serializers.SlugField()
    sitting = serializers.IntegerField()
    table = serializers.IntegerField()
    calling = serializers.BooleanField()
    unchecked = serializers.BooleanField(help_text="The totals are a paper card's.")
    disagreement = SignedDifferenceSerializer(
        many=True, help_text="Where the rounds and the signed totals differ, until it is decided."
    )
    ended_after = serializers.IntegerField(allow_null=True)
    left_after = serializers.ListField(child=serializers.IntegerField(allow_null=True))
    on_paper = serializers.BooleanField()
    run_elsewhere = serializers.BooleanField(
        help_text="Another computer runs the event, and no spare leads there from this one."
    )
    announcement = serializers.CharField()
    clock = SheetClockSerializer()
    rules = serializers.DictField()
    rounds = RoundSerializer(many=True)
    schedule = ScheduledDealSerializer(many=True)
    adjustments = SheetAdjustmentSerializer(many=True)


def _sheet_view(
    methods: list[str], find: Callable[[str], Table] = access.table_for
) -> Callable[[Callable[..., Any]], Any]:
    """Calls the view with the table and the actor in place of the key. It returns the data."""

    def decorate(view: Callable[..., Any]) -> Any:
        @wraps(view)
        def by_key(request: Request, /, key: str, **route: int) -> Response:
            table = find(key)
            by = access.actor(request.user, table.event)
            try:
                return Response(view(request, table, by, **route))
            finally:
                # Last, since a saved round has noted the contact already.
                if by.role is None:
                    hosting.note_contact(table)

        open_to_all: Any = permission_classes([AllowAny])(by_key)
        return in_lane(Lane.HOST)(secret_link(api_view(methods)(open_to_all)))

    return decorate


@extend_schema(responses=SheetSerializer)
@_sheet_view(["GET"])
def sheet_detail(request: Request, table: Table, by: Actor) -> Any:
    return host_sheet(sheet_of(table))


@extend_schema(request=SaveSerializer, responses=SheetSerializer)
@_sheet_view(["PUT"], table_to_save)
def save_round(request: Request, table: Table, by: Actor, number: int) -> Any:
    """Adds or corrects a round. A retry is always safe."""
    save = _SAVE.run_validation(request.data)
    entry = entry_from(*map(save.pop, ("bids", "tricks", "trump", "ruling")))
    return host_sheet(record_round(table, number, entry, **save, by=by))


@extend_schema(request=ConfirmSerializer, responses=SheetSerializer)
@_sheet_view(["POST"])
def confirm(request: Request, table: Table, by: Actor) -> Any:
    """Locks a finished sheet."""
    if seen := body(ConfirmSerializer, request):
        hosting.confirm_totals(table, seen["totals"], by=by)
    else:
        confirming.confirm(table, by=by)
    return host_sheet(sheet_of(table))


@extend_schema(request=FirstDealerSerializer, responses=SheetSerializer)
@_sheet_view(["PUT"])
def first_dealer(request: Request, table: Table, by: Actor) -> Any:
    """Names the seat that deals round 1, until that round is entered."""
    hosting.name_first_dealer(table, **body(FirstDealerSerializer, request), by=by)
    return host_sheet(sheet_of(table))


@extend_schema(request=None, responses={200: SheetSerializer})
@_sheet_view(["POST", "DELETE"])
def call(request: Request, table: Table, by: Actor) -> Any:
    """Calls the organiser to the table, or ends the call."""
    (hosting.call_organiser if request.method == "POST" else hosting.end_call)(table, by=by)
    return host_sheet(sheet_of(table))


@extend_schema(responses=NextSeatSerializer(many=True))
@_sheet_view(["GET"])
def next_sitting(request: Request, table: Table, by: Actor) -> Any:
    """Where the table's players sit in the following sitting, once that is published."""
    return next_seats(table)


urlpatterns = [
    path("sheets/<slug:key>/", sheet_detail, name="sheet"),
    path("sheets/<slug:key>/rounds/<int:number>/", save_round, name="round"),
    path("sheets/<slug:key>/confirm/", confirm, name="confirm"),
    path("sheets/<slug:key>/first-dealer/", first_dealer, name="first_dealer"),
    path("sheets/<slug:key>/call/", call, name="call"),
    path("sheets/<slug:key>/next/", next_sitting, name="next_seats"),
]
