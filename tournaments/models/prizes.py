import re

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits, names
from tournaments.models.events import Event
from tournaments.models.values import between


class Prize(models.Model):
    """One title on an event's prize list."""

    class Among(models.TextChoices):
        EVERYONE = "everyone"
        CLASS = "class"
        GROUP = "group"
        CLUBS = "clubs"

    event = models.ForeignKey(Event, models.CASCADE, related_name="prizes")
    position = models.PositiveSmallIntegerField()
    title = models.CharField(_("Title"), max_length=limits.NAME_LENGTH)
    among = models.CharField(max_length=10, choices=Among, default=Among.EVERYONE.value)
    # The name of the class, or the letter of the group.
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    places = models.PositiveSmallIntegerField(
        _("Down to place"), default=1, validators=between(1, limits.PRIZE_PLACES)
    )

    class Meta:
        ordering = ["position"]

    @property
    def is_named_rightly(self) -> bool:
        if self.among == self.Among.CLASS:
            return names.classes(self.name) == [self.name]
        return bool(re.fullmatch("[A-Z]{1,3}" if self.among == self.Among.GROUP else "", self.name))
