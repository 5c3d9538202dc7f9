from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.models.events import Event
from tournaments.models.values import Json


class Protest(models.Model):
    """A case about a table or a player, which only organisers see.

    It names them by number and points to no row, so it outlives any draw, seating or entry.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="protests")
    number = models.PositiveSmallIntegerField()
    # Both are None in a case about a player.
    sitting = models.PositiveSmallIntegerField(null=True, blank=True)
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    # The player, or those who sat at the table when the case was opened, and their stamps.
    players: "Json[list[int]]" = models.JSONField()
    stamps: "Json[list[str]]" = models.JSONField()
    text = models.CharField(_("What has happened?"), max_length=limits.REASON_LENGTH)
    from_call = models.BooleanField(default=False)
    opened_at = models.DateTimeField(default=timezone.now)
    # A case that is reopened keeps its decision until it gets a new one.
    decision = models.CharField(_("Decision"), max_length=limits.REASON_LENGTH, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="protest_number")]

    @property
    def is_open(self) -> bool:
        return self.closed_at is None
