"""What the desk's routes take and give."""

from typing import Any

from rest_framework import serializers

from scoring.rules import MOST_ROUNDS
from tournaments.api.fields import TRUMPS, encoding_field, numbers
from tournaments.api.sheets import ScheduledDealSerializer
from tournaments.common import limits
from tournaments.models import Change, Table

_VERSION = "The card's `version` as the sender last saw it."


class ReopeningSerializer(serializers.ModelSerializer[Change]):
    class Meta:
        model = Change
        fields = ["reason"]
        extra_kwargs = {"reason": {"required": True, "allow_blank": False}}


class CorrectionSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=limits.REASON_LENGTH, allow_blank=True, default="")
    version = serializers.CharField(allow_null=True, default=None, help_text=_VERSION)


class SignedSerializer(serializers.Serializer[Any]):
    points = numbers()
    made = numbers()
    made_known = serializers.ListField(
        child=serializers.BooleanField(),
        required=False,
        help_text="Only where bids made were left out. If false, the seat's `made` means nothing.",
    )


class TotalsSerializer(CorrectionSerializer):
    points = numbers()
    made = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        required=False,
        allow_null=True,
        help_text="Left out, or null for a seat, where the bids made were not counted.",
    )
    despite_rounds = serializers.BooleanField(
        default=False, help_text="Takes totals that the saved rounds cannot give, to be decided."
    )


class PutBackSerializer(CorrectionSerializer):
    removing = numbers(
        default=list, help_text="Later rounds that may go, so that the whole line is taken back."
    )


class DecisionSerializer(serializers.Serializer[Any]):
    counts = serializers.ChoiceField(["signed", "rounds"])
    version = serializers.CharField(help_text=_VERSION)


class ReadRoundSerializer(serializers.Serializer[Any]):
    bids = numbers()
    tricks = numbers(allow_null=True, default=None)
    trump = serializers.ChoiceField(TRUMPS, allow_null=True, default=None)


class CardRoundSerializer(ReadRoundSerializer):
    ruling = serializers.CharField(read_only=True)


class TypedCardSerializer(CorrectionSerializer):
    rounds = serializers.ListField(child=CardRoundSerializer(), max_length=MOST_ROUNDS)
    version = serializers.CharField(help_text=_VERSION)
    first_dealer = serializers.IntegerField(allow_null=True, default=None)
    ended = serializers.BooleanField(default=False, help_text="The game stopped after these.")
    ruling = serializers.BooleanField(default=False, help_text="Lets bids that add up stand.")
    confirm = serializers.BooleanField(default=False)
    removing = numbers(required=False, help_text="If given, the only saved rounds that may go.")


class CardSerializer(serializers.Serializer[Any]):
    """Lists are in seat order, and `players` are start numbers."""

    version = serializers.CharField()
    players = numbers()
    labels = serializers.ListField(child=serializers.CharField())
    rules = serializers.DictField()
    schedule = ScheduledDealSerializer(many=True, help_text="As it is when seat 1 deals first.")
    first_dealer = serializers.IntegerField()
    rounds = CardRoundSerializer(many=True)
    ended_after = serializers.IntegerField(allow_null=True)
    signed = SignedSerializer(allow_null=True)
    signed_stands = serializers.BooleanField(
        required=False, help_text="The signed totals count although every round is saved."
    )
    confirmed = serializers.BooleanField()
    change = serializers.IntegerField(
        allow_null=True, required=False, help_text="The history line that the request wrote."
    )


class PutBackCardSerializer(CardSerializer):
    kept = numbers(help_text="The line's rounds that were left, since later rounds follow them.")


class SheetFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    encoding = encoding_field()


class ReadSeatSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    matched = serializers.BooleanField(help_text="False where the file's order had to decide.")


class ReadCardSerializer(serializers.Serializer[Any]):
    seats = ReadSeatSerializer(many=True)
    rounds = ReadRoundSerializer(many=True)


class ChangeSerializer(serializers.ModelSerializer[Change]):
    facts = serializers.DictField()

    class Meta:
        model = Change
        fields = read_only_fields = ["id", "at", "actor", "action", "reason", "facts"]


class KeySerializer(serializers.ModelSerializer[Table]):
    class Meta:
        model = Table
        fields = read_only_fields = ["key", "code"]
