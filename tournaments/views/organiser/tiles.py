"""A sitting's tables as the control page shows them, those that need attention first."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from operator import attrgetter

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.draws.pace import TablePace


class Urgency(IntEnum):
    CALLING = 0
    TROUBLED = 1
    PLAYING = 2
    FINISHED = 3
    CONFIRMED = 4


@dataclass(frozen=True)
class Tile:
    """`warnings` say why the table needs attention. `note` is shown where there are none."""

    pace: TablePace
    urgency: Urgency
    state: str
    warnings: Sequence[str]
    note: str

    @property
    def look(self) -> str:
        return self.urgency.name.lower()

    @property
    def address(self) -> str:
        """From the sitting's desk, which is where a table is marked as on paper."""
        table = self.pace.table
        maybe_on_paper = self.pace.behind and not table.started and not table.calling_since
        return f"#table-{table.number}" if maybe_on_paper else f"{table.number}/"

    @property
    def played(self) -> int:
        return self.pace.rounds if self.pace.table.finished else self.pace.table.complete


def tiles(paces: Sequence[TablePace], protested: Collection[int | None]) -> list[Tile]:
    """`protested` are the numbers of the tables with an open case. Equals keep their order."""
    found = (_tile(pace, pace.table.number in protested) for pace in paces)
    return sorted(found, key=attrgetter("urgency"))


def _tile(pace: TablePace, protested: bool) -> Tile:
    table, warnings = pace.table, list(_warnings(pace, protested))
    if table.calling_since:
        urgency = Urgency.CALLING
    elif warnings:
        urgency = Urgency.TROUBLED
    elif table.finished:
        urgency = Urgency.CONFIRMED if table.confirmed else Urgency.FINISHED
    else:
        urgency = Urgency.PLAYING
    return Tile(pace, urgency, _state(pace), warnings, _note(pace))


def _state(pace: TablePace) -> str:
    table = pace.table
    if table.finished:
        return f"✓ {_('Confirmed')}" if table.confirmed else _("Finished")
    if table.started:
        return _("Round %(round)s of %(rounds)s") % {"round": pace.round, "rounds": pace.rounds}
    return _("On paper") if table.on_paper else _("Not begun")


def _warnings(pace: TablePace, protested: bool) -> Iterator[str]:
    table = pace.table
    if table.calling_since:
        yield _("Calling")
    if protested:
        yield _("Open protest")
    if pace.behind and table.started:
        yield _("%(n)s rounds behind") % {"n": pace.behind}
    elif pace.behind:
        yield _("Playing on paper?")
    if pace.quiet:
        yield _("Silent %(n)s min") % {"n": pace.minutes_silent}
    if table.reprint and not table.finished:
        yield _("Needs a new card")


def _note(pace: TablePace) -> str:
    table = pace.table
    if table.unchecked:
        return _("Unchecked totals")
    if table.finished:
        return "" if table.confirmed else _("Not confirmed yet")
    if pace.ahead:
        return _("%(n)s rounds ahead") % {"n": pace.ahead}
    if pace.finish:
        return _("Done about %(time)s") % {"time": f"{timezone.localtime(pace.finish):%H:%M}"}
    return _("On paper") if table.on_paper and table.started else ""
