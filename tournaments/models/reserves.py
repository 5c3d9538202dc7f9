from django.db import models

from tournaments.common import limits, names
from tournaments.models.events import Event


class Reserve(models.Model):
    """Next in line after those who qualified from one source. The oldest row is the first."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="reserves")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    club = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    category = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    # As for a player.
    qualified_from = models.CharField(max_length=limits.NAME_LENGTH)
    qualified_rank = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    @property
    def person(self) -> str:
        return names.identity(self.name, self.club)
