"""The steps of the ceremony: the prize list from its end, and each prize's winner last."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.models import Event
from tournaments.standings.podium import podium
from tournaments.standings.prizes import Award, Place, awards
from tournaments.standings.ranking import standings


@dataclass(frozen=True)
class Step:
    """A prize on the screen, with its last `revealed` places shown.

    Each prize has a run of numbers as long as it could need. So a correction that ties or parts
    two players moves no other prize's steps, and gives no winner away.
    """

    number: int
    award: Award
    revealed: int

    @property
    def shown(self) -> list[Place]:
        """In the order that they were revealed."""
        return self.award.places[::-1][: self.revealed]

    @property
    def newest(self) -> Place:
        return self.shown[-1]


def ceremony(event: Event) -> list[Step]:
    """It passes over prizes that nobody wins. Without any others, it is the podium."""
    confirmed_only = access.public_scores(event) is VisibleScores.CONFIRMED
    scores = VisibleScores.CONFIRMED if confirmed_only else VisibleScores.ALL
    steps: list[Step] = []
    first = 0
    for award in reversed(awards(event, scores)):
        steps += _steps(award, first) if award.winners else ()
        first += award.prize.places + 1
    return steps or _steps(podium(standings(event, scores)), 0)


def step_at(steps: Sequence[Step], number: int) -> Step:
    return next((step for step in reversed(steps) if step.number <= number), steps[0])


def _steps(award: Award, first: int) -> list[Step]:
    return [Step(first + count, award, count) for count in range(len(award.places) + 1)]
