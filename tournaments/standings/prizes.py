"""Who wins the prizes on an event's list, from the final result as it stands."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from operator import attrgetter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from scoring import prizes as arithmetic
from scoring.ranking import Standing
from tournaments.common.formatting import figure, some_names, stage_name
from tournaments.core.access import VisibleScores
from tournaments.core.cache import until_changed, until_structure_changes
from tournaments.models import Event, Player, Prize
from tournaments.standings.clubs import ClubRow, club_rows
from tournaments.standings.measure_names import MEASURE_NAMES
from tournaments.standings.ranking import Standings, measured, standings
from tournaments.standings.rows import ahead_in_words


@dataclass(frozen=True)
class PlayerWinner:
    """`place` is within the prize. The properties are in the reader's language."""

    place: int
    row: Standing
    found: Standings

    @property
    def player(self) -> Player:
        return self.found.players[self.row.player]

    @property
    def label(self) -> str:
        return self.player.label

    @property
    def detail(self) -> str:
        """The club, unless a namesake's label holds it already."""
        return (
            ""
            if self.player.club in self.label.removeprefix(self.player.name)
            else self.player.club
        )

    @property
    def score(self) -> str:
        return figure(measured(self.row.figures, self.found.measure_of(self.row)))

    @property
    def unit(self) -> str:
        return str(MEASURE_NAMES[self.found.measure_of(self.row)])

    @property
    def remark(self) -> str:
        """Where the score was made, since one prize's winners may have played different finals."""
        played = self._played_by(self.row)
        if self.row.rank == self.place:
            return "" if played == self._played_by(self.found.result[0]) else played
        overall = _("rank %(rank)s overall") % {"rank": self.row.rank}
        return " · ".join(filter(None, [played, overall]))

    def ahead_of(self, other: "PlayerWinner") -> str:
        """The standings' words for what parts the two, if their scores look the same."""
        upper, lower, found = self.row, other.row, self.found
        if self.score != other.score or self._played_by(upper) != self._played_by(lower):
            return ""
        # A row's reason speaks of the next row, who may not be among this prize's winners.
        if found.result[found.result.index(upper) + 1].rank != lower.rank:
            return ""
        first = found.stages[upper.stage - 1].measures[0]
        if figure(measured(upper.figures, first)) != figure(measured(lower.figures, first)):
            # The scores show the points in place of this measure.
            upper = upper._replace(ahead_on=first)
        before = found.ranks_before(upper.stage)
        return ahead_in_words(upper, lower, before) if upper.ahead_on else ""

    def _played_by(self, row: Standing) -> str:
        return stage_name(row.stage, len(self.found.stages), self.found.group_of(row))


@dataclass(frozen=True)
class ClubWinner:
    place: int
    row: ClubRow

    player = None
    remark = ""

    @property
    def label(self) -> str:
        return self.row.club

    @property
    def detail(self) -> str:
        return ", ".join(player.name for player, _rank in self.row.counting)

    @property
    def score(self) -> str:
        return str(self.row.score)

    @property
    def unit(self) -> str:
        return pgettext("measure", "rank sum")


Winner = PlayerWinner | ClubWinner


@dataclass(frozen=True)
class Place:
    """`below` has the winners of the prize's next place."""

    rank: int
    winners: Sequence[Winner]
    below: Sequence[Winner] = ()

    @property
    def ahead(self) -> str:
        match self.winners, self.below:
            case [*_others, PlayerWinner() as upper], [PlayerWinner() as lower, *_rest]:
                return upper.ahead_of(lower)
        return ""


@dataclass(frozen=True)
class Award:
    """`winners` has the best first. Those `passed_over` have an earlier prize on the list."""

    prize: Prize
    winners: Sequence[Winner]
    passed_over: Sequence[Player] = ()

    @property
    def places(self) -> list[Place]:
        """A shared place leaves the next one out."""
        shared = [list(own) for _place, own in groupby(self.winners, attrgetter("place"))]
        return [
            Place(own[0].place, own, below or ()) for own, below in zip_longest(shared, shared[1:])
        ]

    @property
    def extra(self) -> int:
        """How many more winners than places a tie has given."""
        return max(0, len(self.winners) - self.prize.places)


@until_structure_changes
def prize_list(event: Event) -> list[Prize]:
    return list(event.prizes.all())


@until_changed
def awards(event: Event, scores: VisibleScores) -> list[Award]:
    """In the order of the prize list. Hidden standings are refused."""
    return awards_of(event, standings(event, scores), prize_list(event))


def awards_of(event: Event, found: Standings, prizes: Sequence[Prize]) -> list[Award]:
    """Makes no query, so the rows need not be stored."""
    for_players = [prize for prize in prizes if prize.among != Prize.Among.CLUBS]
    terms = [arithmetic.Prize(prize.places, _field(found, prize)) for prize in for_players]
    won = iter(arithmetic.award(found.result, terms, one_each=event.one_prize_each))
    clubs = club_rows(found, event.club_size) if len(for_players) < len(prizes) else []
    rows = {row.player: row for row in found.result}

    def award(prize: Prize) -> Award:
        if prize.among == Prize.Among.CLUBS:
            best = [ClubWinner(c.rank, c) for c in clubs if c.rank and c.rank <= prize.places]
            return Award(prize, best)
        winners, passed_over = next(won)
        return Award(
            prize,
            [PlayerWinner(place, rows[number], found) for place, number in winners],
            [found.players[number] for number in passed_over],
        )

    return [award(prize) for prize in prizes]


def _field(found: Standings, prize: Prize) -> Collection[int] | None:
    if prize.among == Prize.Among.CLASS:
        return {number for number, player in found.players.items() if player.is_in(prize.name)}
    if prize.among == Prize.Among.GROUP:
        # Where several stages have groups, the last that was played has the finals.
        rows = next((r for r in reversed(found.by_stage) if any(map(found.group_of, r))), ())
        return {row.player for row in rows if found.group_of(row) == prize.name}
    return None


def terms_in_words(prize: Prize) -> str:
    """Such as “The best 3 in the class Veteran”."""
    facts = {"count": prize.places, "name": prize.name}
    one, several = {
        Prize.Among.EVERYONE: (_("The best player"), _("The best %(count)d players")),
        Prize.Among.CLASS: (
            _("The best in the class %(name)s"),
            _("The best %(count)d in the class %(name)s"),
        ),
        Prize.Among.GROUP: (
            _("The best in group %(name)s"),
            _("The best %(count)d in group %(name)s"),
        ),
        Prize.Among.CLUBS: (_("The best club"), _("The best %(count)d clubs")),
    }[Prize.Among(prize.among)]
    return (one if prize.places == 1 else several) % facts


def passed_over_in_words(award: Award) -> str:
    labels = [player.label for player in award.passed_over]
    sentence = ngettext(
        "%(names)s has another prize, so the next in line moves up.",
        "%(names)s have other prizes, so the next in line moves up.",
        len(labels),
    )
    return sentence % {"names": some_names(labels)}
