"""Short games, and the figures that they should give, worked out without `scoring`."""

import random
from collections import Counter, defaultdict
from fractions import Fraction

from benchmarks.crashes.hall import invent_round

LADDER = (1, 2, 3)
MEASURES = ("placement", "points", "wins", "made")


class Reckoning:
    """A stage's games, and what each player should have from them."""

    def __init__(self):
        self.rng, self.figures = random.Random(2010), defaultdict(Counter)

    def game(self, table, winner, *, fined=None, leaver=None):
        """Rounds where the winner makes every zero bid for 30, and nobody else passes 25."""
        players = table["players"]
        while True:
            rounds = [invent_round(self.rng, len(players) - 1, cards) for cards in LADDER]
            seat = players.index(winner)
            rounds = [[[*row[:seat], 0, *row[seat:]] for row in entry] for entry in rounds]
            scores = {
                player: [10 + tricks[i] if bids[i] == tricks[i] else 0 for bids, tricks in rounds]
                for i, player in enumerate(players)
            }
            if sum(map(all, scores.values())) == 1:
                break
        totals = {player: sum(scores[player]) - 10 * (player == fined) for player in players}
        best = [player for player in players if totals[player] == max(totals.values())]
        for player, total in totals.items():
            own = self.figures[player]
            if player == leaver:
                own.update(points=scores[player][0], made=int(scores[player][0] > 0))
                continue
            halves = [(total > totals[p]) + (total >= totals[p]) for p in players if p != player]
            own.update(points=total, made=sum(map(bool, scores[player])))
            own.update(wins=Fraction(player in best, len(best)))
            own.update(placement=Fraction(6 * sum(halves), len(halves)))
        return rounds

    def of(self, player):
        return tuple(self.figures[player][measure] for measure in MEASURES)
