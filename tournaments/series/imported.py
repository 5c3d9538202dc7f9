"""Storing and removing the nights that come from a file."""

import datetime
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.common import bulk, limits, names
from tournaments.common.exceptions import Gone, Refused
from tournaments.models import ImportedNight, ImportedResult, Person, Series
from tournaments.players.entering import checked_name
from tournaments.players.roster import Roster
from tournaments.series.nights import night_count
from tournaments.series.transactions import changes_series


class Result(NamedTuple):
    name: str
    club: str
    points: int
    # For someone who cannot be found by name.
    person_key: str = ""


class Stored(NamedTuple):
    # The dates that had an imported night already.
    replaced: Sequence[datetime.date]
    newcomers: Sequence[Person]


@changes_series
def store_nights(series: Series, nights: Mapping[datetime.date, Sequence[Result]]) -> Stored:
    """Each takes the place of any imported night with its date. Events are left as they are.

    A name and club that nobody on the roster has is a new person, with a question if it is close.
    """
    roster = Roster(series.pk)
    known, people = set(roster.by_key), {}
    for name, club, _points, key in (result for night in nights.values() for result in night):
        if (name, club, key) not in people:
            tidied = checked_name(name), names.tidy(club)
            people[name, club, key] = (
                roster.by_key.get(key) or roster.find(*tidied) or roster.add(*tidied)
            )
    for day, night in nights.items():
        _check_once_each(
            day, [roster.main(people[one.name, one.club, one.person_key]) for one in night]
        )

    old = series.imported_nights.filter(date__in=nights)
    replaced, released = [night.date for night in old], _keys_in(old)
    old.delete()
    limits.check_nights(night_count(series) + len(nights))
    roster.save()
    rows = ImportedNight.objects.bulk_create(ImportedNight(series=series, date=d) for d in nights)
    bulk.insert(
        ImportedResult,
        ("night_id", "person_id", "points"),
        (
            (row.pk, people[name, club, key].pk, points)
            for row in rows
            for name, club, points, key in nights[row.date]
        ),
    )
    roster.drop_unused(released)
    return Stored(replaced, [one for key, one in roster.by_key.items() if key not in known])


@changes_series
def remove_night(series: Series, pk: int) -> None:
    night = series.imported_nights.filter(pk=pk)
    released = _keys_in(night)
    if not night.delete()[0]:
        raise Gone
    Roster(series.pk).drop_unused(released)


def _keys_in(nights: QuerySet[ImportedNight]) -> list[str]:
    results = ImportedResult.objects.filter(night__in=nights)
    return list(results.values_list("person__key", flat=True).distinct())


def _check_once_each(day: datetime.date, people: Sequence[Person]) -> None:
    seen = set()
    for person in people:
        if person.key in seen:
            sentence = _("%(name)s has more than one result on %(date)s.")
            facts = {"name": person.name, "date": date_format(day)}
            raise Refused(sentence % facts, code="duplicate_player")
        seen.add(person.key)
