"""Scores, trumps and moments as text."""

from datetime import datetime
from fractions import Fraction

from django.utils.formats import number_format

from scoring.cards import Trump
from tournaments.sentences import TRUMP_NAMES


def figure(value: int | Fraction) -> str:
    """A score with a real minus sign, and with up to two decimals where it has any."""
    rounded = round(float(value), 2)
    shown = number_format(int(rounded) if rounded.is_integer() else rounded, force_grouping=False)
    return shown.replace("-", "−")


def decimal(value: int | Fraction) -> float:
    """A score as files and the API give it."""
    return round(float(value), 4)


def trump_name(trump: str) -> str:
    return str(TRUMP_NAMES[Trump(trump)])


def milliseconds(moment: datetime | None) -> str:
    """A moment as JavaScript counts it."""
    return str(round(moment.timestamp() * 1000)) if moment else ""
