"""Who on the roster each name in a results file is, or may be."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from tournaments.common import names
from tournaments.importing.doubts import key_for
from tournaments.importing.results_file import Line
from tournaments.models import Person
from tournaments.players.roster import Roster
from tournaments.players.spelling import CloseNames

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
    # Whose spelling each night is written under, of those who are merged into `person`.
    written_as: dict[date, Person] = field(default_factory=dict)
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
    # A table that the site has exported has anonymised people under their new names.
    nameless = {one.identity: one for one in roster.people if one.anonymised}
    found: dict[tuple[str, str], Name] = {}
    new: dict[str, Name] = {}
    spelt: dict[tuple[str, str], Person] = {}
    for _row, name, club, day, points in lines:
        if (name, club) not in found:
            identity = names.identity(name, club)
            if person := roster.find(name, club) or nameless.get(identity):
                found[name, club], spelt[name, club] = known[roster.main(person).key], person
            else:
                found[name, club] = new.setdefault(identity, Name(name, club))
        found[name, club].points[day] = points
        if (own := spelt.get((name, club))) and not own.anonymised:
            found[name, club].written_as[day] = own

    # The spelling with the most nights is taken for the right one.
    newcomers = sorted(new.values(), key=lambda one: -len(one.points))
    earlier, unclaimed = CloseNames[Name](), _Unclaimed(stored, known)
    taken: defaultdict[Name, set[date]] = defaultdict(set)
    for one in newcomers:
        alike = [
            *unclaimed.like(one),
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


class _Unclaimed:
    """The stored results of those whom the file does not name on that night."""

    def __init__(self, stored: StoredPoints, known: Mapping[str, Name]) -> None:
        self.days = stored.keys()
        self.by_result: defaultdict[tuple[date, int], list[Name]] = defaultdict(list)
        self.counts = Counter[Name]()
        for day, night in stored.items():
            for key, points in night.items():
                if day not in known[key].points:
                    self.by_result[day, points].append(known[key])
                    self.counts[known[key]] += 1

    def like(self, one: Name) -> list[Name]:
        """Someone who has been renamed or anonymised since is known by most of their results."""
        results = [result for result in one.points.items() if result[0] in self.days]
        shared = Counter(
            other for result in results for other in self.by_result[result][:_MOST_COMPARED]
        )
        alike = [other for other, count in shared.items() if count > len(results) / 2]
        return sorted(alike, key=lambda other: (-shared[other], self.counts[other]))
