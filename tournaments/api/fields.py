"""The kinds of field that the routes take."""

from datetime import datetime
from typing import Any, get_args

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from scoring import house_rules
from scoring.cards import Trump
from scoring.errors import InvalidRules
from scoring.ranking import RANKINGS, Measure
from scoring.rules import FEWEST_PLAYERS
from scoring.sheet import Entry
from tournaments.common import limits
from tournaments.common.error_messages import explain

TRUMPS = [trump.value for trump in Trump]
_MEASURES = list(get_args(Measure))


@extend_schema_field({"type": "object", "example": {"preset": "v1"}})
class RulesField(serializers.JSONField):
    def to_internal_value(self, data: Any) -> Any:
        try:
            return house_rules.from_data(data)
        except InvalidRules as fault:
            raise serializers.ValidationError(explain(fault)) from fault


@extend_schema_field(
    {
        "oneOf": [
            {"type": "string", "enum": list(RANKINGS)},
            {"type": "array", "items": {"type": "string", "enum": _MEASURES}, "minItems": 1},
        ]
    }
)
class RankingField(serializers.JSONField):
    def to_internal_value(self, data: Any) -> Any:
        if data in list(RANKINGS):
            return data
        listed = isinstance(data, list) and data and all(measure in _MEASURES for measure in data)
        if listed and len(set(data)) == len(data):
            return data
        raise serializers.ValidationError(
            _("Give “points”, “placement”, or a list of different measures from: %(measures)s.")
            % {"measures": ", ".join(_MEASURES)}
        )


class GroupsField(serializers.ListField):
    child = serializers.IntegerField(
        min_value=FEWEST_PLAYERS, max_value=limits.PLAYERS, allow_null=True
    )

    def __init__(self, **options: Any) -> None:
        help_text = "The sizes of B, C and so on. A last null is all the rest."
        super().__init__(max_length=limits.GROUPS, help_text=help_text, **options)

    def to_internal_value(self, data: Any) -> Any:
        sizes = super().to_internal_value(data)
        if None in sizes[:-1]:
            raise serializers.ValidationError(_("Only the last group can be all the rest."))
        return sizes


class MomentField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        """Checked first, since DRF overflows at the ends of the calendar."""
        if value.year not in limits.YEARS:
            self.fail("overflow")
        return super().enforce_timezone(value)


def keep_published_field() -> serializers.BooleanField:
    return serializers.BooleanField(
        required=False,
        write_only=True,
        help_text="New rules are only for sittings that have not been published.",
    )


def encoding_field() -> serializers.CharField:
    return serializers.CharField(
        default="", allow_blank=True, help_text="A text file's encoding. Guessed if left out."
    )


def numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def entry_from(bids: list[int], tricks: list[int] | None, trump: str | None, ruling: bool) -> Entry:
    """A round's checked fields as the rules engine takes them."""
    taken = None if tricks is None else tuple(tricks)
    return Entry(tuple(bids), taken, Trump(trump) if trump else None, ruling)
