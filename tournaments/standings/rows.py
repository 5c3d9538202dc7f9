"""The standings as pages and prints show them, in the reader's language."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, dropwhile, groupby, zip_longest

from django.utils.translation import gettext as _

from scoring import ranking
from scoring.ranking import Cut, Figures, Measure, Standing
from tournaments.common.formatting import figure, stage_name
from tournaments.common.group_letters import group_letter
from tournaments.common.names import comparable
from tournaments.core.access import VisibleScores
from tournaments.core.saves_first import give_way
from tournaments.models import Event, Player, Stage
from tournaments.standings.group_wording import border_in_words
from tournaments.standings.groups import NO_GROUP, Prospect
from tournaments.standings.measure_names import HEADINGS, MEASURE_NAMES
from tournaments.standings.narrowing import narrowed
from tournaments.standings.ranking import Standings, measured, standings


@dataclass(frozen=True, slots=True)
class Row:
    """`rank` is among the rows asked for, and `overall` among everyone. Both None: no rank."""

    player: Player
    rank: int | None
    overall: int | None
    # In the final result, whichever stage is asked for.
    final_rank: int | None
    group: str | None
    figures: Figures
    # One for each of the section's columns.
    values: Sequence[str]
    # What puts this player ahead of the next, where they are level on the first measure.
    note: str
    # Whether that is the second column, which even the hall screen shows.
    ahead_in_view: bool
    # Withdrawn, disqualified or absent from a finished event, in words.
    status: str
    # False where it is true of everyone, which the section then says once.
    awaiting_card: bool
    above_cut: bool
    level_at_cut: bool
    # The cut line runs under this row.
    last_above_cut: bool
    # In words, the group of the next stage that begins with this row.
    border: str
    level_at_border: bool
    # In words, that the player did not pass a cut or a border whose line runs further down.
    missed_cut: str

    @property
    def remarks_by_kind(self) -> list[tuple[str, str]]:
        """All that is said in small print beside the name."""
        parts = {
            "border": self.border,
            "overall": self.rank != self.overall
            and _("rank %(rank)s overall") % {"rank": self.overall},
            "ahead-in-view" if self.ahead_in_view else "ahead": self.note,
            "level": _("level at the cut")
            if self.level_at_cut
            else self.level_at_border and _("level at a border"),
            "missed": self.missed_cut,
            "awaiting": self.awaiting_card and _("awaiting their card"),
        }
        return [(kind, text) for kind, text in parts.items() if text]

    @property
    def remarks(self) -> str:
        return " · ".join(text for _kind, text in self.remarks_by_kind)


@dataclass(frozen=True)
class Section:
    """Rows whose figures come from one stage. An event's only stage has no `name`.

    A stage with groups has one for each, and one with no `group` for any who lack a rank.
    """

    stage: Stage
    name: str
    columns: Sequence[Measure]
    rows: Sequence[Row]
    # These two are said once for the whole stage, above its first section and below its last.
    all_await_cards: bool = False
    lacks_made: bool = False
    opens_stage: bool = True
    closes_stage: bool = True
    group: str | None = None

    @property
    def key(self) -> str:
        """No other section has the same."""
        own = f"-{self.group or 'unranked'}" if self.stage.group_entrants else ""
        return f"{self.stage.number}{own}"

    @property
    def headings(self) -> list[str]:
        return [str(HEADINGS[measure]) for measure in self.columns]


def sections(
    event: Event,
    scores: VisibleScores,
    *,
    stage: int | None = None,
    club: str = "",
    category: str = "",
) -> list[Section]:
    """One stage's standings, or without `stage` everyone in the order of the final result."""
    found = standings(event, scores)
    listed = found.result if stage is None else next(iter(found.by_stage[stage - 1 : stage]), ())
    overall = {row.player: row.rank for row in listed}
    if club or category:
        chosen = {
            number
            for number, player in found.players.items()
            if (not club or comparable(club) == comparable(player.club))
            and (not category or player.is_in(category))
        }
        drawn = zip(found.stages, found.by_stage, strict=False)
        among = [narrowed(rows, one.measures, chosen) for one, rows in drawn]
        if stage is None:
            disqualified = {number for number in chosen if found.players[number].disqualified}
            listed = ranking.final_result(among, disqualified=disqualified)
        elif listed:
            listed = among[stage - 1]

    by_stage: dict[int, list[Standing]] = {}
    lowest = len(found.stages)
    for row in listed:
        # One without a rank stands below all who are listed first, even with a seat in the final.
        lowest = min(row.stage, lowest)
        by_stage.setdefault(lowest, []).append(_as_listed_under(lowest, row, found))
    result = []
    for number in sorted(by_stage, reverse=True):
        shown = found.stages[number - 1]
        columns: list[Measure] = list(shown.measures)
        if "points" not in columns:
            columns.append("points")
        # In the final result those who went on stand in a later section.
        cut = cut_to_show(found, number) if stage or number == len(found.by_stage) else None
        rows = list(_rows(found, by_stage[number], columns, overall, cut or Cut(())))
        awaiting = number == len(found.by_stage) and found.all_await_cards
        lacks_made = "made" in columns and not all(row.figures.made_known for row in rows)
        name = stage_name(number, len(found.stages))
        result += _by_group(Section(shown, name, columns, rows, awaiting, lacks_made), found)
    return result


def _as_listed_under(stage: int, row: Standing, found: Standings) -> Standing:
    """One who was disqualified in a later stage gets the figures that the heading speaks of."""
    if row.stage == stage or not found.is_disqualified(row):
        return row
    earlier = next((one for one in found.by_stage[stage - 1] if one.player == row.player), row)
    return earlier._replace(rank=None, ahead_on=None)


def _by_group(whole: Section, found: Standings) -> list[Section]:
    if not whole.stage.group_entrants:
        return [whole]
    parts = []
    for group, rows in groupby(whole.rows, lambda row: row.group if row.rank else None):
        own = list(rows)
        name = stage_name(whole.stage.number, len(found.stages), group) if group else _("No rank")
        first, last = own[0] is whole.rows[0], own[-1] is whole.rows[-1]
        parts.append(
            replace(whole, name=name, rows=own, group=group, opens_stage=first, closes_stage=last)
        )
    return parts


def cut_to_show(found: Standings, stage: int) -> Cut | None:
    """None while the cut says nothing, because every ranked player is level."""
    ranks = {row.rank for row in found.by_stage[stage - 1]} - {None}
    return found.cut_after(stage) if len(ranks) > 1 else None


def _rows(
    found: Standings,
    listed: Sequence[Standing],
    columns: Sequence[Measure],
    overall: dict[int, int | None],
    cut: Cut,
) -> Iterator[Row]:
    safe, tied = set(cut.safe), set(cut.tied)
    last_safe = next((row.player for row in reversed(listed) if row.player in safe), None)
    stage = listed[0].stage
    before = found.ranks_before(stage)
    final_ranks = {row.player: row.rank for row in found.result}
    # Formatting a number is slow, and a long list holds few different ones.
    shown = cache(figure)
    heading = _prospects(found, stage) if cut.safe or cut.tied else {}
    borders = _borders(listed, heading, final=stage + 1 == len(found.stages))
    awaiting = found.awaiting_card if not found.all_await_cards else frozenset()
    if stage < len(found.by_stage):
        # A later stage's card adds nothing to these figures.
        awaiting -= {row.player for row in found.by_stage[-1]}
    missed = _missed_above_border(listed, heading) | _missed_above_line(found, listed, safe)

    for row, below in zip_longest(listed, listed[1:]):
        give_way()
        player = found.players[row.player]
        yield Row(
            player,
            row.rank,
            overall[row.player],
            final_ranks[row.player],
            found.group_of(row),
            row.figures,
            [shown(measured(row.figures, measure)) for measure in columns],
            ahead_in_words(row, below, before) if row.ahead_on and below else "",
            row.ahead_on in columns[1:2],
            _status(player, absent=found.finished and not final_ranks[row.player]),
            row.player in awaiting,
            row.player in safe,
            row.player in tied,
            row.player == last_safe,
            borders.get(row.player, ""),
            len(set(heading.get(row.player, ()))) > 1,
            missed.get(row.player, ""),
        )


def _missed_above_line(
    found: Standings, listed: Sequence[Standing], safe: Set[int]
) -> dict[int, str]:
    """After a lot or a correction, the last who went on may stand below some who did not."""
    stage = listed[0].stage
    if stage >= len(found.by_stage):
        return {}
    words = _("not in group A") if found.stages[stage].group_entrants else _("did not go on")
    above = dropwhile(lambda number: number not in safe, (row.player for row in reversed(listed)))
    return {n: words for n in above if n not in safe and not found.players[n].out}


def _prospects(found: Standings, stage: int) -> Mapping[int, Prospect]:
    """With those whom the draw gave no group, so that the last group ends at a border."""
    if not (heading := found.prospects_after(stage)):
        return heading
    outside = (row.player for row in found.able_after(stage))
    return {**dict.fromkeys(outside, Prospect(NO_GROUP, NO_GROUP)), **heading}


def _listed_among(
    listed: Sequence[Standing], heading: Mapping[int, Prospect]
) -> Iterator[tuple[int, int]]:
    """Each player, with the highest group that they or anyone listed below them gets."""
    rows = [row.player for row in listed if row.player in heading]
    # A lot may have put a player in a higher group than one who is listed above them.
    highest = list(accumulate((heading[player].best for player in reversed(rows)), min))
    return zip(rows, reversed(highest), strict=True)


def _missed_above_border(
    listed: Sequence[Standing], heading: Mapping[int, Prospect]
) -> dict[int, str]:
    """As `_missed_above_line`, for the groups below A."""
    return {
        player: _("not in group %(group)s") % {"group": group_letter(best)}
        for player, best in _listed_among(listed, heading)
        if 0 < best < heading[player].best
    }


def _borders(
    listed: Sequence[Standing], heading: Mapping[int, Prospect], *, final: bool
) -> dict[int, str]:
    """For each group below A, the first row from which nobody gets higher."""
    borders, reached = {}, 0
    for player, best in _listed_among(listed, heading):
        if best > reached:
            borders[player], reached = border_in_words(best, final=final), best
    return borders


def _status(player: Player, *, absent: bool) -> str:
    if player.disqualified:
        return _("Disqualified")
    if player.withdrawn:
        return _("Withdrawn")
    return _("Did not play") if absent else ""


def ahead_in_words(upper: Standing, lower: Standing, before: dict[int, int | None]) -> str:
    """`before` has the ranks in the stage before."""
    if upper.ahead_on == "play_off":
        return _("ahead by play-off or lot")
    if upper.ahead_on == "earlier_stage":
        # Before a stage's first scores this is true of every row.
        if not any(measured(upper.figures, measure) for measure in HEADINGS):
            return ""
        ranks = {"upper": before.get(upper.player) or "–", "lower": before.get(lower.player) or "–"}
        return _("ahead on rank in the stage before, %(upper)s to %(lower)s") % ranks
    measure = str(upper.ahead_on)
    values: list[int | Fraction] = [getattr(row.figures, measure) for row in (upper, lower)]
    return _("ahead on %(measure)s, %(upper)s to %(lower)s") % {
        "measure": MEASURE_NAMES[measure],
        "upper": figure(values[0]),
        "lower": figure(values[1]),
    }
