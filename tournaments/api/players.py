from typing import Any

from django.db.models import prefetch_related_objects
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.fields import encoding_field, numbers
from tournaments.api.requests import body, event_view
from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.common.limits import body_limit
from tournaments.core.access import Actor
from tournaments.importing.entry_list import read_entry_list
from tournaments.models import Event, Player, Role
from tournaments.players import editing, entering, entry_lists, removing
from tournaments.players.attendance import take_attendance
from tournaments.players.list_comparison import Decisions
from tournaments.series.privacy import anonymise_player


@extend_schema_field({"type": "array", "items": {"type": "integer"}})
class StartNumbersField(serializers.ListField):
    child = serializers.IntegerField(min_value=1, max_value=limits.START_NUMBER)

    def to_representation(self, data: Any) -> list[int]:
        return [player.number for player in data.all()]


class NewPlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ["number", "name", "club", "category", "checked_in", "paid"]
        extra_kwargs = {"number": {"required": False}}


class PlayerSerializer(serializers.ModelSerializer[Player]):
    apart = StartNumbersField(max_length=limits.PLAYERS)
    disqualified = serializers.BooleanField()
    goes_home = serializers.BooleanField(
        help_text="Plays no stage after the next cut, and is not marked as withdrawn."
    )

    class Meta:
        model = Player
        exclude = [
            "id",
            "event",
            "number_given",
            "stamp",
            "mention_keys",
            "merged_club",
            "name_key",
            "person_key",
            "label",
            "disqualified_in",
            "home_after",
        ]
        read_only_fields = ["number", "anonymised"]
        # Every reply has them, and a PATCH requires nothing.
        extra_kwargs = {
            name: {"required": True} for name in ("note", "fixed_table", "keeps_score", "withdrawn")
        }


class MentionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    places = serializers.ListField(child=serializers.CharField())


class AnonymisedSerializer(PlayerSerializer):
    mentions = MentionSerializer(
        many=True, read_only=True, help_text="The texts that still hold a part of the name."
    )


class TableFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)
    encoding = encoding_field()


class EntryListSerializer(TableFileSerializer):
    renumber = serializers.BooleanField(
        default=False, help_text="Give a new start number to a newcomer whose own is taken."
    )


class SkippedRowSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField()
    reason = serializers.CharField()
    doubtful = serializers.BooleanField(
        required=False, help_text="Present, and true, where the row needs a person's decision."
    )


class ImportedSerializer(serializers.Serializer[Any]):
    players = PlayerSerializer(many=True)
    skipped = SkippedRowSerializer(many=True)
    marked_paid = numbers(required=False, help_text="Who was entered before, and has now paid.")
    unclear_payments = SkippedRowSerializer(many=True, required=False)


@extend_schema(methods=["GET"], responses=PlayerSerializer(many=True))
@extend_schema(methods=["POST"], request=NewPlayerSerializer, responses={201: PlayerSerializer})
@event_view(["GET", "POST"])
def player_list(request: Request, event: Event, by: Actor) -> Response:
    if request.method == "GET":
        return Response(PlayerSerializer(event.players.prefetch_related("apart"), many=True).data)
    player = entering.add_player(event, **body(NewPlayerSerializer, request), by=by)
    return Response(PlayerSerializer(player).data, 201)


@body_limit(limits.ENTRY_LIST_BYTES)
@extend_schema(request=EntryListSerializer, responses=ImportedSerializer)
@event_view(["POST"])
@parser_classes([MultiPartParser])
def player_import(request: Request, event: Event, by: Actor) -> Response:
    sent = body(EntryListSerializer, request)
    listed = read_entry_list(sent["file"].read(), encoding=sent["encoding"])
    imported = entry_lists.import_list(event, listed, Decisions(sent["renumber"]), by=by)
    prefetch_related_objects(imported.players, "apart")
    skipped = [row.as_json() for row in imported.skipped]
    reply: dict[str, Any] = {"players": imported.players, "skipped": skipped}
    if listed.has_payments:
        reply["marked_paid"] = [player.number for player in imported.marked_paid]
        reply["unclear_payments"] = [row.as_json() for row in listed.unclear_payments]
    return Response(ImportedSerializer(reply).data)


@extend_schema(methods=["GET", "PATCH"], request=PlayerSerializer, responses=PlayerSerializer)
@extend_schema(methods=["DELETE"], responses={204: None})
@event_view(["GET", "PATCH", "DELETE"])
def player_detail(request: Request, event: Event, by: Actor, number: int) -> Response:
    player = get_object_or_404(event.players, number=number)
    if request.method == "DELETE":
        removing.remove(event, [number], by=by)
        return Response(status=204)
    if request.method == "PATCH":
        editing.edit(player, **body(PlayerSerializer, request, partial=True), by=by)
    return Response(PlayerSerializer(player).data)


@extend_schema(request=None, responses=AnonymisedSerializer)
@event_view(["POST"])
def player_anonymise(request: Request, event: Event, by: Actor, number: int) -> Response:
    player = get_object_or_404(event.players, number=number)
    mentions = MentionSerializer(anonymise_player(player, request.user, by=by), many=True)
    return Response({**PlayerSerializer(player).data, "mentions": mentions.data})


class AttendanceSerializer(serializers.Serializer[Any]):
    missing = numbers(default=list, help_text="Start numbers.")
    changed = numbers(read_only=True, help_text="Those whose check-in was set or taken away.")


@extend_schema(request=AttendanceSerializer, responses=AttendanceSerializer)
@event_view(["POST"], Role.DESK)
def check_in(request: Request, event: Event, by: Actor) -> Response:
    """Everyone in play is here, except the `missing`."""
    missing = set(body(AttendanceSerializer, request)["missing"])
    entered = set(event.players.values_list("number", flat=True))
    if unknown := missing - entered:
        sentence = _("Nobody has start number %(number)d.")
        raise Refused(sentence % {"number": min(unknown)}, attr="missing")
    taken = take_attendance(event, entered - missing, missing, by=by)
    changed = sorted(player.number for player in (*taken.arrived, *taken.left))
    return Response({"missing": sorted(missing), "changed": changed})


urlpatterns = [
    path("events/<slug:slug>/check-in/", check_in, name="check_in"),
    path("events/<slug:slug>/players/", player_list, name="players"),
    path("events/<slug:slug>/players/import/", player_import, name="import_players"),
    path("events/<slug:slug>/players/<int:number>/", player_detail, name="player"),
    path("events/<slug:slug>/players/<int:number>/anonymise/", player_anonymise, name="anonymise"),
]
