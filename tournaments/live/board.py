"""What a live page starts from. The stream keeps it up to date; see docs/stream.md."""

import json
from collections.abc import Sequence
from hashlib import blake2s
from typing import Any

from django.db.models import Max, Sum

from scoring.ranking import Figures
from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.core.cache import until_changed
from tournaments.models import Event, Stage
from tournaments.models.values import FirstPlace, has_lapsed
from tournaments.standings.games import shown_adjustments
from tournaments.standings.ranking import Standings, standings
from tournaments.standings.settled_ties import is_first_place_settled

_PROVISIONAL, _AWAITING_CARD, _UNCHECKED, _UNPLAYED, _MADE_UNKNOWN = 1, 2, 4, 8, 16
# Placement and wins travel as whole 420ths, so that pages compare them exactly.
_PARTS = 420

StreamRow = tuple[int, ...]


def compact(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def stream_row(
    player: int, figures: Figures, awaiting_card: bool, unchecked: bool, unplayed: bool
) -> StreamRow:
    placement, wins = (
        value.numerator * _PARTS // value.denominator for value in (figures.placement, figures.wins)
    )
    marks = _PROVISIONAL * figures.provisional + _AWAITING_CARD * awaiting_card
    marks += _UNCHECKED * unchecked + _UNPLAYED * unplayed
    marks += _MADE_UNKNOWN * (not figures.made_known)
    return player, figures.points, placement, wins, figures.made, figures.best_game, marks


@until_changed
def stream_head(event: Event) -> dict[str, int]:
    """A page that differs from the stream in any of these but `revision` must be fetched again.

    Only a hall screen heeds `steerings`.
    """
    alike = event.tables.order_by().values_list(
        "sitting__stage__number", "sitting__number", "finished"
    )
    return stream_head_of(event, list(alike.annotate(Max("revision"))))


def stream_head_of(event: Event, tables: Sequence[tuple[int, int, bool, int]]) -> dict[str, int]:
    """Each table is its stage, its sitting, whether it has finished, and its revision."""
    last_stage = max((stage for stage, *_rest in tables), default=1)
    # Rows cannot tell a page of a change to an earlier stage, or to a finished event's winners.
    closed = last_stage if event.finished_at else last_stage - 1
    corrected = (revision for stage, *_rest, revision in tables if stage <= closed)
    playing = (sitting for _stage, sitting, finished, _revision in tables if not finished)
    shown = shown_adjustments(event, access.public_scores(event))
    return {
        "revision": event.revision,
        "layout": max([event.structure_revision, *corrected]),
        "sitting": min(playing, default=0),
        "steerings": event.steerings,
        # A number that changes with the adjustments that the public can see.
        # PostgreSQL gives the sum as a Decimal, which JSON does not take.
        "adjustments": int(shown.aggregate(mark=Sum("pk", default=0))["mark"]),
    }


@until_changed
def board(event: Event, scores: VisibleScores) -> dict[str, Any]:
    """All that is needed to rank the latest stage."""
    found = standings(event, scores)
    stage = len(found.by_stage)
    rows = found.by_stage[-1]
    playing = {row.player for row in rows}
    earlier = found.by_stage[-2] if stage > 1 else ()
    following = found.stages[stage] if found.cut_after(stage) else None
    return {
        "revision": event.revision,
        "stage": stage,
        "parts": _PARTS,
        "measures": found.stages[stage - 1].measures,
        "rows": [
            stream_row(
                row.player,
                row.figures,
                row.player in found.awaiting_card,
                row.player in found.unchecked,
                row.rank is None,
            )
            for row in rows
            if row.rank or not found.is_disqualified(row)
        ],
        "earlier": {row.player: row.rank for row in earlier if row.player in playing},
        "out": [number for number in playing if found.players[number].out],
        "passed_over": sorted(
            number for number in playing if found.players[number].misses(stage + 1)
        ),
        "groups": found.stages[stage - 1].group_entrants,
        "stages": len(found.stages),
        "places": following and following.cut,
        "next_groups": _groups_of(following) if following and following.groups else None,
        "first_place": _first_place(event, scores, found),
    }


def _first_place(event: Event, scores: VisibleScores, found: Standings) -> FirstPlace | None:
    """A page applies it whenever the same players are level, so one that has lapsed is left out."""
    if not (first := event.first_place) or is_first_place_settled(found):
        return first
    # Who was level in first place may rest on sheets that the visitor cannot see.
    if scores is not VisibleScores.ALL:
        return None
    return None if has_lapsed(first, event.tables.count()) else first


def _groups_of(stage: Stage) -> dict[str, Any]:
    tables = [stage.preferred_size, stage.game_rules.max_players]
    return {"sizes": stage.groups, "tables": tables if stage.group_per_table else None}


@until_changed
def board_mark(event: Event, scores: VisibleScores) -> str:
    """The same for two boards if the stream's rows can turn the one into the other."""
    found, data = standings(event, scores), board(event, scores)
    players = sorted(row[0] for row in data["rows"])
    fixed = data | {"revision": 0, "rows": players, "out": sorted(data["out"])}
    # In a later stage, the number of those with a rank decides the ranks of all who went out.
    below = [row.rank for row in found.result if row.stage < data["stage"]]
    # With groups, those without a rank have a table of their own.
    unranked = [row.player for row in found.by_stage[-1] if not row.rank and data["groups"]]
    return mark_of(scores, fixed, found.by_stage[:-1], below, unranked)


def mark_of(*values: object) -> str:
    return blake2s(repr(values).encode(), digest_size=8).hexdigest()
