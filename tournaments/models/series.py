"""A run of events with mostly the same people."""

import secrets
from datetime import date

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits, names
from tournaments.models.values import between


def new_series_key() -> str:
    return secrets.token_hex(8)


class Series(models.Model):
    slug = models.SlugField(_("Address"), max_length=60, unique=True)
    name = models.CharField(_("Name of the series"), max_length=limits.NAME_LENGTH)
    # What an event's archive knows the series by.
    key = models.CharField(max_length=16, unique=True, default=new_series_key)
    # Random, and new with every change to the series. Its events have stamps of their own.
    stamp = models.CharField(max_length=16, default=new_series_key)
    # The highest number that a person has had.
    last_number = models.PositiveIntegerField(default=0)
    # Its people are invented. It holds only demo events, and no other series holds any.
    demo = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    @property
    def title(self) -> str:
        """As `Event.title`."""
        return f"DEMO · {self.name}" if self.demo else self.name


class SeriesMember(models.Model):
    """An organiser of a series, and so a co-organiser of each of its events."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="series_memberships"
    )
    owner = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["series", "user"], name="series_member")]


class Season(models.Model):
    """It holds the nights from its first day until the next season begins."""

    class Measure(models.TextChoices):
        SHARE = "share", _("Share: 100 for a win and 0 for last place, at any turnout")
        POINTS = "points", _("Points: the night's game points")

    series = models.ForeignKey(Series, models.CASCADE, related_name="seasons")
    name = models.CharField(_("Name of the season"), max_length=limits.NAME_LENGTH, blank=True)
    # The first season has always been going on.
    starts_on = models.DateField(_("First day"), default=date.min)
    measure = models.CharField(
        _("What a night gives"), max_length=10, choices=Measure, default=Measure.SHARE
    )
    # None counts every night.
    best = models.PositiveSmallIntegerField(
        _("Nights that count"), null=True, blank=True, validators=between(1, limits.NIGHTS)
    )
    minimum = models.PositiveSmallIntegerField(
        _("Nights needed for a rank"), default=0, validators=between(0, limits.NIGHTS)
    )

    class Meta:
        ordering = ["starts_on"]
        constraints = [models.UniqueConstraint(fields=["series", "starts_on"], name="season_start")]

    @property
    def is_first(self) -> bool:
        return self.starts_on == date.min


class Person(models.Model):
    """Someone on a series' roster. Their players have `key` as their `person_key`."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="people")
    # What addresses and the API know them by. It is never used again.
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=16, default=new_series_key)
    name = models.CharField(_("Name"), max_length=limits.NAME_LENGTH)
    club = models.CharField(_("Club"), max_length=limits.NAME_LENGTH, blank=True)
    # A merged person keeps their players and results, so that the two can be parted again.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    active = models.BooleanField(_("Is on the list for new nights"), default=True)
    anonymised = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="person_number"),
            models.UniqueConstraint(fields=["series", "key"], name="person_key"),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.club})" if self.club else self.name

    @property
    def identity(self) -> str:
        return names.identity(self.name, self.club)


class Likeness(models.Model):
    """An unanswered “the same person?”: a newcomer's name is close to that of someone known."""

    newcomer = models.ForeignKey(Person, models.CASCADE, related_name="+")
    known = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["newcomer", "known"], name="asked_once")]


class ImportedNight(models.Model):
    """A night that was brought in from a file. It has points, but no sheets."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="imported_nights")
    date = models.DateField()

    class Meta:
        ordering = ["date"]
        constraints = [models.UniqueConstraint(fields=["series", "date"], name="imported_date")]


class ImportedResult(models.Model):
    night = models.ForeignKey(ImportedNight, models.CASCADE, related_name="results")
    person = models.ForeignKey(Person, models.CASCADE, related_name="imported_results")
    points = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "person"], name="one_result_each")]
