import secrets

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.events import Event
from tournaments.models.series import Series


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    DESK = 1, _("Desk helper")
    ORGANISER = 2, _("Co-organiser")
    OWNER = 3, _("Owner")


class Member(models.Model):
    """Someone who helps to run an event. The event's owner is a member too."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="one_role_each")]


class Guest(models.Model):
    """Marks an account that was made to help with an event. It cannot create events."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="guest")


def new_invitation_key() -> str:
    return secrets.token_hex(16)


class Invitation(models.Model):
    """A link that works once. Without an event or a series it invites an organiser to the site."""

    key = models.CharField(max_length=32, unique=True, default=new_invitation_key)
    event = models.ForeignKey(
        Event, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    series = models.ForeignKey(
        Series, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    role = models.PositiveSmallIntegerField(choices=Role)
    # The link that the server prints while nobody can sign in.
    first = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]


class Attempt(models.Model):
    """One try at something rate-limited. It is in the database so that all processes count it."""

    bucket = models.CharField(max_length=200, db_index=True)
    expires_at = models.DateTimeField(db_index=True)
