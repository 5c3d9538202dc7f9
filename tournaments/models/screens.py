from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.common import limits
from tournaments.models.events import Event
from tournaments.models.players import MOST_TABLES
from tournaments.models.values import between


class Screen(models.Model):
    """What one of the hall's screens shows. A screen without a row chooses by itself."""

    class View(models.TextChoices):
        AUTOMATIC = "automatic", _("Automatic")
        STANDINGS = "standings", _("Standings")
        SEATING = "seating", _("Seating")
        PROGRAMME = "programme", _("Programme")
        CLUBS = "clubs", pgettext_lazy("players' clubs", "Clubs")
        SEASON = "season", _("Season table")
        CODE = "code", _("QR code")
        TABLE = "table", _("Table")

    event = models.ForeignKey(Event, models.CASCADE, related_name="screens")
    number = models.PositiveSmallIntegerField(validators=between(1, limits.SCREENS))
    view = models.CharField(max_length=10, choices=View, default=View.AUTOMATIC)
    # For the view of a table: its number in whichever sitting is being played.
    table = models.PositiveSmallIntegerField(
        _("Table"), null=True, blank=True, validators=between(1, MOST_TABLES)
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="screen_number")]
