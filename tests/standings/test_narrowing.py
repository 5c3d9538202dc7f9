import random

import pytest

from scoring.ranking import RANKINGS, Game, SeatResult, rank_stage, tally
from tournaments.standings.narrowing import narrowed


@pytest.mark.parametrize("order", RANKINGS.values())
def test_with_every_figure_known_it_is_as_if_the_others_had_not_been_listed(order):
    rng, players = random.Random(1), list(range(1, 13))
    for _case in range(200):
        seats = [SeatResult(n, rng.randrange(3), rng.randrange(2)) for n in players]
        figures = tally(Game(tuple(seats[n : n + 4]), True) for n in (0, 4, 8))
        chosen, out = set(rng.sample(players, rng.randrange(13))), rng.sample(players, 1)

        whole = rank_stage(players, figures, order, disqualified=out)

        alone = rank_stage(chosen, figures, order, disqualified=out)
        assert narrowed(whole, order, chosen) == list(alone)
