"""Who would be taken from a source, who is next in line, and what must be asked first."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import groupby

from tournaments.common import names
from tournaments.importing.doubts import key_for
from tournaments.models import Event, Player
from tournaments.players.spelling import CloseNames
from tournaments.qualifiers.sources import Candidate, Source

RESERVES = 3


@dataclass(frozen=True)
class Terms:
    """What the organiser has chosen. Candidates are known by their keys."""

    count: int
    reserves: int = RESERVES
    category: str = ""
    # What the players are shown to have qualified from, in place of the source's own name.
    name: str = ""
    # Those who are entered for another reason use up none of the places.
    pass_down: bool = False
    # Whether each is passed over, where that differs from what the source proposes.
    passed_over: Mapping[int, bool] = field(default_factory=dict)
    # Of those who are level across the last place.
    chosen: Collection[int] = ()
    # Those who are entered already under a name that is much like theirs.
    same: Collection[int] = ()
    # A yes to ranks that may still change.
    provisional: bool = False


class Outcome(StrEnum):
    NEW = "new"
    ENTERED = "entered"
    TIED = "tied"
    RESERVE = "reserve"
    PASSED_OVER = "passed_over"


@dataclass
class Line:
    candidate: Candidate
    # Their entry in the event.
    player: Player | None = None
    # An entry that may be theirs.
    alike: Player | None = None
    outcome: Outcome = Outcome.PASSED_OVER
    passed_over: bool = False
    has_place: bool = False
    in_tie: bool = False

    @property
    def is_out(self) -> bool:
        return self.player is not None and self.player.out


@dataclass(frozen=True)
class Selection:
    """`lines` go as far down the source as places and reserves reach."""

    source: Source
    terms: Terms
    name: str
    lines: Sequence[Line]
    # How many places the lines that are `in_tie` are level for.
    tied_places: int
    # How many places the source has too few players for.
    unfilled: int
    # Those who were taken from it earlier, and whose rank there is another now.
    reranked: Sequence[Line]
    # Those who were taken from it earlier, and have no place by its result or a new choice.
    displaced: Sequence[Player]
    # It ranks someone who was taken under its name. If not, it may only share a name with that one.
    is_known: bool

    def having(self, outcome: Outcome) -> list[Line]:
        return [line for line in self.lines if line.outcome == outcome]

    @property
    def new(self) -> list[Line]:
        return self.having(Outcome.NEW)

    @property
    def reserves(self) -> list[Line]:
        return self.having(Outcome.RESERVE)

    @property
    def entered(self) -> list[Line]:
        return self.having(Outcome.ENTERED)

    @property
    def to_mark(self) -> list[Line]:
        """Those who do not yet show where they qualified, or show an outdated rank."""
        placed = (line for line in self.entered if line.has_place)
        unmarked = [line for line in placed if line.player and not line.player.qualified_from]
        return [*unmarked, *(self.reranked if self.shows_ranks else ())]

    @property
    def tied(self) -> list[Line]:
        return [line for line in self.lines if line.in_tie]

    @property
    def tie_is_open(self) -> bool:
        return bool(self.having(Outcome.TIED))

    @property
    def shows_ranks(self) -> bool:
        return not (self.source.hidden or self.source.unfinished)

    @cached_property
    def digest(self) -> str:
        lines = [(tuple(line.candidate), line.outcome.value, line.has_place) for line in self.lines]
        return key_for(self.name, self.shows_ranks, lines)


def select(event: Event, source: Source, terms: Terms) -> Selection:
    wanted = names.comparable(terms.category)
    players = list(event.players.filter(anonymised=False))
    origins = {player.qualified_from for player in players}
    taken_as = (name for name in source.former_names if name in origins)
    name = names.tidy(terms.name) or next(taken_as, source.name)
    ranked = _with_entries(source, players)
    everyone = [
        line
        for line in ranked
        if not wanted or wanted in map(names.comparable, names.classes(line.candidate.category))
    ]
    entries = {line.player for line in ranked}
    strangers = CloseNames((one.name, one) for one in players if one not in entries)
    lines: list[Line] = []
    places, reserves, tied_places = terms.count, terms.reserves, 0
    for _rank, group in groupby(everyone, lambda line: line.candidate.rank):
        if places <= 0 and reserves <= 0:
            break
        lines += (level := list(group))
        for line in level:
            line.passed_over = _is_passed_over(line.candidate, terms)
            if not line.player:
                _compare(line, list(strangers.to(line.candidate.name)), terms, name)
        in_line = list(_in_line(level, terms, name))
        if 0 < places < len(in_line):
            tied_places = places
            _settle_tie(in_line, places, terms, name)
        elif places > 0:
            for line in in_line:
                _give_place(line)
        places -= len(in_line)
        for line in in_line:
            if line.player and line.outcome != Outcome.TIED:
                line.outcome = Outcome.ENTERED
            elif line.outcome == Outcome.PASSED_OVER and terms.reserves:
                line.outcome = Outcome.RESERVE
        reserves -= sum(line.outcome == Outcome.RESERVE for line in in_line)
    reranked = [line for line in ranked if _is_from(line, name) and _has_moved(line)]
    unplaced = _beyond_vacancies(everyone)
    fallen = {line.player for line in unplaced if _has_moved(line) or line.in_tie}
    safe = {line.player for line in ranked} - fallen
    displaced = [p for p in players if p.qualified_from == name and not p.out and p not in safe]
    is_known = any(_is_from(line, name) for line in ranked)
    return Selection(
        source, terms, name, lines, tied_places, max(places, 0), reranked, displaced, is_known
    )


def _beyond_vacancies(lines: Sequence[Line]) -> list[Line]:
    """Those without a place, but for the next in line for the places of those who are out."""
    vacant = sum(line.has_place and line.is_out for line in lines)
    unplaced = [line for line in lines if not line.has_place]
    ranks = [
        line.candidate.rank
        for line in unplaced
        if not line.is_out and (line.player or not line.passed_over)
    ]
    last = max(ranks[:vacant], default=0)
    return [line for line in unplaced if line.candidate.rank > last]


def _with_entries(source: Source, players: Sequence[Player]) -> list[Line]:
    """By the series' person, or else by the entry list's rule. An entry is only one candidate's."""

    def main(key: str) -> str:
        return source.merged.get(key, key)

    by_person = {main(one.person_key): one for one in players if one.person_key}
    lines = [Line(one, by_person.pop(main(one.person_key), None)) for one in source.candidates]
    taken, by_identity = {line.player for line in lines}, defaultdict(list)
    for player in reversed(players):
        if player not in taken:
            by_identity[names.identity(player.name, player.club)].append(player)
    for line in lines:
        alike = by_identity.get(names.identity(line.candidate.name, line.candidate.club))
        if alike and not line.player:
            line.player = alike.pop()
    return lines


def _compare(line: Line, alike: Sequence[Player], terms: Terms, name: str) -> None:
    """One who was taken earlier, and has had their spelling or club mended, needs no question."""
    origins = (name, line.candidate.rank), (name, None)
    taken = (one for one in alike if (one.qualified_from, one.qualified_rank) in origins)
    line.player = next(taken, None)
    if alike and not line.player:
        line.alike = alike[0]
        line.player = line.alike if line.candidate.key in terms.same else None


def _is_passed_over(candidate: Candidate, terms: Terms) -> bool:
    return candidate.anonymised or terms.passed_over.get(candidate.key, bool(candidate.doubt))


def _in_line(level: Sequence[Line], terms: Terms, name: str) -> Iterator[Line]:
    """Those who use up a place if they get one."""
    for line in level:
        if line.player and terms.pass_down and (line.player.out or not _is_from(line, name)):
            line.outcome = Outcome.ENTERED
        elif line.player or not line.passed_over:
            yield line


def _is_from(line: Line, name: str) -> bool:
    return line.player is not None and line.player.qualified_from == name


def _has_moved(line: Line) -> bool:
    return line.player is not None and line.player.qualified_rank != line.candidate.rank


def _settle_tie(level: Sequence[Line], places: int, terms: Terms, name: str) -> None:
    """More may be chosen than there are places. With too few, an earlier taking's choice stands."""
    chosen = [one for one in level if one.candidate.key in terms.chosen]
    if len(chosen) < places:
        chosen = [one for one in level if one in chosen or _is_from(one, name)]
    if all(line.player for line in level):
        chosen = list(level)
    for line in level:
        line.in_tie = True
        if len(chosen) < places:
            line.outcome = Outcome.TIED
    for line in chosen if len(chosen) >= places else ():
        _give_place(line)


def _give_place(line: Line) -> None:
    line.has_place, line.outcome = True, Outcome.ENTERED if line.player else Outcome.NEW
