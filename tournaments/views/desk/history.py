"""A sheet's history in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.common.formatting import figure, trump_name
from tournaments.models import Action, Change
from tournaments.models.history import WHOLE_SHEET
from tournaments.sheets.corrections import can_put_back
from tournaments.sheets.state import state_of
from tournaments.sheets.table_sheet import TableSheet

# What changed, its value before, and its value after.
_Difference = tuple[str, str, str]


@dataclass(frozen=True)
class Line:
    change: Change
    text: str
    differences: Sequence[_Difference]
    can_put_back: bool


def history_of(game: TableSheet) -> list[Line]:
    """The newest first."""
    changes = list(game.table.changes.order_by("-pk"))
    named = {change.facts.get("player") for change in changes}
    players = game.table.event.players.filter(number__in=named - {None})
    labels = {player.number: player.label for player in players}
    drawn, rounds = game.sheet.rules.trump == "drawn", state_of(game)["rounds"]
    return [
        Line(
            change,
            _text(change, labels),
            [row for row in _differences(change, drawn) if row[1] != row[2]],
            can_put_back(change) and _would_help(change, rounds),
        )
        for change in changes
    ]


def _would_help(change: Change, rounds: Sequence[Any]) -> bool:
    """Not where the round already reads so, or would be left without tricks mid-game."""
    if change.action != Action.ROUND:
        return True
    number, before = change.facts["round"], change.facts["before"]
    if number > len(rounds):
        return number == len(rounds) + 1 and before["tricks"] is not None
    return before != rounds[number - 1] and (before["tricks"] is not None or number == len(rounds))


def _text(change: Change, labels: dict[int, str]) -> str:
    facts = defaultdict(lambda: "?", change.facts)
    facts["name"] = labels.get(facts["player"], f"#{facts['player']}")
    if change.action == Action.ROUND:
        before, after = change.facts.get("before"), change.facts.get("after") or {}
        if not before and not after.get("tricks"):
            return _("Round %(round)s: bids entered") % facts
        if not before or (before["tricks"] is None and before["bids"] == after["bids"]):
            return _("Round %(round)s entered") % facts
        return _("Round %(round)s corrected") % facts
    if isinstance(facts["points"], int):
        facts["points"] = f"{facts['points']:+d}".replace("-", "−")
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
    sentence = sentences.get(change.action)
    return sentence % facts if sentence else change.action.replace("_", " ").capitalize()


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
            (_("Ended after round"), "ended_after", lambda n: _nothing() if n is None else str(n)),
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
    return _("points %(points)s, bids made %(made)s") % {key: _row(signed[key]) for key in signed}


def _seat(seat: Any) -> str:
    return _("seat %(seat)d") % {"seat": seat} if seat else _nothing()


def _nothing() -> str:
    return pgettext("no value", "empty")


def _row(numbers: Sequence[int]) -> str:
    return " ".join(map(figure, numbers))
