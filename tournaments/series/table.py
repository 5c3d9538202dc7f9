"""A season's table."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.template.defaultfilters import floatformat

from scoring.series import SeasonRow, season_table
from tournaments.common import names
from tournaments.common.formatting import figure, half_up
from tournaments.core.cache import Cache, Version
from tournaments.models import Person, Season
from tournaments.players.roster import Roster
from tournaments.series.nights import Calendar, Night, SeasonNights
from tournaments.series.results import results

_RESULTS_KEPT = 300_000


@dataclass(frozen=True)
class SeasonTable:
    """A row's `person` is a key of `people` and `labels`, and its nights are indexes of `nights`.

    Those who share a rank are in the order of their names.
    """

    season: Season
    name: str
    nights: Sequence[Night]
    rows: Sequence[SeasonRow]
    people: Mapping[int, Person]
    labels: Mapping[int, str]
    # How many finished nights are left out, since their results are held back.
    left_out: int
    # How many nights are begun but not finished, and how many are finished but still in the hall.
    playing: int
    not_back: int

    @property
    def lacks_results(self) -> bool:
        """A night has been played to its end, and is not counted."""
        return bool(self.left_out or self.not_back)

    @property
    def champions(self) -> list[int]:
        """Nobody while a night is not counted, since it may change who won."""
        if self.lacks_results or self.playing:
            return []
        return [row.person for row in self.rows if row.rank == 1]

    @property
    def parts_equal_sums(self) -> bool:
        ranked = (row for row in self.rows if row.rank)
        return any(a.score == b.score and a.rank != b.rank for a, b in pairwise(ranked))

    def club_of(self, row: SeasonRow) -> str:
        """Empty where the label has it already."""
        person = self.people[row.person]
        return "" if self.labels[row.person] == str(person) else person.club

    def sum_of(self, row: SeasonRow) -> str:
        """Shares have two decimals, so that a column of them lines up."""
        if self.season.measure == Season.Measure.SHARE:
            return floatformat(float(row.score), 2)
        return figure(row.score)

    def cells_of(self, row: SeasonRow) -> list[tuple[str, bool] | None]:
        """For each night its score as text and whether it counts, or None for an absence."""
        cells: list[tuple[str, bool] | None] = [None] * len(self.nights)
        for night, score, counts in row.nights:
            cells[night] = figure(half_up(score, 1)), counts
        return cells


_tables = Cache[SeasonTable](
    _RESULTS_KEPT, lambda table: 1 + sum(len(row.nights) for row in table.rows)
)


def table_of(found: Calendar, season: SeasonNights, *, held: bool = False) -> SeasonTable:
    """Call it in the `read_snapshot` in which the series and its calendar were read."""
    held = held and any(night.held for night in season.nights)
    version = version_of(found, season)
    return _tables.get(version, (season.season.pk, held), lambda: compute(season, held=held)).value


def version_of(found: Calendar, season: SeasonNights) -> Version:
    """It is new whenever the season's table may be."""
    finished = (night.event for night in season.nights if night.event and night.finished)
    facts = found.series.stamp, season.name, season.playing, season.not_back
    stamps = repr([*facts, *(event.stamp for event in finished)])
    return Version.of_series(found.series, hashlib.blake2s(stamps.encode()).hexdigest())


def compute(season: SeasonNights, *, held: bool = False) -> SeasonTable:
    rules, roster = season.season, Roster(season.season.series_id)
    counted = results(season.nights, roster, held=held)
    scores = [result.scores(rules) for result in counted]
    rows = season_table(scores, best=rules.best, minimum=rules.minimum)
    listed = {row.person for row in rows}
    people = {person.number: person for person in roster.people if person.number in listed}
    labels = labels_of(people.values())
    last = len(rows) + 1
    return SeasonTable(
        rules,
        season.name,
        [result.night for result in counted],
        sorted(rows, key=lambda r: (r.rank or last, r.rank and names.sort_key(labels[r.person]))),
        people,
        labels,
        sum(night.finished for night in season.nights) - len(counted),
        season.playing,
        season.not_back,
    )


def labels_of(people: Iterable[Person]) -> dict[int, str]:
    """By number, each name, with the club or the number where that tells namesakes apart."""
    identities = {person: person.identity for person in people}
    clubmates = Counter(identities.values())
    alike = Counter(identity.partition("\t")[0] for identity in identities.values())

    def label(person: Person, identity: str) -> str:
        if alike[identity.partition("\t")[0]] == 1:
            return person.name
        by_club = person.club and clubmates[identity] == 1
        return str(person) if by_club else f"{person.name} (#{person.number})"

    return {person.number: label(person, identity) for person, identity in identities.items()}
