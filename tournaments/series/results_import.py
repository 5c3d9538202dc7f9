"""What a results file would do to a series, and doing it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.backups.folder import Trigger
from tournaments.backups.local import backed_up_first
from tournaments.common import limits
from tournaments.common.exceptions import Conflict
from tournaments.core.transactions import read_snapshot
from tournaments.importing.doubts import Doubts, key_for
from tournaments.importing.entrants import say
from tournaments.importing.night_cells import answered_points
from tournaments.importing.results_file import Line, ResultsFile
from tournaments.models import ImportedResult, Likeness, Person, Series
from tournaments.players.roster import Roster
from tournaments.series.file_people import Name, StoredPoints, identify
from tournaments.series.imported import Result, store_nights
from tournaments.series.nights import Calendar, calendar
from tournaments.series.questions import NO
from tournaments.series.transactions import changes_series


class PlannedNight(NamedTuple):
    day: date
    points: Mapping[Name, int]
    # The imported night that it takes the place of, by the people's keys.
    before: Mapping[str, int] | None

    @property
    def is_unchanged(self) -> bool:
        return self.before == {one.main.key: points for one, points in self.points.items()}

    @property
    def best_first(self) -> list[tuple[Name, int]]:
        return sorted(self.points.items(), key=lambda result: -result[1])


@dataclass(frozen=True)
class Plan:
    nights: Sequence[PlannedNight]
    doubts: Doubts
    # The names that the roster does not have.
    new: Sequence[Name]

    @property
    def asked(self) -> list[Name]:
        return [one for one in self.new if one.close]

    @property
    def newcomers(self) -> list[Name]:
        return [one for one in self.new if not one.same_as]

    @property
    def replaced(self) -> list[PlannedNight]:
        return [night for night in self.nights if night.before and not night.is_unchanged]

    @cached_property
    def digest(self) -> str:
        return key_for(
            [
                (day, [(one.key, one.main.key, own) for one, own in points.items()], before)
                for day, points, before in self.nights
            ]
        )


def plan(
    series: Series,
    file: ResultsFile,
    same: Mapping[str, str] | None = None,
    *,
    beside_events: bool = False,
) -> Plan:
    """`same` has the answers to “the same person?”. A date that an event has is a doubt."""
    doubts = Doubts(file.doubts.answers, dict(file.doubts.by_key))
    with read_snapshot():
        roster, found = Roster(series.pk), calendar(series)
        stored = _stored(series, roster, {line.day for line in file.lines})
    lines = file.lines if beside_events else _without_events(file.lines, found, doubts)
    people = identify(lines, roster, stored, same or {})
    by_day: defaultdict[date, defaultdict[Name, list[Line]]]
    by_day = defaultdict(lambda: defaultdict(list))
    for line in lines:
        by_day[line.day][people[line.name, line.club]].append(line)
    nights = []
    for day in sorted(by_day):
        scored = {one: _points(own, doubts) for one, own in by_day[day].items()}
        if points := {one: own for one, own in scored.items() if own is not None}:
            nights.append(PlannedNight(day, points, stored.get(day)))
    listed = dict.fromkeys(
        named for night in nights for one in night.points for named in _chain(one)
    )
    made = Plan(nights, doubts, [one for one in listed if not one.person])
    limits.check_nights(len(found.nights) + sum(night.before is None for night in nights))
    limits.check_people(len(roster.people) + len(made.newcomers))
    return made


def import_results(
    series: Series,
    file: ResultsFile,
    same: Mapping[str, str] | None = None,
    *,
    beside_events: bool = False,
    seen: str | None = None,
) -> Plan:
    """`seen` is the digest of the plan that the organiser agreed to."""
    replaces = series.imported_nights.filter(date__in={line.day for line in file.lines}).exists()
    service = backed_up_first(Trigger.IMPORT)(_import) if replaces else _import
    return service(series, file, same, beside_events, seen)


@changes_series
def _import(
    series: Series,
    file: ResultsFile,
    same: Mapping[str, str] | None,
    beside_events: bool,
    seen: str | None,
) -> Plan:
    made = plan(series, file, same, beside_events=beside_events)
    changed = [night for night in made.nights if not night.is_unchanged]
    if changed and seen not in (None, made.digest):
        raise Conflict(
            _("The file or the series has changed since the preview. Look it over again."),
            code="preview_outdated",
        )
    people = _add_people(series, made.new)
    store_nights(
        series,
        {
            night.day: [
                _result(one.written_as.get(night.day) or one.person or people[one], points)
                for one, points in night.points.items()
            ]
            for night in made.nights
        },
    )
    return made


def _result(person: Person, points: int) -> Result:
    return Result(person.name, person.club, points, person.key)


def _chain(one: Name) -> list[Name]:
    return [one, one.same_as] if one.same_as else [one]


def _add_people(series: Series, new: Sequence[Name]) -> dict[Name, Person]:
    """A yes is stored as a merge, so the spelling is known next time and the two can be parted."""
    roster = Roster(series.pk)
    # The spelling with the most nights is added first, so that the rarer one is asked about.
    named = sorted((one for one in new if not one.is_anonymised), key=lambda one: -len(one.points))
    people = {one: roster.add(one.name, one.club) for one in named}
    roster.save()
    merged = []
    for one in new:
        main = one.main.person or people[one.main]
        if one.is_anonymised:
            people[one] = main
        elif one.same_as:
            people[one].merged_into = main
            merged.append(people[one])
    Person.objects.bulk_update(merged, ["merged_into"], batch_size=200)
    answered = [people[one] for one in named if one.same_as or one.answer == NO]
    Likeness.objects.filter(newcomer__in=answered).delete()
    return people


def _stored(series: Series, roster: Roster, days: Collection[date]) -> StoredPoints:
    rows = ImportedResult.objects.filter(night__series=series, night__date__in=days)
    found: defaultdict[date, dict[str, int]] = defaultdict(dict)
    for day, person, points in rows.order_by("pk").values_list("night__date", "person", "points"):
        found[day][roster.main(roster.by_pk[person]).key] = points
    return found


def _without_events(lines: Sequence[Line], found: Calendar, doubts: Doubts) -> list[Line]:
    """A night that was played on the site would count twice."""
    imported = {night.date for night in found.nights if night.imported}
    events = {
        night.date: night.event
        for night in found.nights
        if night.event and night.drawn and night.date not in imported
    }
    reason = _("The series has the event %(name)s on %(date)s. This would be a second night.")
    kept = []
    for line in lines:
        if event := events.get(line.day):
            facts = {"name": event.name, "date": date_format(line.day)}
            doubt = doubts.ask("night", line.day, reason % facts)
            doubt.rows.append(line.row)
            doubt.settled = doubt.ticked
            if not doubt.settled:
                continue
        kept.append(line)
    return kept


def _points(lines: Sequence[Line], doubts: Doubts) -> int | None:
    """Of one person on one night."""
    first, *others = lines
    if not others:
        return first.points
    facts = {"name": first.name, "date": date_format(first.day)}
    if all(other.points == first.points for other in others):
        reason = _("%(name)s has the same result on %(date)s in row %(row)d.")
        for other in others:
            doubts.leave_out(other.row, say(reason, row=first.row, **facts))
        return first.points
    reason = _("%(name)s has several results on %(date)s: %(points)s.")
    reason = say(reason, points=", ".join(str(line.points) for line in lines), **facts)
    doubt = doubts.ask("points", (first.name, first.club, first.day), reason, str(first.points))
    doubt.rows += (line.row for line in lines)
    return answered_points(doubt)
