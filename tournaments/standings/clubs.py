"""The club table, from the final result as it stands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scoring.clubs import ClubStanding, rank_clubs
from tournaments.common import names
from tournaments.core.access import VisibleScores
from tournaments.core.cache import until_changed, until_structure_changes
from tournaments.models import Event, Player, Prize
from tournaments.standings.ranking import Standings, standings


@dataclass(frozen=True)
class ClubRow:
    """A club with too few ranked players has neither `rank` nor `score`."""

    rank: int | None
    club: str
    score: int | None
    # Those who count with their final ranks, the best first.
    counting: Sequence[tuple[Player, int]]
    # A game of someone who counts is still being played.
    provisional: bool


@until_changed
def club_table(event: Event, scores: VisibleScores) -> list[ClubRow]:
    """Hidden standings are refused."""
    return club_rows(standings(event, scores), event.club_size)


def club_rows(found: Standings, size: int) -> list[ClubRow]:
    result = {row.player: row for row in found.result}
    return [
        ClubRow(
            rank,
            club,
            score,
            [(found.players[n], result[n].rank or 0) for n in players],
            any(result[n].figures.provisional for n in players),
        )
        for club, rank, score, players in ranked_clubs(found, size)
    ]


def ranked_clubs(found: Standings, size: int) -> Sequence[ClubStanding]:
    """Makes no query. Clubs that are level are in the order of their names."""
    clubs = {row.player: found.players[row.player].club for row in found.result}
    spelt = spellings(clubs.values())
    order = {club: names.sort_key(club) for club in set(spelt.values())}
    members = [(number, spelt[club]) for number, club in clubs.items() if club]
    members.sort(key=lambda member: (order[member[1]], member[1]))
    return rank_clubs(found.result, dict(members), size)


def spellings(clubs: Iterable[str]) -> dict[str, str]:
    """Each club as most of its players have it. Case and look-alikes make no other club."""
    written = Counter(filter(None, clubs))
    usual: dict[str, str] = {}
    for club in sorted(written, key=lambda club: (-written[club], club)):
        usual.setdefault(names.comparable(club), club)
    return {club: usual[names.comparable(club)] for club in written}


@until_structure_changes
def has_club_table(event: Event) -> bool:
    """Whether two clubs have players enough, so that there is a contest to show."""
    return sum(size >= event.club_size for size in club_sizes(event).values()) > 1


def plays_for_club(player: Player) -> bool:
    """Whether the club table or a club prize may change if the player loses their club."""
    if not player.club or not player.seats.exists():
        return False
    event = player.event
    teams = {
        names.comparable(club)
        for club, size in club_sizes(event).items()
        if size >= event.club_size
    }
    is_contest = len(teams) > 1 or event.prizes.filter(among=Prize.Among.CLUBS).exists()
    return is_contest and names.comparable(player.club) in teams


def club_sizes(event: Event) -> dict[str, int]:
    """How many players each club has on the entry list, in the order of the clubs' names."""
    clubs = list(event.players.exclude(club="").values_list("club", flat=True))
    sizes = Counter(map(spellings(clubs).__getitem__, clubs))
    return {club: sizes[club] for club in sorted(sizes, key=names.sort_key)}
