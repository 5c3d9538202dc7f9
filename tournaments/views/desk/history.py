"""A sheet's history in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.common.exceptions import Conflict
from tournaments.common.formatting import figure, trump_name, with_sign
from tournaments.models import Action, Change, Event, Table
from tournaments.models.history import WHOLE_SHEET
from tournaments.models.values import SheetState
from tournaments.sheets.earlier_values import earlier_sheet, has_earlier_value
from tournaments.sheets.removals import removed_rounds
from tournaments.sheets.state import state_of
from tournaments.sheets.table_sheet import TableSheet, sheets_of

# What changed, its value before, and its value after.
_Difference = tuple[str, str, str]
Worded = tuple[Table, list[tuple[Change, str]]]


@dataclass(frozen=True)
class Offer:
    """What putting a line back would do to the rounds that are saved now."""

    replaced: Sequence[int]
    removed: Sequence[int]
    # The line's rounds that stay, and what must go if it is to be taken back in full.
    kept: Sequence[int]
    removed_in_full: Sequence[int]
    only_in_full: bool


@dataclass(frozen=True)
class Line:
    change: Change
    text: str
    differences: Sequence[_Difference]
    offer: Offer | None

    @property
    def can_put_back(self) -> bool:
        return self.offer is not None


def history_of(game: TableSheet) -> list[Line]:
    """The newest first."""
    changes = list(game.table.changes.order_by("-pk"))
    labels = _labels(game.table.event, changes)
    drawn, now = game.sheet.rules.trump == "drawn", state_of(game)
    return [
        Line(
            change,
            _text(change, labels, len(game.sheet.schedule)),
            [row for row in _differences(change, drawn) if row[1] != row[2]],
            offer_for(change, now),
        )
        for change in changes
    ]


def in_words(event: Event, tables: QuerySet[Table], changes: Sequence[Change]) -> list[Worded]:
    """Each table with its share of `changes`, in a fixed number of queries."""
    labels, own = _labels(event, changes), defaultdict(list)
    for change in changes:
        own[change.table_id].append(change)
    return [
        (
            game.table,
            [(one, _text(one, labels, len(game.sheet.schedule))) for one in own[game.table.pk]],
        )
        for game in sheets_of(tables)
    ]


def _labels(event: Event, changes: Sequence[Change]) -> dict[int, str]:
    named = {change.facts.get("player") for change in changes}
    return {one.number: one.label for one in event.players.filter(number__in=named - {None})}


def offer_for(change: Change, now: SheetState) -> Offer | None:
    """None where the sheet already reads so, or the line no longer fits it."""
    if not has_earlier_value(change):
        return None
    # Every round from a phone has such a line, and only the last one is worth taking back.
    only_bids = change.action == Action.ROUND and change.facts["before"]["tricks"] is None
    if only_bids and change.facts["round"] != len(now["rounds"]):
        return None
    try:
        earlier = earlier_sheet(now, change)
    except Conflict:
        return None
    if earlier.in_full == now:
        return None
    removed = removed_rounds(now, earlier.sparing)
    pairs = enumerate(zip(now["rounds"], earlier.sparing["rounds"], strict=False), 1)
    return Offer(
        [number for number, (old, new) in pairs if old != new and number not in removed],
        removed,
        earlier.kept,
        removed_rounds(now, earlier.in_full) if earlier.in_full != earlier.sparing else [],
        earlier.sparing == now,
    )


def _text(change: Change, labels: dict[int, str], length: int) -> str:
    facts = defaultdict(lambda: "?", change.facts)
    facts["name"] = labels.get(facts["player"], f"#{facts['player']}")
    if change.action == Action.ROUND:
        before, after = change.facts.get("before"), change.facts.get("after") or {}
        if not before and not after.get("tricks"):
            return _("Round %(round)s: bids entered") % facts
        if not before or (before["tricks"] is None and before["bids"] == after["bids"]):
            return _("Round %(round)s entered") % facts
        return _("Round %(round)s corrected") % facts
    if change.action == Action.DECIDED:
        if _signed_counts(change.facts["after"], length):
            return _("Decided: the signed totals count")
        return _("Decided: the rounds count")
    if isinstance(facts["points"], int):
        facts["points"] = with_sign(facts["points"])
    sentences: dict[str, str] = {
        Action.CARD: _("Card typed at the desk"),
        Action.TOTALS: _("Signed totals entered"),
        Action.TOTALS_REMOVED: _("Signed totals removed"),
        Action.RESET: _("Sheet reset"),
        Action.PUT_BACK: _("An earlier value put back"),
        Action.CONFIRMED: _("Sheet confirmed"),
        Action.REOPENED: _("Sheet reopened"),
        Action.KEY_REPLACED: _("Link and code replaced"),
        Action.ON_PAPER: _("Marked as on paper"),
        Action.OFF_PAPER: _("No longer on paper"),
        Action.FIRST_DEALER: _("First dealer changed"),
        Action.CALLED: _("The table called the organiser"),
        Action.CALL_ENDED: _("The call was ended"),
        Action.ADJUSTED: _("Adjustment of %(points)s for %(name)s"),
        Action.ADJUSTMENT_REMOVED: _("Adjustment of %(points)s for %(name)s removed"),
        Action.ENDED: _("Game ended after round %(after_round)s"),
        Action.GAME_RESUMED: _("Game resumed"),
        Action.LEFT: _("%(name)s left after round %(after_round)s"),
        Action.STAYED: _("%(name)s is back in the game"),
    }
    if facts["after_round"] == 0:
        sentences[Action.ENDED] = _("Game ended with no complete round")
        sentences[Action.LEFT] = _("A stand-in plays for %(name)s from the start")
    sentence = sentences.get(change.action)
    return sentence % facts if sentence else change.action.replace("_", " ").capitalize()


def _signed_counts(sheet: SheetState, length: int) -> bool:
    complete = sum(row["tricks"] is not None for row in sheet["rounds"])
    lacks_rounds = complete < (sheet["ended_after"] or length)
    return bool(sheet["signed"]) and (lacks_rounds or sheet.get("signed_stands", False))


def _differences(change: Change, drawn: bool) -> Iterator[_Difference]:
    before: Any = change.facts.get("before")
    after: Any = change.facts.get("after")
    if change.action == Action.ROUND:
        yield "", _round(before, drawn), _round(after, drawn)
    elif change.action == Action.FIRST_DEALER:
        yield "", _seat(before), _seat(after)
    elif change.action in WHOLE_SHEET and before and after:
        for number, pair in enumerate(zip_longest(before["rounds"], after["rounds"]), 1):
            name = _("Round %(round)s") % {"round": number}
            yield name, _round(pair[0], drawn), _round(pair[1], drawn)
        for name, key, words in (
            (_("Signed totals"), "signed", _signed),
            (_("First dealer"), "first_dealer", _seat),
            (_("Ended after round"), "ended_after", _last_round),
            (_("Confirmed"), "confirmed", lambda yes: _("Yes") if yes else _("No")),
        ):
            yield name, words(before[key]), words(after[key])


def _round(facts: Any, drawn: bool) -> str:
    if not facts:
        return _nothing()
    parts = [_("bids %(numbers)s") % {"numbers": _row(facts["bids"])}]
    if facts["tricks"] is not None:
        parts.append(_("tricks %(numbers)s") % {"numbers": _row(facts["tricks"])})
    if drawn:
        parts.append(trump_name(facts["trump"]).lower())
    if facts["ruling"]:
        parts.append(_("ruling: %(reason)s") % {"reason": facts["ruling"]})
    return ", ".join(parts)


def _signed(signed: Any) -> str:
    if not signed:
        return _nothing()
    if all(count is None for count in signed["made"]):
        return _("points %(points)s") % {"points": _row(signed["points"])}
    return _("points %(points)s, bids made %(made)s") % {key: _row(signed[key]) for key in signed}


def _last_round(number: Any) -> str:
    if number is None:
        return _nothing()
    return str(number) if number else _("no complete round")


def _seat(seat: Any) -> str:
    return _("seat %(seat)d") % {"seat": seat} if seat else _nothing()


def _nothing() -> str:
    return pgettext("no value", "empty")


def _row(numbers: Sequence[int | None]) -> str:
    return " ".join(map(figure, numbers))
