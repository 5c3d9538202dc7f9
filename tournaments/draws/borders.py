"""Filling the groups below A. A tie across one of their borders is settled by lot."""

from collections.abc import Collection, Sequence
from itertools import groupby

from tournaments.common.group_letters import group_letter
from tournaments.common.lots import by_lot
from tournaments.models import Action, Event, Stage
from tournaments.models.values import BorderTie
from tournaments.standings.groups import group_sizes
from tournaments.standings.ranking import standings


def lower_groups(
    event: Event,
    stage: Stage,
    in_a: Collection[int],
    *,
    sitting: int,
    seed: int,
    by_hand: Sequence[int] = (),
) -> tuple[dict[str, list[int]], list[BorderTie]]:
    """B, C and so on, and the ties that were settled. Tables given `by_hand` replace the lot."""
    able = standings(event).able_after(stage.number - 1)
    through = set(in_a)
    ranks = {row.player: row.rank or 0 for row in able if row.player not in through}
    seed = _seed_of_lots(event, sitting, seed)
    chairs = {player: index for index, player in enumerate(by_hand)}
    order = sorted(by_lot(list(ranks), seed), key=lambda n: (ranks[n], chairs.get(n, len(chairs))))
    level = {rank: list(players) for rank, players in groupby(order, ranks.__getitem__)}

    groups, ties, start = {}, [], 0
    for index, size in enumerate(group_sizes(stage, len(able))[1:], 1):
        group, end = group_letter(index), start + size
        groups[group] = sorted(order[start:end])
        if end < len(order) and (rank := ranks[order[end]]) == ranks[order[end - 1]]:
            tied = sorted(set(level[rank]).intersection(order[start:]))
            advance = sorted(set(tied).intersection(groups[group]))
            tie = BorderTie(group=group, tied=tied, advance=advance, how="organiser")
            ties.append(tie if by_hand else tie | {"how": "lot", "seed": seed})
        start = end
    return groups, ties


def _seed_of_lots(event: Event, sitting: int, otherwise: int) -> int:
    """The first stands, so neither drawing again nor taking the draw back gives a second try."""
    lines = event.changes.filter(table=None, action=Action.DREW_BORDERS, facts__sitting=sitting)
    match lines.values_list("facts", flat=True).first():
        case {"ties": [{"seed": int(seed)}, *_others]}:
            return seed
    return otherwise
