import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits, names
from tournaments.models.events import Event
from tournaments.models.values import between

MOST_TABLES = limits.PLAYERS // 2


# The players who are not `out`.
IN_PLAY = models.Q(withdrawn=False, disqualified_in=None)


def new_player_stamp() -> str:
    return secrets.token_hex(4)


class NameKeyField(models.TextField):  # type: ignore[type-arg]
    """Equal for namesakes. It follows `name` whenever it is written, by `bulk_create` too."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        assert isinstance(model_instance, Player)
        model_instance.name_key = key = names.identity(model_instance.name, "")
        return key


class Player(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="players")
    # Never changes: plans, cuts and the history know a player by it.
    number = models.PositiveIntegerField(
        _("Start number"), validators=between(1, limits.START_NUMBER)
    )
    # The organiser or an entry list chose the number, so it tells this player from a namesake.
    number_given = models.BooleanField(default=False)
    # New whenever the number passes to another person, so that a form can say whom it means.
    stamp = models.CharField(max_length=8, default=new_player_stamp, editable=False)
    name = models.CharField(_("Name"), max_length=limits.NAME_LENGTH)
    name_key = NameKeyField(blank=True, editable=False)
    club = models.CharField(_("Club"), max_length=limits.NAME_LENGTH, blank=True)
    # The club as it was entered, once that has been merged into another spelling.
    merged_club = models.CharField(max_length=limits.NAME_LENGTH, blank=True, editable=False)
    # The player's classes, such as junior or veteran, with commas between them.
    category = models.CharField(_("Class"), max_length=limits.NAME_LENGTH, blank=True)
    # What pages and prints show: the name, with the club or number where that tells two apart.
    label = models.CharField(max_length=2 * limits.NAME_LENGTH + 20)
    # The key of a series' Person. It is no foreign key, so that it travels with an archive, and
    # with a qualifier to an event outside the series.
    person_key = models.CharField(max_length=16, blank=True, default="", editable=False)
    # The name of the event, series or list, and the rank there if that was final and public.
    qualified_from = models.CharField(max_length=limits.NAME_LENGTH, blank=True, editable=False)
    qualified_rank = models.PositiveIntegerField(null=True, blank=True, editable=False)
    anonymised = models.BooleanField(default=False)
    # The keys of the texts that anonymising left to be looked over, with spaces between them.
    mention_keys = models.TextField(blank=True, default="", editable=False)

    checked_in = models.BooleanField(_("Checked in"), default=False)
    paid = models.BooleanField(_("Paid"), default=False)
    note = models.CharField(_("Private note"), max_length=limits.REASON_LENGTH, blank=True)

    withdrawn = models.BooleanField(default=False)
    # The stage it happened in, since the standings of earlier stages stay as they were.
    disqualified_in = models.PositiveSmallIntegerField(null=True, blank=True)
    # The player goes home at the first cut after this stage, and is not marked for it.
    home_after = models.PositiveSmallIntegerField(null=True, blank=True)

    keeps_score = models.BooleanField(_("Can keep score"), default=False)
    fixed_table = models.PositiveSmallIntegerField(
        _("Stays at table"), null=True, blank=True, validators=between(1, MOST_TABLES)
    )
    apart = models.ManyToManyField("self", blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="start_number")]
        indexes = [
            models.Index(fields=["event", "name_key"], name="namesakes"),
            models.Index(fields=["person_key"], name="players_of_a_person"),
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def categories(self) -> list[str]:
        return names.classes(self.category) if self.category else []

    def is_in(self, category: str) -> bool:
        return names.comparable(category) in map(names.comparable, self.categories)

    @property
    def disqualified(self) -> bool:
        return self.disqualified_in is not None

    @property
    def out(self) -> bool:
        """Not to be seated again."""
        return self.withdrawn or self.disqualified

    @property
    def goes_home(self) -> bool:
        return self.home_after is not None

    def misses(self, stage: int) -> bool:
        """Whether the player is not to be seated after the cut into that stage."""
        return self.out or 0 < (self.home_after or 0) < stage
