"""A format, a draw and a length of time, described for the organiser."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from scoring.rules import FEWEST_PLAYERS, Deal, Rules
from scoring.seating import Compromises
from tournaments.draws.pace import playing_time
from tournaments.events.details import usual_size

_COMPROMISES: tuple[Any, ...] = (
    ngettext_lazy(
        "%d pair that should be kept apart shares a table",
        "%d pairs that should be kept apart share a table",
    ),
    ngettext_lazy(
        "%d player is not at their fixed table", "%d players are not at their fixed table"
    ),
    ngettext_lazy("%d table has nobody to keep score", "%d tables have nobody to keep score"),
    ngettext_lazy("%d pair meets again", "%d pairs meet again"),
    ngettext_lazy(
        "%d pair from the same club shares a table", "%d pairs from the same club share a table"
    ),
)


def tables_in_words(sizes: Iterable[int]) -> str:
    """Such as “5 tables of 4, 1 table of 3”."""
    counted = ((size, len(list(same))) for size, same in groupby(sorted(sizes, reverse=True)))
    return ", ".join(
        ngettext("%(count)d table of %(size)d", "%(count)d tables of %(size)d", count)
        % {"count": count, "size": size}
        for size, count in counted
    )


def length_in_words(length: timedelta) -> str:
    """Rounded, since it is a guess: to five minutes, or from an hour on to a quarter."""
    step = 5 if length < timedelta(hours=1) else 15
    hours, minutes = divmod(max(1, round(length / timedelta(minutes=step))) * step, 60)
    if not hours:
        return _("about %(minutes)d min") % {"minutes": minutes}
    if not minutes:
        return ngettext("about %(hours)d hour", "about %(hours)d hours", hours) % {"hours": hours}
    return _("about %(hours)d h %(minutes)d min") % {"hours": hours, "minutes": minutes}


def compromises_in_words(
    found: Compromises, names: Mapping[int, str]
) -> list[tuple[str, Sequence[str]]]:
    """A sentence for each kind that occurs, the gravest first, with those it concerns."""

    def pairs(numbers: Iterable[tuple[int, int]]) -> list[str]:
        sentence = _("%(one)s and %(other)s")
        return [sentence % {"one": names[one], "other": names[other]} for one, other in numbers]

    concerned = (
        pairs(found.together),
        [names[number] for number in found.moved],
        [_("Table %(number)d") % {"number": number} for number in found.hostless],
        pairs(found.repeats),
        pairs(found.clubmates),
    )
    kinds = zip(_COMPROMISES, concerned, strict=True)
    return [(sentence % len(named), named) for sentence, named in kinds if named]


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
