import secrets

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from scoring import house_rules
from scoring.ranking import RANKINGS, Measure
from scoring.rules import Rules
from tournaments import limits


def new_stamp() -> str:
    return secrets.token_hex(8)


class Event(models.Model):
    class Visibility(models.TextChoices):
        LIVE = "live", _("Live, round by round")
        CONFIRMED = "confirmed", _("Confirmed sheets only")
        HIDDEN = "hidden", _("Hidden")

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    date = models.DateField(null=True, blank=True)
    venue = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    language = models.CharField(max_length=2, choices=settings.LANGUAGES, default="nb")

    # As house_rules.to_data writes them.
    rules = models.JSONField()
    # A name from RANKINGS, or a list of measures.
    ranking = models.JSONField()
    table_size = models.PositiveSmallIntegerField(default=4)
    clubs_apart = models.BooleanField(default=False)
    checked_in_only = models.BooleanField(default=False)
    # {"winner": start number, "among": [start numbers], "how": "play_off" or "lot"}
    first_place = models.JSONField(null=True, blank=True)

    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.LIVE)
    listed = models.BooleanField(default=False)
    announcement = models.CharField(max_length=limits.REASON_LENGTH, blank=True)
    # How many places of the podium the hall has been shown. None until the ceremony begins.
    podium_step = models.PositiveSmallIntegerField(null=True, blank=True)
    # The address that the printed QR codes carry.
    printed_address = models.CharField(max_length=200, blank=True)
    # Simulated players play it, and every page and print says so.
    demo = models.BooleanField(default=False)

    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    # Rises with every change.
    revision = models.PositiveBigIntegerField(default=0)
    # The revision of the last change to anything other than one table's sheet.
    layout = models.PositiveBigIntegerField(default=0)
    # New with every change, and the key of all that is cached. A revision would not do: a restore
    # or a rollback rewinds it, and a slug can be used again.
    stamp = models.CharField(max_length=16, default=new_stamp)

    class Meta:
        ordering = ["-created_at"]

    @property
    def title(self) -> str:
        """The name for paper and lists, where a demo must show whatever it is renamed to."""
        return f"DEMO · {self.name}" if self.demo else self.name

    @property
    def game_rules(self) -> Rules:
        return house_rules.from_data(self.rules)

    @property
    def lineage(self) -> object:
        """With some tables' revisions, the key of what is worked out from those tables alone.

        The stamp would not do, since every save in a later sitting replaces it.
        """
        return self.created_at, self.layout


class Stage(models.Model):
    """Its `rules`, `ranking` and `table_size` are None where the event's apply."""

    class Seating(models.TextChoices):
        SPREAD = "spread", _("New opponents each time")
        SWISS = "swiss", _("Swiss: neighbours in the standings meet")
        STANDING = "standing", _("By standing: the best at table 1")
        SNAKE = "snake", _("Snake: tables of equal strength")
        RANDOM = "random", _("By lot")

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    # How many are planned. `drawn` holds those that exist.
    sittings = models.PositiveSmallIntegerField()
    seating = models.CharField(max_length=10, choices=Seating, default=Seating.SPREAD)
    # How many get in from the stage before. None lets everyone in.
    players = models.PositiveSmallIntegerField(null=True, blank=True)
    carry_over = models.BooleanField(default=False)
    rules = models.JSONField(null=True, blank=True)
    ranking = models.JSONField(null=True, blank=True)
    table_size = models.PositiveSmallIntegerField(null=True, blank=True)

    # The start numbers that made the cut, from the stage's first published draw.
    entrants = models.JSONField(default=list, blank=True)
    # How a tie across the cut was settled: {"tied", "advance", "how": "organiser" or "lot"}, and
    # the "seed" of a lot.
    tie = models.JSONField(null=True, blank=True)
    # A spread stage's plan: {"seed", "basis", "sittings"}
    plan = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="stage_number")]

    @property
    def game_rules(self) -> Rules:
        return house_rules.from_data(self.rules or self.event.rules)

    @property
    def measures(self) -> tuple[Measure, ...]:
        ranking = self.ranking or self.event.ranking
        return RANKINGS[ranking] if isinstance(ranking, str) else tuple(ranking)

    @property
    def preferred_size(self) -> int:
        return min(self.table_size or self.event.table_size, self.game_rules.max_players)

    @property
    def seats_by_results(self) -> bool:
        return self.seating not in (self.Seating.SPREAD, self.Seating.RANDOM)


class Draft(models.Model):
    """The next sitting's draw before it is published. Only organisers see it."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="draft")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="+")
    # New whenever the tables change, so that what is published is what was seen.
    stamp = models.CharField(max_length=16, default=new_stamp)
    number = models.PositiveSmallIntegerField()
    seed = models.PositiveBigIntegerField()
    tables = models.JSONField()
    by_hand = models.BooleanField(default=False)
    # What the draw was made from: {"method", "players", "preferred", "sizes", "table_count",
    # "wishes"}
    basis = models.JSONField()
    # What the stage will hold once this is published.
    tie = models.JSONField(null=True, blank=True)
    plan = models.JSONField(null=True, blank=True)
