"""Who on the roster each name in a results file is, or may be."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from tournaments.common import names
from tournaments.importing.doubts import key_for
from tournaments.importing.results_file import Line
from tournaments.models import Person
from tournaments.players.roster import Roster
from tournaments.players.spelling import CloseNames

NO = "no"
_MOST_OFFERED, _MOST_COMPARED = 3, 50

# For each imported night that is stored, the points of each main person, by their key.
StoredPoints = Mapping[date, Mapping[str, int]]


@dataclass(eq=False)
class Name:
    """A name and club in the file, or someone on the roster whom the file does not name."""

    name: str
    club: str
    person: Person | None = None
    points: dict[date, int] = field(default_factory=dict)
    # Whom a new name may mean, and the organiser's answer: NO, or the key of one of them.
    close: list["Name"] = field(default_factory=list)
    answer: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.club})" if self.club else self.name

    @property
    def key(self) -> str:
        return self.person.key if self.person else key_for(names.identity(self.name, self.club))

    @property
    def same_as(self) -> "Name | None":
        return next((one for one in self.close if one.key == self.answer), None)

    @property
    def main(self) -> "Name":
        return self.same_as.main if self.same_as else self

    @property
    def is_anonymised(self) -> bool:
        return bool(self.main.person and self.main.person.anonymised)


def identify(
    lines: Sequence[Line], roster: Roster, stored: StoredPoints, answers: Mapping[str, str]
) -> dict[tuple[str, str], Name]:
    """By name and club as written. All spellings of someone on the roster give the same `Name`."""
    known = {one.key: Name(one.name, one.club, one) for one in roster.people}
    # A table that the site has exported has them under their new names.
    nameless = {one.identity: one for one in roster.people if one.anonymised}
    found: dict[tuple[str, str], Name] = {}
    new: dict[str, Name] = {}
    for _row, name, club, day, points in lines:
        if (name, club) not in found:
            identity = names.identity(name, club)
            if person := roster.find(name, club) or nameless.get(identity):
                found[name, club] = known[roster.main(person).key]
            else:
                found[name, club] = new.setdefault(identity, Name(name, club))
        found[name, club].points[day] = points

    # The spelling with the most nights is taken for the right one.
    newcomers = sorted(new.values(), key=lambda one: -len(one.points))
    earlier, by_points = CloseNames[Name](), _by_points(stored, known)
    taken: defaultdict[Name, set[date]] = defaultdict(set)
    for one in newcomers:
        alike = [
            *_with_same_points(one, by_points),
            *(known[person.key] for person in roster.close_to(one.name)),
            *(other.main for other in earlier.to(one.name)),
        ]
        one.close = [
            other
            for other in dict.fromkeys(alike)
            if one.points.keys().isdisjoint(other.points) and taken[other].isdisjoint(one.points)
        ][:_MOST_OFFERED]
        # Or importing the old file again would undo the anonymising.
        forgotten = next((other.key for other in one.close if other.is_anonymised), "")
        one.answer = answers.get(one.key, forgotten)
        taken[one.main].update(one.points)
        earlier.add(one.name, one)
    return found


def _by_points(
    stored: StoredPoints, known: Mapping[str, Name]
) -> dict[tuple[date, int], list[Name]]:
    """The stored results that the file has under nobody's known name."""
    found = defaultdict(list)
    for day, night in stored.items():
        for key, points in night.items():
            if day not in known[key].points:
                found[day, points].append(known[key])
    return found


def _with_same_points(
    one: Name, by_points: Mapping[tuple[date, int], Sequence[Name]]
) -> Iterator[Name]:
    """Someone who has been renamed or anonymised since is known by their results."""
    shared = [by_points[result] for result in one.points.items() if result in by_points]
    for other, count in Counter(o for same in shared for o in same[:_MOST_COMPARED]).most_common():
        if count > len(shared) / 2:
            yield other
