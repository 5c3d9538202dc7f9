"""Public sign-up."""

from typing import Literal

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits, names
from tournaments.models.events import Event
from tournaments.models.players import Player
from tournaments.models.tables import new_key
from tournaments.models.values import between


class SignUpTerms(models.Model):
    """An event without these has never opened its form."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="sign_up_terms")
    open = models.BooleanField(_("Let players sign up"), default=False)
    closes_at = models.DateTimeField(_("Closing time"), null=True, blank=True)
    # Counts every player who is not out, however they were entered.
    cap = models.PositiveSmallIntegerField(
        _("Most players"), null=True, blank=True, validators=between(1, limits.PLAYERS)
    )


class SignUp(models.Model):
    """What someone sent in the public form. Those without a player wait, in the order they came."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="sign_ups")
    # The private link's only credential.
    key = models.CharField(max_length=40, unique=True, default=new_key)
    name = models.CharField(_("Name"), max_length=limits.NAME_LENGTH)
    club = models.CharField(_("Club"), max_length=limits.NAME_LENGTH, blank=True)
    category = models.CharField(_("Class"), max_length=limits.NAME_LENGTH, blank=True)
    contact = models.CharField(_("Phone or e-mail (optional)"), max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)
    player = models.OneToOneField(
        Player, models.SET_NULL, null=True, blank=True, related_name="sign_up"
    )
    cancelled = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    @property
    def person(self) -> str:
        return names.identity(self.name, self.club)

    @property
    def state(self) -> Literal["entered", "waiting", "cancelled"]:
        if self.player:
            return "cancelled" if self.player.out else "entered"
        return "cancelled" if self.cancelled else "waiting"
