"""The geometry of the line charts that public/chart.html draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from django.utils.translation import gettext as _

from tournaments.common.formatting import figure, half_up
from tournaments.sheets.table_sheet import TableSheet
from tournaments.views.templatetags.game import seat_labels

_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 388, 12, 190
_FORM_NIGHTS = 5
_ROUND_STEPS = [digit * 10**power for power in range(8) for digit in (1, 2, 5)]


@dataclass(frozen=True)
class Line:
    label: str
    points: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Chart:
    """Ticks are (position, label). `summary` says in words what the picture shows."""

    title: str
    summary: str
    x_name: str
    x_ticks: Sequence[tuple[int, str]]
    y_ticks: Sequence[tuple[int, str]]
    lines: Sequence[Line]


def race(game: TableSheet) -> Chart | None:
    """Each seat's running total, without adjustments."""
    sheet = game.sheet
    if not sheet.complete:
        return None
    running = [sheet.totals(number) for number in range(sheet.complete + 1)]
    series = [
        (label, [(number, totals[seat]) for number, totals in enumerate(running)])
        for seat, label in enumerate(seat_labels(game))
    ]
    scores = ", ".join(f"{label} {figure(values[-1][1])}" for label, values in series)
    summary = _("After round %(round)d: %(scores)s.") % {"round": sheet.complete, "scores": scores}
    if any(game.adjusted):
        summary += " " + _("Adjustments are not included.")
    values = [total for totals in running for total in totals]
    rounds = game.table.ended_after or len(sheet.schedule)
    across, up = (0, rounds), (min(values), max(*values, 1))
    return _chart(_("The race"), summary, _("Round"), series, across, up)


def ranks(history: Sequence[tuple[int, int]]) -> Chart | None:
    """First place is at the top."""
    if not history:
        return None
    sentence = _("Sitting %(sitting)d: rank %(rank)d.")
    summary = " ".join(sentence % {"sitting": sitting, "rank": rank} for sitting, rank in history)
    across = history[0][0], max(history[-1][0], history[0][0] + 1)
    up = max(2, *(rank for _sitting, rank in history)), 1
    return _chart(_("Rank over the sittings"), summary, _("Sitting"), [("", history)], across, up)


def form(shares: Sequence[Fraction]) -> Chart:
    """Each night's share, and with enough nights the mean of the last few."""
    recent = [shares[max(0, n - _FORM_NIGHTS) : n] for n in range(1, len(shares) + 1)]
    means = [(n, int(half_up(Fraction(sum(own), len(own))))) for n, own in enumerate(recent, 1)]
    each = [(n, int(half_up(share))) for n, share in enumerate(shares, 1)]
    series = [("", each)]
    if len(shares) > 2 * _FORM_NIGHTS:
        mean = _("Mean of the last %(count)d") % {"count": _FORM_NIGHTS}
        series = [(mean, means), (_("Each night"), each)]
    latest = ", ".join(figure(share) for _number, share in each[-_FORM_NIGHTS:])
    summary = _("The latest shares, with the newest last: %(shares)s.") % {"shares": latest}
    return _chart(_("Form"), summary, _("Night"), series, (1, max(2, len(shares))), (0, 100))


def _chart(
    title: str,
    summary: str,
    x_name: str,
    series: Sequence[tuple[str, Sequence[tuple[int, int]]]],
    across: tuple[int, int],
    up: tuple[int, int],
) -> Chart:
    def x(value: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * (value - across[0]) / (across[1] - across[0]))

    def y(value: int) -> int:
        return round(_BOTTOM + (_TOP - _BOTTOM) * (value - up[0]) / (up[1] - up[0]))

    return Chart(
        title,
        summary,
        x_name,
        [(x(value), figure(value)) for value in _ticks(*across, most=10)],
        [(y(value), figure(value)) for value in _ticks(min(up), max(up), most=5)],
        [Line(label, [(x(a), y(b)) for a, b in values]) for label, values in series],
    )


def _ticks(low: int, high: int, *, most: int) -> list[int]:
    step = next((step for step in _ROUND_STEPS if high - low <= step * most), high - low)
    ticks = list(range(ceil(low / step) * step, high + 1, step))
    # Ranks begin at 1, which no round step reaches.
    return [1, *ticks] if low == 1 and step > 2 else ticks
