import secrets

from django.db import models
from django.utils import timezone

from scoring.cards import Trump
from scoring.sheet import Entry, Sheet
from tournaments.common import limits
from tournaments.models.events import Event
from tournaments.models.players import Player
from tournaments.models.sittings import Sitting

# No vowels, so no words, and nothing that is easily read as something else.
CODE_ALPHABET = "CDFHJKMNPRTVWX234679"
CODE_LENGTH = 8
# `Table.has_begun` for a query.
BEGUN = models.Q(started=True) | models.Q(finished=True)


def new_key() -> str:
    return secrets.token_urlsafe(16)


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


class Table(models.Model):
    """One game and its sheet."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    # "A", "B" and so on. Empty in a stage without groups.
    group = models.CharField(max_length=3, blank=True, default="")
    # The host's only credential, and the short form of it that can be typed.
    key = models.CharField(max_length=40, unique=True, default=new_key)
    code = models.CharField(max_length=CODE_LENGTH, db_index=True, default=new_code)

    first_dealer = models.PositiveSmallIntegerField(default=1)
    # Rises when what a phone knows of the sheet no longer holds: a reset, or other players.
    epoch = models.PositiveIntegerField(default=0)
    confirmed_at = models.DateTimeField(null=True, blank=True)
    # Time was up after this round.
    ended_after = models.PositiveSmallIntegerField(null=True, blank=True)
    on_paper = models.BooleanField(default=False)
    # The players or the rules have changed since the draw, so the card must be printed again.
    reprint = models.BooleanField(default=False)
    # The address that the printed card's QR code carries.
    printed_address = models.CharField(max_length=200, blank=True)
    calling_since = models.DateTimeField(null=True, blank=True)
    heard_at = models.DateTimeField(null=True, blank=True)

    # Kept by `recount`. `unchecked`: the signed totals count, since the rounds are not all there or
    # have come to give other totals.
    complete = models.PositiveSmallIntegerField(default=0)
    unchecked = models.BooleanField(default=False)
    finished = models.BooleanField(default=False)
    started = models.BooleanField(default=False)
    # The event's revision when this table last changed.
    revision = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["sitting", "number"], name="table_number")]
        indexes = [models.Index(fields=["event", "revision"], name="changed_tables")]

    @property
    def confirmed(self) -> bool:
        return self.confirmed_at is not None

    @property
    def has_begun(self) -> bool:
        """It has a round, signed totals or an ended game, so its players can no longer change."""
        return self.started or self.finished

    @property
    def counts(self) -> bool:
        """Whether the game has anything to give the standings."""
        return bool(self.complete) or self.unchecked

    def has_every_round(self, sheet: Sheet) -> bool:
        return sheet.complete >= (self.ended_after or len(sheet.schedule))


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")
    position = models.PositiveSmallIntegerField()
    # The player left after this round, and a stand-in plays the seat out.
    left_after = models.PositiveSmallIntegerField(null=True, blank=True)
    # From a paper card, without adjustments. The bids made may be left out.
    signed_points = models.IntegerField(null=True, blank=True)
    signed_made = models.PositiveSmallIntegerField(null=True, blank=True)

    # Kept by `recount`, without adjustments. `points` are the whole seat's.
    # `made` and `kept_points` stop where the player left; the latter is None if they stayed.
    points = models.IntegerField(default=0)
    # None while signed totals without this figure count.
    made = models.PositiveSmallIntegerField(default=0, null=True, blank=True)
    kept_points = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["table", "position"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["sitting", "player"], name="one_seat_a_sitting"),
        ]


class Round(models.Model):
    """Bids and tricks, in seat order. Every stored total can be rebuilt from these."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    bids = models.JSONField()
    tricks = models.JSONField(null=True, blank=True)
    trump = models.CharField(max_length=8)
    # Why the organiser let bids that add up to the cards stand.
    ruling = models.CharField(max_length=limits.REASON_LENGTH, blank=True)
    revision = models.PositiveIntegerField(default=1)
    # When it was first entered, which gives the table's pace.
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="round_number")]

    @property
    def entry(self) -> Entry:
        tricks = None if self.tricks is None else tuple(self.tricks)
        return Entry(tuple(self.bids), tricks, Trump(self.trump), bool(self.ruling))
