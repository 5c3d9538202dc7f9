"""From bytes to an archive whose shape is right and whose size is within the limits."""

from typing import Any, TypedDict

import msgspec
from django.utils.translation import gettext as _

from tournaments.archiving import format
from tournaments.archiving.errors import damaged, undecodable
from tournaments.archiving.format import Archive, HistoryLine
from tournaments.common import limits
from tournaments.common.exceptions import Refused, TooLarge
from tournaments.models import Action
from tournaments.models import values as v
from tournaments.models.history import WHOLE_SHEET

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
# No list of numbers in an archive is nearly this long.
_STRETCH, _NUMBERS_IN_A_STRETCH = 4 * limits.MB, 400_000


class _Heading(msgspec.Struct):
    format: str = ""
    version: int = 0


def parse_archive(content: bytes) -> Archive:
    check_size(len(content))
    text = memoryview(content)[3 if content.startswith(_BYTE_ORDER_MARK) else 0 :]
    if not content[:1000].removeprefix(_BYTE_ORDER_MARK).lstrip().startswith(b"{"):
        raise _not_an_archive()
    heading = decoded(text, _Heading)
    if heading.format != format.NAME or heading.version < 1:
        raise _not_an_archive()
    if heading.version > format.VERSION:
        raise Refused(
            _("This archive is from a newer release of Bondebridge. Upgrade, then load it."),
            code="archive_too_new",
        )
    check_lists(content)
    archive: Archive = decoded(text, Archive)
    limits.check_players(len(archive.players))
    if sum(stage.sitting_count for stage in archive.stages) > limits.SITTINGS:
        raise TooLarge(_("An event has 1 to %(most)d sittings.") % {"most": limits.SITTINGS})
    check_history(archive.history)
    return archive


def check_history(lines: list[HistoryLine]) -> None:
    for index, line in enumerate(lines):
        try:
            _check_facts(line)
        except ValueError as fault:
            raise undecodable(str(fault), f"history[{index}].facts") from fault


def check_size(size: int) -> None:
    if size > limits.ARCHIVE_BYTES:
        most = limits.ARCHIVE_BYTES // limits.MB
        raise TooLarge(_("An archive can be at most %(most)d MB.") % {"most": most})


def decoded(text: memoryview, kind: type[Any]) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.MsgspecError, UnicodeError) as fault:
        raise undecodable(str(fault)) from fault
    except RecursionError:
        raise damaged(_("The JSON is nested too deeply.")) from None


def check_lists(content: bytes) -> None:
    """A list's length is checked only once it is in memory, at many times its size in the file."""
    for start in range(0, len(content), _STRETCH):
        stretch = (start, start + _STRETCH)
        if (
            content.find(b'"', *stretch) < 0
            and content.count(b",", *stretch) > _NUMBERS_IN_A_STRETCH
        ):
            raise undecodable(f"Expected a shorter list (byte {start})")


def _not_an_archive() -> Refused:
    return Refused(_("This is not an event archive from Bondebridge."), code="not_an_archive")


_DEPTH = 5


class _AnyLine(TypedDict, total=False):
    player: v.StartNumber
    players: v.StartNumbers
    fields: list[str]


def _nested(depth: int) -> Any:
    plain: Any = v.Text | int | float | bool | None
    if not depth:
        return plain
    inner = _nested(depth - 1)
    return plain | list[inner] | dict[v.Text, inner]  # type: ignore[valid-type]


_Fact = _nested(_DEPTH)
_SHALLOW = msgspec.json.Decoder(dict[v.Text, _Fact])  # type: ignore[valid-type]
_ANY_LINE = msgspec.json.Decoder(_AnyLine)
# Other lines are only kept, so they need no more than a bounded size.
_READ_BACK: dict[str, msgspec.json.Decoder[Any]] = {
    action: msgspec.json.Decoder(action.facts_type)
    for action in (
        Action.ROUND,
        Action.FIRST_DEALER,
        Action.TIME_UP,
        Action.RESEATED,
        Action.FINISHED,
        Action.ENTERED,
        *WHOLE_SHEET,
    )
}


def _check_facts(line: HistoryLine) -> None:
    """Raises ValueError. Pages read these facts, and put their values back."""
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
