import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.models.events import Event, Stage
from tournaments.models.values import between


def new_uid() -> str:
    return secrets.token_hex(12)


class ProgrammeItem(models.Model):
    """When a break or a sitting is planned to be. The sitting need not have been drawn."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="programme_items")
    # Calendars know the item by it, wherever it is moved.
    uid = models.CharField(max_length=40, default=new_uid)
    # A sitting is known by its place in its stage, which other stages' changes leave alone.
    stage = models.ForeignKey(Stage, models.CASCADE, null=True, blank=True, related_name="+")
    position = models.PositiveSmallIntegerField(null=True, blank=True)
    # Only a break has one.
    name = models.CharField(_("What"), max_length=limits.NAME_LENGTH, blank=True)
    starts_at = models.DateTimeField()
    minutes = models.PositiveSmallIntegerField(_("Minutes"), validators=between(1, limits.MINUTES))

    class Meta:
        ordering = ["starts_at", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["event", "uid"], name="programme_uid"),
            models.UniqueConstraint(fields=["stage", "position"], name="programme_sitting"),
        ]


class InvitationText(models.Model):
    """What the organiser tells those who may come. It is apart from Event, which a save reads."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="invitation_text")
    description = models.TextField(
        _("Description"), max_length=limits.DESCRIPTION_LENGTH, blank=True
    )
    fee = models.CharField(_("Entry fee"), max_length=limits.NAME_LENGTH, blank=True)
    payment = models.CharField(_("How to pay"), max_length=limits.REASON_LENGTH, blank=True)
