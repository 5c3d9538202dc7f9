"""Groups: how many go into each, and the ranks that run on through them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from scoring import ranking, seating
from scoring.ranking import Figures, Standing
from scoring.rules import FEWEST_PLAYERS
from tournaments.common import limits
from tournaments.common.group_letters import group_index
from tournaments.models import Player, Stage

# A smaller last group joins the one above it.
_SMALLEST_LAST = 3
# Below every group.
NO_GROUP = limits.GROUPS + 1


class Prospect(NamedTuple):
    """The groups that a rank can give, with 0 for A. They differ for a tie across a border."""

    best: int
    worst: int


def group_sizes(stage: Stage, able: int) -> list[int]:
    """Of A, B, C and so on, when so many can play. `js/public/groups.js` does the same."""
    sizes = [min(able, stage.cut or able)]
    for wanted in stage.groups:
        if not (left := able - sum(sizes)):
            break
        if wanted is None and stage.group_per_table and (tables := _tables(stage, left)):
            return sizes + tables
        sizes.append(min(left, wanted or left))
    if len(sizes) > 2 and sizes[-1] < _SMALLEST_LAST:
        sizes[-2:] = [sum(sizes[-2:])]
    return sizes[:1] + [size for size in sizes[1:] if size >= FEWEST_PLAYERS]


def _tables(stage: Stage, players: int) -> list[int]:
    """The odd ones last. Empty where so many do not fill tables of their own."""
    preferred, most = stage.preferred_size, stage.game_rules.max_players
    if players < _SMALLEST_LAST or not seating.possible_counts(players, preferred, most):
        return []
    return sorted(seating.table_sizes(players, preferred, most), key=lambda n: abs(n - preferred))


def prospects(stage: Stage, able: Sequence[Standing]) -> dict[int, Prospect]:
    """Where the `able` of the stage before are heading as things stand, or where they went."""
    if stage.group_entrants:
        went = {player: group_index(group) for player, group in stage.group_of.items()}
        return {player: Prospect(index, index) for player, index in went.items()}
    sizes = group_sizes(stage, len(able))
    groups = chain(*(repeat(index, size) for index, size in enumerate(sizes)), repeat(NO_GROUP))
    best: dict[int | None, int] = {}
    worst = {}
    for row, group in zip(able, groups, strict=False):
        best.setdefault(row.rank, group)
        worst[row.rank] = group
    return {row.player: Prospect(best[row.rank], worst[row.rank]) for row in able}


def left_alone(stage: Stage, players: Mapping[int, Player]) -> set[int]:
    """Those whose whole group has left them, so that they have nobody to play."""
    playing = (
        [n for n in group if n in players and not players[n].misses(stage.number)]
        for group in stage.group_entrants
    )
    return {group[0] for group in playing if len(group) == 1}


def rank_in_groups(
    stage: Stage,
    players: Collection[int],
    figures: Mapping[int, Figures],
    *,
    earlier: Sequence[Standing],
    disqualified: Collection[int],
    unplayed: Collection[int],
) -> tuple[Standing, ...]:
    """As `rank_stage`, but each group is ranked by itself, below the one before."""

    def rank(some: Collection[int], before: Sequence[Standing]) -> tuple[Standing, ...]:
        return ranking.rank_stage(
            some,
            figures,
            stage.measures,
            stage=stage.number,
            earlier=before,
            disqualified=disqualified,
            unplayed=unplayed,
        )

    if not stage.group_entrants:
        return rank(players, earlier)
    groups, unranked = defaultdict(list), []
    for player in players:
        if player in disqualified or player in unplayed:
            unranked.append(player)
        else:
            groups[stage.group_of[player]].append(player)
    # Each group gets only its own part of the stage before, as there may be hundreds of them.
    before = {row.player: row for row in earlier if row.rank}
    last = Standing(0, len(earlier) + 1, Figures(), stage.number - 1)
    rows: list[Standing] = []
    for group in sorted(groups, key=group_index):
        own = [before.get(player) or last._replace(player=player) for player in groups[group]]
        above = len(rows)
        rows += [
            Standing(row.player, above + (row.rank or 0), row.figures, row.stage, row.ahead_on)
            for row in rank(groups[group], own)
        ]
    return (*rows, *rank(unranked, ()))
