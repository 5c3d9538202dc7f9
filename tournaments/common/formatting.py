"""Scores, trumps and moments as text."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from fractions import Fraction

from django.utils.formats import date_format, number_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from scoring.cards import Trump
from tournaments.common.error_messages import TRUMP_NAMES

_MOST_NAMES = 30


def figure(value: int | Fraction | None) -> str:
    """A score with a real minus sign and up to two decimals, or a dash where it is not known."""
    if value is None:
        return "–"
    rounded = round(float(value), 2)
    shown = str(int(rounded)) if rounded.is_integer() else number_format(rounded)
    return shown.replace("-", "−")


def with_sign(points: int) -> str:
    """Points that are given or taken, which a bare number would leave in doubt."""
    return f"{points:+d}".replace("-", "−")


def half_up(value: int | Fraction, decimals: int = 0) -> Fraction:
    """As people and spreadsheets round. Python's own takes a half to the even digit."""
    unit = Fraction(1, 10**decimals)
    return (Fraction(value) / unit + Fraction(1, 2)) // 1 * unit


def decimal(value: int | Fraction) -> float:
    """A score as files and the API give it."""
    return round(float(value), 4)


def trump_name(trump: str) -> str:
    return str(TRUMP_NAMES[Trump(trump)])


def milliseconds(moment: datetime | None) -> str:
    """A moment as JavaScript counts it."""
    return str(round(moment.timestamp() * 1000)) if moment else ""


def stage_name(number: int, stages: int, group: str | None = None) -> str:
    """Or that of one of its groups. Empty for an event's only stage, which needs no name."""
    if group and number == stages:
        return _("%(group)s final") % {"group": group}
    if group:
        return _("%(stage)s, group %(group)s") % {
            "stage": stage_name(number, stages),
            "group": group,
        }
    if stages == 1:
        return ""
    if number == 1:
        return _("Qualifying")
    if number == stages:
        return _("Final")
    if number == stages - 1:
        return _("Semi-final")
    return _("Stage %(number)d") % {"number": number}


def sitting_title(number: int, stage: int, stages: int, group: str = "") -> str:
    title = _("Sitting %(number)d") % {"number": number}
    return " · ".join(filter(None, [title, stage_name(stage, stages, group)]))


def day_name(day: date) -> str:
    """Such as “Saturday 5 June”."""
    # Translators: a date in Django's format letters.
    return date_format(day, _("l j F"))


def days_in_words(first: date, last: date | None) -> str:
    """Such as “5–6 June 2027”."""
    if last is None:
        return date_format(first)
    if (first.year, first.month) != (last.year, last.month):
        return f"{date_format(first)} – {date_format(last)}"
    days = {"first": first.day, "last": last.day, "month": date_format(last, "F Y")}
    return _("%(first)d–%(last)d %(month)s") % days


def joined_by_and(items: Iterable[object]) -> str:
    """Such as “2, 3 and 5”."""
    return str(get_text_list([str(item) for item in items], _("and")))


def some_names(labels: Sequence[str]) -> str:
    """As many as a message has room for."""
    if len(labels) <= _MOST_NAMES:
        return joined_by_and(labels)
    shown = ", ".join(labels[:_MOST_NAMES])
    return _("%(names)s and %(count)d more") % {"names": shown, "count": len(labels) - _MOST_NAMES}
