import json
from functools import lru_cache

from django.db import models
from django.utils.translation import gettext_lazy as _

from scoring import house_rules
from scoring.rules import Rules
from tournaments.common import limits
from tournaments.models.events import Event, Stage
from tournaments.models.players import Player
from tournaments.models.values import Basis, Json


class Sitting(models.Model):
    """A published draw. Sittings are numbered through the whole event."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="sittings")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="sittings")
    number = models.PositiveSmallIntegerField()
    # Its own copy, since the rules of later sittings can still change.
    rules = models.JSONField()
    seed = models.PositiveBigIntegerField()
    basis: "Json[Basis]" = models.JSONField()
    # The tables were given or changed by the organiser, so the seed does not reproduce them.
    by_hand = models.BooleanField(default=False)

    starts_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="sitting_number")]

    @property
    def game_rules(self) -> Rules:
        return _checked_rules(json.dumps(self.rules))


@lru_cache(maxsize=64)
def _checked_rules(text: str) -> Rules:
    """Every sheet asks for its rules, and a whole hall has the same."""
    return house_rules.from_data(json.loads(text))


class Adjustment(models.Model):
    """Points given or taken by the organiser. It is not part of the sheet, so a reset keeps it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="adjustments")
    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, models.CASCADE, related_name="adjustments")
    points = models.IntegerField(_("Points"))
    reason = models.CharField(_("Reason"), max_length=limits.REASON_LENGTH)

    class Meta:
        ordering = ["pk"]
