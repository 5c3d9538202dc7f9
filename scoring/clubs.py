"""The club table: a club scores the final ranks of its best players."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scoring._ranks import shared_ranks
from scoring.ranking import Standing


class ClubStanding(NamedTuple):
    """`players` are those who count, the best first. With too few, there is no rank or score."""

    club: str
    rank: int | None
    score: int | None
    players: tuple[int, ...]


def rank_clubs(
    result: Iterable[Standing], clubs: Mapping[int, str], size: int = 3
) -> tuple[ClubStanding, ...]:
    """The lowest sum of `size` ranks wins. Equal sums go by the best player, then the next.

    `clubs` has each member's club. Clubs that share a rank, or have none, keep its order.
    """
    listed = {row.player: row.rank for row in result if row.player in clubs}
    counting: dict[str, dict[int, int]] = {clubs[p]: {} for p in clubs if p in listed}
    for rank, player in sorted((rank, player) for player, rank in listed.items() if rank):
        if len(ranks := counting[clubs[player]]) < size:
            ranks[player] = rank
    keys = {
        club: (sum(ranks.values()), *ranks.values())
        for club, ranks in counting.items()
        if len(ranks) == size
    }
    in_order = sorted(keys, key=keys.__getitem__)
    return (
        *(
            ClubStanding(club, rank, keys[club][0], tuple(counting[club]))
            for rank, club in shared_ranks(in_order, keys.__getitem__)
        ),
        *(ClubStanding(c, None, None, tuple(counting[c])) for c in counting if c not in keys),
    )
