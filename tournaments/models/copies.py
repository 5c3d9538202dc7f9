"""Both ends of the line between an event's home and a copy of it."""

from typing import Protocol

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.models.events import Event
from tournaments.models.tables import new_key
from tournaments.models.values import Json


class CopyKind(models.TextChoices):
    PUBLIC = "public", _("Public copy")
    SPARE = "spare", _("Spare")


class _Sent(Protocol):
    revision: int
    history_line: int
    structure_digest: str


class Position(models.Model):
    """How far a copy has come, in its home's numbers."""

    kind = models.CharField(max_length=6, choices=CopyKind)
    revision = models.PositiveBigIntegerField(default=0)
    # The primary key of the last line of the history.
    history_line = models.PositiveBigIntegerField(default=0)
    # It changes with all that only a whole sending carries. Empty asks for one.
    structure_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        abstract = True

    def advance_to(self, sent: _Sent) -> None:
        self.revision, self.history_line = sent.revision, sent.history_line
        self.structure_digest = sent.structure_digest


class Follower(Position):
    """On the home: an installation that the event is sent to."""

    class Pause(models.TextChoices):
        # The event has come out of a backup, and may have another home by now.
        RESTORED = "restored"
        # The link came with a take-over or a file, and the first organiser has not agreed to it.
        INHERITED = "inherited"

    event = models.ForeignKey(Event, models.CASCADE, related_name="followers")
    link = models.CharField(max_length=limits.LINK_LENGTH)
    # The event's on the follower.
    slug = models.SlugField(max_length=60, blank=True, db_index=False)
    sent_at = models.DateTimeField(null=True, blank=True)
    # Why the last sending failed, and the follower's own words if it gave any.
    fault = models.CharField(max_length=20, blank=True)
    fault_detail = models.CharField(max_length=limits.REASON_LENGTH, blank=True)
    paused = models.CharField(max_length=10, choices=Pause, blank=True)
    # On a former home: when the new one last answered an offer, and what it did not take.
    offered_at = models.DateTimeField(null=True, blank=True)
    left_out: "Json[list[object]]" = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "link"], name="one_link_once")]


class CopyLink(Position):
    """On the follower: the secret that lets one event in. It has none until the first sending."""

    key = models.CharField(max_length=40, unique=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="copy_links")
    event = models.OneToOneField(Event, models.CASCADE, null=True, blank=True, related_name="+")
    # As in the last sending.
    identity = models.CharField(max_length=64, blank=True)
    proof = models.CharField(max_length=64, blank=True)
    heard_at = models.DateTimeField(null=True, blank=True)
    # On a spare, the links of the home's other followers.
    others: "Json[list[str]]" = models.JSONField(default=list, blank=True)
    # After a take-over. It still tells the old home to stand down, and lets nothing in.
    revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]


class Loan(models.Model):
    """On a server: its event's stay in the hall. It is kept after, to answer a late laptop."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="loans")
    is_out = models.BooleanField(default=True)
    key = models.CharField(max_length=40, unique=True, default=new_key)
    # The hall's `Event.home_secret`.
    secret = models.CharField(max_length=40, default=new_key)
    # While it is out: the whole archive from when it was locked, and its own shared code.
    kept = models.BinaryField()
    shared_code = models.CharField(max_length=40, blank=True)
    # Keyed hashes of those whom the series has anonymised meanwhile, and the hall still names.
    forgotten: "Json[list[str]]" = models.JSONField(default=list, blank=True)
    # Whether the event's rows have given way to the hall's public ones.
    heard = models.BooleanField(default=False)
    # The claim of the computer that is followed, and of another that has loaded the same file.
    holder = models.CharField(max_length=16, blank=True)
    rival = models.CharField(max_length=16, blank=True)
    # Names what was handed back, so that the same can be acknowledged again.
    receipt = models.CharField(max_length=60, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["event"], condition=models.Q(is_out=True), name="out_once"
            )
        ]

    @property
    def rival_mark(self) -> str:
        """Enough of the claim for a page to tell the computers apart."""
        return self.rival[:6]

    @property
    def mark(self) -> str:
        """Changes with what the page for unlocking has to warn of."""
        return f"{self.pk}-{self.heard:d}"

    @classmethod
    def of(cls, event: Event) -> "Loan | None":
        return event.loans.filter(is_out=True).defer("kept").first() if event.copy else None
