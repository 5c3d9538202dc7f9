"""Checks the history's facts, since pages read them and put their values back."""

from typing import Any, TypedDict

import msgspec

from tournaments.archiving.format import HistoryLine
from tournaments.common import limits
from tournaments.models import Action
from tournaments.models import values as v
from tournaments.models.history import WHOLE_SHEET

_DEPTH = 5


class _AnyLine(TypedDict, total=False):
    player: v.StartNumber


def _nested(depth: int) -> Any:
    plain: Any = v.Text | int | float | bool | None
    if not depth:
        return plain
    inner = _nested(depth - 1)
    return plain | list[inner] | dict[v.Text, inner]  # type: ignore[valid-type]


_Value = _nested(_DEPTH)
_SHALLOW = msgspec.json.Decoder(dict[v.Text, _Value])  # type: ignore[valid-type]
_ANY_LINE = msgspec.json.Decoder(_AnyLine)
# Other lines are only kept, so they need no more than a bounded size.
_READ_BACK: dict[str, msgspec.json.Decoder[Any]] = {
    action: msgspec.json.Decoder(action.facts_type)
    for action in (Action.ROUND, Action.FIRST_DEALER, Action.TIME_UP, Action.RESEATED, *WHOLE_SHEET)
}


def check_facts(line: HistoryLine) -> None:
    """Raises ValueError."""
    if len(line.facts) > limits.BODY_BYTES:
        raise ValueError(f"Expected at most {limits.BODY_BYTES} bytes")
    try:
        _SHALLOW.decode(line.facts)
        _ANY_LINE.decode(line.facts)
        facts = _READ_BACK.get(line.action, _ANY_LINE).decode(line.facts)
    except msgspec.MsgspecError as fault:
        raise ValueError(str(fault)) from fault
    for sheet in facts.values() if line.action in WHOLE_SHEET else ():
        if any(len(row) != len(sheet["players"]) for row in (sheet["signed"] or {}).values()):
            raise ValueError("Expected signed totals for every seat")
