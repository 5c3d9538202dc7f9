"""What a sheet would say if a line of its history were taken back."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, cast

from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.models import Action, Change
from tournaments.models.history import WHOLE_SHEET
from tournaments.models.values import RoundState, SheetState
from tournaments.sheets.removals import removed_rounds


@dataclass(frozen=True)
class Earlier:
    """A sheet has no gaps, so a round can go only together with all that follow it.

    `sparing` touches only rounds that the line names, and leaves `kept` as they are for the sake
    of later ones. `in_full` takes the whole line back, at the cost of those later rounds.
    """

    sparing: SheetState
    in_full: SheetState
    kept: list[int]


def has_earlier_value(change: Change) -> bool:
    return change.action in (*WHOLE_SHEET, Action.ROUND) and bool(change.facts.get("before"))


def earlier_sheet(now: SheetState, change: Change) -> Earlier:
    named, values = _replaced_rounds(change), _replaced_values(change)
    rounds = list(now["rounds"])
    for number, old in named.items():
        if old and number > len(rounds) + 1:
            raise Conflict(
                _("Round %(round)d cannot be put back until the rounds before it are there.")
                % {"round": number},
                code="round_out_of_order",
            )
        if old:
            rounds[number - 1 : number] = [old]

    # No round can follow one that is missing or has no tricks, or the game's end.
    unplayed = {number: old for number, old in named.items() if not (old and old["tricks"])}
    ends = [number if old else number - 1 for number, old in unplayed.items()]
    if values.get("ended_after") is not None:
        ends.append(len(change.facts["before"]["rounds"]))
    in_full = _with(now, rounds[: min(ends, default=None)], values)
    if set(removed_rounds(now, in_full)) <= set(named):
        return Earlier(in_full, in_full, [])

    kept = [number for number in unplayed if number <= len(now["rounds"])]
    for number in kept:
        rounds[number - 1] = now["rounds"][number - 1]
    # The end and the confirmation belonged to a sheet without the later rounds.
    values = {
        key: value for key, value in values.items() if key not in ("ended_after", "confirmed")
    }
    return Earlier(_with(now, rounds, values), in_full, kept)


def _replaced_rounds(change: Change) -> dict[int, RoundState | None]:
    """The rounds that the line changed, as they were before it."""
    before, after = change.facts["before"], change.facts["after"]
    if change.action == Action.ROUND:
        return {change.facts["round"]: before}
    pairs = enumerate(zip_longest(before["rounds"], after["rounds"]), 1)
    return {number: old for number, (old, new) in pairs if old != new}


def _replaced_values(change: Change) -> dict[str, Any]:
    if change.action == Action.ROUND:
        return {}
    before, after = change.facts["before"], change.facts["after"]
    changed = {key for key in before | after if before.get(key) != after.get(key)} - {"rounds"}
    return {key: before.get(key) for key in changed} | {"players": before["players"]}


def _with(now: SheetState, rounds: list[RoundState], values: dict[str, Any]) -> SheetState:
    sheet: dict[str, Any] = {**now, **values, "rounds": rounds}
    if not sheet.get("signed_stands"):
        sheet.pop("signed_stands", None)
    if (sheet["ended_after"] or 0) > sum(row["tricks"] is not None for row in rounds):
        sheet["ended_after"] = None
    return cast(SheetState, sheet)
