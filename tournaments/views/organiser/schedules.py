"""What the rules on a form would give, shown beside it while it is filled in."""

from dataclasses import dataclass

from django.http import HttpRequest, QueryDict

from scoring.rules import FEWEST_PLAYERS, Deal, Rules
from tournaments.draws.pace import playing_time
from tournaments.events.details import usual_size
from tournaments.views.organiser.descriptions import length_in_words


@dataclass(frozen=True)
class Schedule:
    players: int
    deals: tuple[Deal, ...]
    length: str
    # Players and rounds at each table size, where the size sets the rounds.
    rounds_by_size: list[tuple[int, int]]
    # Bid, tricks and points.
    examples: list[tuple[int, int, int]]


def schedule_of(rules: Rules) -> Schedule:
    players = usual_size(rules)
    sizes = () if rules.cards else range(FEWEST_PLAYERS, rules.max_players + 1)
    return Schedule(
        players,
        rules.schedule(players),
        length_in_words(playing_time(rules.ladder(players), players)),
        [(size, len(rules.ladder(size))) for size in sizes],
        [(*case, rules.points(*case)) for case in ((0, 0), (3, 3), (3, 4), (3, 1))],
    )


def posted_or_previewed(request: HttpRequest) -> QueryDict | None:
    """The form as posted, or as preview.js sends it to see what it would give."""
    if request.method == "POST":
        return request.POST
    return request.GET if "preview" in request.GET else None
