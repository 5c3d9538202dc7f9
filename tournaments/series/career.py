"""One person through every season: their nights, bidding and record against others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from scoring.series import HeadToHead, head_to_head, season_table
from scoring.statistics import Bidding
from tournaments.common import names
from tournaments.models import Person, Seat
from tournaments.players.roster import Roster
from tournaments.series.nights import Calendar, Night, SeasonNights
from tournaments.series.people import players_of
from tournaments.series.results import NightResult, results
from tournaments.series.table import labels_of
from tournaments.standings.statistics import bidding_in


@dataclass(frozen=True)
class OwnNight:
    night: Night
    season: SeasonNights
    rank: int
    players: int
    points: int
    share: Fraction
    # In its season's table.
    counts: bool
    # In the night's event, if it has one.
    start_number: int | None


@dataclass(frozen=True)
class Opponent:
    """`nights` compares the nights' results, and `games` the games at the same table."""

    number: int
    label: str
    nights: HeadToHead
    games: HeadToHead | None


@dataclass(frozen=True)
class Career:
    nights: Sequence[OwnNight]
    bidding: Bidding
    # Those met most often come first.
    opponents: Sequence[Opponent]

    @property
    def mean_share(self) -> Fraction:
        return Fraction(sum(own.share for own in self.nights), len(self.nights))

    @property
    def wins(self) -> int:
        return sum(own.rank == 1 for own in self.nights)


def career(found: Calendar, roster: Roster, person: Person, *, held: bool = False) -> Career | None:
    """None for someone without a night to show. Read everything in one `read_snapshot`."""
    number = person.number
    played = [one for one in results(found.nights, roster, held=held) if number in one.ranks]
    if not played:
        return None
    events = [result.night.event for result in played if result.night.event]
    players = players_of(found.series, roster.with_merged([person])).filter(event__in=events)
    start_numbers = dict(players.filter(seats__isnull=False).values_list("event", "number"))
    nights = [
        OwnNight(
            result.night,
            season,
            result.ranks[number],
            len(result.ranks),
            result.points[number],
            result.shares[number],
            counts,
            start_numbers[result.night.event.pk] if result.night.event else None,
        )
        for season, result, counts in _by_season(found, number, played)
    ]
    bidding = bidding_in(Seat.objects.filter(player__in=players))
    return Career(nights, bidding, _opponents(roster, number, played))


def _by_season(
    found: Calendar, number: int, played: Sequence[NightResult]
) -> Iterator[tuple[SeasonNights, NightResult, bool]]:
    """Each night with its season, and whether it counts there."""
    for season, grouped in groupby(played, lambda result: found.season_on(result.night.date)):
        nights, rules = list(grouped), season.season
        scores = [{number: result.scores(rules)[number]} for result in nights]
        (row,) = season_table(scores, best=rules.best)
        yield from ((season, nights[index], counts) for index, _score, counts in row.nights)


def _opponents(roster: Roster, number: int, played: Sequence[NightResult]) -> list[Opponent]:
    nights = head_to_head(number, (result.ranks for result in played))
    games = head_to_head(number, (game for result in played for game in result.games))
    labels = labels_of(person for person in roster.people if person.number in nights)
    opponents = (Opponent(n, labels[n], nights[n], games.get(n)) for n in nights)
    return sorted(opponents, key=lambda one: (-sum(one.nights), names.sort_key(one.label)))
