import datetime
import secrets
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring import house_rules
from scoring.ranking import RANKINGS, Measure
from scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from tournaments.common import limits
from tournaments.common.group_letters import group_letter
from tournaments.models import values
from tournaments.models.series import Series
from tournaments.models.values import Json, between

_TABLE_SIZES = between(FEWEST_PLAYERS, MOST_PLAYERS)


def new_stamp() -> str:
    return secrets.token_hex(8)


class Event(models.Model):
    class Visibility(models.TextChoices):
        LIVE = "live", _("Live, round by round")
        CONFIRMED = "confirmed", _("Confirmed sheets only")
        HIDDEN = "hidden", _("Hidden")

    class Copy(models.TextChoices):
        PUBLIC = "public"
        SPARE = "spare"
        # It was the home until a spare took over.
        FORMER_HOME = "former"
        # It was taken from a server, which has not yet answered the hand-back, or has got it.
        RETURNING = "return"
        RETURNED = "back"
        # That server became the home again without it.
        RECALLED = "recall"

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(_("Name of the event"), max_length=limits.NAME_LENGTH)
    date = models.DateField(_("Date"), null=True, blank=True)
    # Only where the event lasts for several days.
    end_date = models.DateField(_("Last day"), null=True, blank=True)
    venue = models.CharField(_("Venue"), max_length=limits.NAME_LENGTH, blank=True)
    language = models.CharField(
        _("Language on paper"), max_length=2, choices=settings.LANGUAGES, default="nb"
    )

    # As house_rules.to_data writes them.
    rules = models.JSONField()
    # A name from RANKINGS, or a list of measures.
    ranking = models.JSONField()
    table_size = models.PositiveSmallIntegerField(
        _("Players at a table"), default=4, validators=_TABLE_SIZES
    )
    clubs_apart = models.BooleanField(
        _("Keep players from the same club apart where possible"), default=False
    )
    checked_in_only = models.BooleanField(_("Seat only players who have checked in"), default=False)
    # What the sign-up form offers, with commas between them.
    classes = models.CharField(_("Classes"), max_length=limits.REASON_LENGTH, blank=True)
    club_size = models.PositiveSmallIntegerField(
        _("Players who count for a club"), default=3, validators=between(1, limits.CLUB_SIZE)
    )
    one_prize_each = models.BooleanField(_("One prize each"), default=False)
    first_place: "Json[values.FirstPlace | None]" = models.JSONField(null=True, blank=True)
    visibility = models.CharField(
        _("Which scores the public can see"),
        max_length=10,
        choices=Visibility,
        default=Visibility.LIVE,
    )
    listed = models.BooleanField(_("Show the event on the site's front page"), default=False)
    announcement = models.CharField(_("Announcement"), max_length=limits.REASON_LENGTH, blank=True)
    # How far the ceremony has come on the hall screen. None until the ceremony begins.
    podium_step = models.PositiveSmallIntegerField(null=True, blank=True)
    # The hall's screens keep the finished event's result back for the ceremony.
    result_held = models.BooleanField(default=False)
    # How often the screens have been steered. They fetch when it changes, and phones do not.
    steerings = models.PositiveBigIntegerField(default=0)
    # The address in the last QR code that was printed. Each table has that of its own card.
    printed_address = models.CharField(max_length=200, blank=True)
    # Simulated players play it, and every page and print says so.
    demo = models.BooleanField(default=False)
    series = models.ForeignKey(
        Series, models.SET_NULL, null=True, blank=True, related_name="events"
    )
    # The series' key. It stays with an archive on a site that does not have the series.
    series_key = models.CharField(max_length=16, blank=True, default="")

    # Empty on the event's home, which alone takes writes.
    copy = models.CharField(max_length=6, choices=Copy, blank=True, default="")
    # Rises at each take-over, and so tells the newer home from the older.
    generation = models.PositiveBigIntegerField(default=0)
    # Only the home and its spares know it, so no other follower can claim a take-over.
    home_secret = models.CharField(max_length=40, blank=True, default="")
    # On a public copy whose line is down: when it last heard from the home.
    silent_since = models.DateTimeField(null=True, blank=True)

    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    # Rises with every change.
    revision = models.PositiveBigIntegerField(default=0)
    # The revision of the last change to anything other than one table's sheet.
    structure_revision = models.PositiveBigIntegerField(default=0)
    # Random, and new with every change. See `Version`.
    stamp = models.CharField(max_length=16, default=new_stamp)

    class Meta:
        ordering = ["-created_at"]
        indexes = [
            models.Index(
                fields=["finished_at", "id"], condition=models.Q(listed=True), name="listed_events"
            )
        ]

    @property
    def title(self) -> str:
        """The name for paper and lists, where a demo must show whatever it is renamed to."""
        return f"DEMO · {self.name}" if self.demo else self.name

    @property
    def run_elsewhere(self) -> bool:
        """Rounds that are tapped here would reach nobody. A spare's phones find their way on."""
        return self.copy in (self.Copy.PUBLIC, self.Copy.RETURNED, self.Copy.RECALLED)

    @property
    def day(self) -> datetime.date:
        """An event without a date counts for the day that it was made."""
        return self.date or timezone.localdate(self.created_at)

    @property
    def game_rules(self) -> Rules:
        return house_rules.from_data(self.rules)


class Stage(models.Model):
    """Its `rules`, `ranking` and `table_size` are None where the event's apply."""

    class Seating(models.TextChoices):
        SPREAD = "spread", _("New opponents each time")
        SWISS = "swiss", _("Swiss: neighbours in the standings meet")
        STANDING = "standing", _("By standing: the best at table 1")
        SNAKE = "snake", _("Snake: tables of equal strength")
        RANDOM = "random", _("By lot")

    # What the API, forms, archives and the history call these columns.
    PUBLIC_NAMES = {"sitting_count": "sittings", "cut": "players"}

    # What `group_of` was last made from, and what it gave.
    _group_of: tuple[list[list[int]], dict[int, str]] | None = None

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    sitting_count = models.PositiveSmallIntegerField(
        _("Number of sittings"), validators=between(1, limits.SITTINGS)
    )
    seating = models.CharField(
        _("How the tables are drawn"), max_length=10, choices=Seating, default=Seating.SPREAD
    )
    # How many get in from the stage before. None lets everyone in.
    cut = models.PositiveSmallIntegerField(
        _("How many go on to this stage"),
        null=True,
        blank=True,
        validators=between(FEWEST_PLAYERS, limits.PLAYERS),
    )
    # The sizes of B, C and so on, for those below the cut. A last None is all the rest.
    groups: "Json[values.GroupSizes]" = models.JSONField(default=list, blank=True)
    # "All the rest" are not one group, but one for each table that they fill.
    group_per_table = models.BooleanField(default=False)
    carry_over = models.BooleanField(
        _("Players bring their scores from the stage before"), default=False
    )
    rules = models.JSONField(null=True, blank=True)
    ranking = models.JSONField(null=True, blank=True)
    # `ranking` is the event's earlier one, held for as long as a later stage rests on it.
    ranking_held = models.BooleanField(default=False)
    table_size = models.PositiveSmallIntegerField(
        _("Players at a table"), null=True, blank=True, validators=_TABLE_SIZES
    )

    # The start numbers that made the cut, from the stage's first published draw.
    entrants = models.JSONField(default=list, blank=True)
    # The same for A, B, C and so on. It is replaced whole, never changed in place.
    group_entrants: "Json[list[list[int]]]" = models.JSONField(default=list, blank=True)
    tie: "Json[values.Tie | None]" = models.JSONField(null=True, blank=True)
    border_ties: "Json[list[values.BorderTie]]" = models.JSONField(default=list, blank=True)
    plan: "Json[values.Plan | None]" = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="stage_number")]

    @classmethod
    def by_public_names(cls, columns: dict[str, Any]) -> dict[str, Any]:
        return {cls.PUBLIC_NAMES.get(name, name): value for name, value in columns.items()}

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
    def group_of(self) -> Mapping[int, str]:
        """Each entrant's group. Empty in a stage that has none, or is not drawn."""
        known = self._group_of
        if known is None or known[0] is not self.group_entrants:
            groups = enumerate(self.group_entrants)
            letters = {n: group_letter(index) for index, group in groups for n in group}
            known = self._group_of = self.group_entrants, letters
        return known[1]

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
    tables: "Json[values.Seating]" = models.JSONField()
    by_hand = models.BooleanField(default=False)
    basis: "Json[values.Basis]" = models.JSONField()
    # What the stage will hold once this is published.
    tie: "Json[values.Tie | None]" = models.JSONField(null=True, blank=True)
    border_ties: "Json[list[values.BorderTie]]" = models.JSONField(default=list, blank=True)
    plan: "Json[values.Plan | None]" = models.JSONField(null=True, blank=True)


class Logo(models.Model):
    """An event's logo as a PNG. It is in the database so that backups and archives hold it."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="logo")
    png = models.BinaryField()
