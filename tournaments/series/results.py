"""What each night gave its players. Any number of nights take the same few queries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from scoring.ranking import tally
from scoring.series import ranks_by_points, shares
from tournaments.core.cache import Cache, Version
from tournaments.models import Event, ImportedResult, Season
from tournaments.players.roster import Roster
from tournaments.series.nights import Night
from tournaments.standings.several import Outcome, outcomes

# Enough for the largest series that is likely, in some tens of megabytes.
_PLAYERS_KEPT = 200_000


@dataclass(frozen=True)
class NightResult:
    """People are known by `Person.number`, and one who is merged by that of the main person.

    Only the ranked players are here. `games` are the places at each table, in the order played.
    """

    night: Night
    ranks: Mapping[int, int]
    points: Mapping[int, int]
    games: Sequence[Mapping[int, int]] = ()

    @cached_property
    def shares(self) -> Mapping[int, Fraction]:
        return shares(self.ranks)

    def scores(self, season: Season) -> Mapping[int, Fraction | int]:
        return self.shares if season.measure == Season.Measure.SHARE else self.points


class _Played(NamedTuple):
    """A finished event by people's keys: the ranked, best first, and each game's places."""

    rows: Sequence[tuple[str, int, int]]
    games: Sequence[Mapping[str, int]]


_played = Cache[_Played](_PLAYERS_KEPT, lambda played: len(played.rows) + 1)


def results(nights: Iterable[Night], roster: Roster, *, held: bool = False) -> list[NightResult]:
    """Of the finished nights. Those that are held back from the public are left out unless `held`.

    Read the nights, the roster and these in one `read_snapshot`.
    """
    nights = [night for night in nights if night.finished and (held or not night.held)]
    played = _events([night.event for night in nights if night.event])
    imported = _imported(nights, roster)
    numbers = {key: roster.main(person).number for key, person in roster.by_key.items()}
    return [
        _of_event(night, played[night.event.pk], numbers)
        if night.event
        else NightResult(night, ranks_by_points(imported[night]), imported[night])
        for night in nights
    ]


def _of_event(night: Night, played: _Played, numbers: Mapping[str, int]) -> NightResult:
    # Of two who are merged, the better result stands. The organisers are asked to part them.
    rows = played.rows[::-1]
    return NightResult(
        night,
        {numbers[key]: rank for key, rank, _points in rows},
        {numbers[key]: points for key, _rank, points in rows},
        [{numbers[key]: place for key, place in game.items()} for game in played.games],
    )


def _imported(nights: Sequence[Night], roster: Roster) -> dict[Night, dict[int, int]]:
    numbers = {pk: roster.main(person).number for pk, person in roster.by_pk.items()}
    wanted = {night.imported.pk: night for night in nights if night.imported}
    points: defaultdict[int, dict[int, int]] = defaultdict(dict)
    rows = ImportedResult.objects.filter(night__in=wanted)
    for night, person, own in rows.values_list("night", "person", "points").iterator():
        points[night][numbers[person]] = own
    return {night: points[pk] for pk, night in wanted.items()}


def _events(events: Sequence[Event]) -> dict[int, _Played]:
    """Only those that have changed are ranked again."""
    found = {}
    for event in events:
        entry = _played.peek(Version.of(event), None)
        if entry and entry.version == Version.of(event):
            found[event.pk] = entry.value
    for outcome in outcomes([event for event in events if event.pk not in found]):
        version = Version.of(outcome.event)
        found[outcome.event.pk] = _played.get(version, None, partial(_by_key, outcome)).value
    return found


def _by_key(outcome: Outcome) -> _Played:
    players = outcome.standings.players
    keys = {number: one.person_key for number, one in players.items() if not one.disqualified}
    # The standings have the points of a player's last stage only, so all games are added up.
    figures = tally(outcome.games)

    def places() -> Iterator[dict[str, int]]:
        for game in outcome.games:
            stayed = [seat for seat in game.seats if seat.kept is None and seat.player in keys]
            ranks = ranks_by_points({seat.player: seat.total for seat in stayed})
            yield {keys[player]: place for player, place in ranks.items()}

    rows = [
        (keys[row.player], row.rank, figures[row.player].points)
        for row in outcome.standings.result
        if row.rank and row.player in keys
    ]
    return _Played(rows, list(places()))
