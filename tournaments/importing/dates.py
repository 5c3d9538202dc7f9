"""Dates as spreadsheets and people write them. One that could be read in two ways is day first."""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from tournaments.common.names import comparable

_MONTHS = (
    *("januar january", "februar february", "mars march", "april", "mai may", "juni june"),
    *("juli july", "august", "september", "oktober october", "november", "desember december"),
)
_WEEKDAYS = (
    *("mandag", "tirsdag", "onsdag", "torsdag", "fredag", "lørdag", "søndag"),
    *("måndag", "tysdag", "laurdag", "sundag"),
    *("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),
)
_MAX_LENGTH = 60
_YEARS = range(1900, 3000)
# Two digits from here on are of the last century, as in POSIX.
_LAST_CENTURY = 69
# A spreadsheet counts days from here. The range is 1982 to 2064.
_DAY_ZERO, _SERIALS = date(1899, 12, 30), range(30_000, 60_000)

_TIME = re.compile(
    r"(?:,? (?:kl\.? ?)?|t)\d\d?[:.]\d\d(?:[:.]\d\d(?:[.,]\d+)?)? ?(?:[ap]m|z|utc|[+-]\d\d:?\d\d)?$"
)
_LABEL = re.compile(r"(?:(?:spille)?kveld|runde|night|round) \d+[:,]? \(?|([^\W\d]{2,})[.,]* ")
_YEAR_FIRST = re.compile(r"(?P<y>\d{4})([-/.]?)(?P<m>\d\d?)\2(?P<d>\d\d?)")
_YEAR = r"(?:[-/., ]+'?(?P<y>\d{4}|\d\d))?\.?"
_DAY_FIRST = re.compile(rf"(?P<d>\d\d?)[-/.] ?(?P<m>\d\d?){_YEAR}")
_ORDINAL = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_DAY_AND_WORD = re.compile(rf"{_ORDINAL}[-/. ]*(?P<m>[a-z]{{3,}}){_YEAR}")
_WORD_AND_DAY = re.compile(rf"(?P<m>[a-z]{{3,}})\.? {_ORDINAL}{_YEAR}")


class WrittenDate(NamedTuple):
    """The parts of what looks like a date. The calendar need not have it."""

    year: int | None
    month: int
    day: int
    # Day and month are both numbers, and the first is taken for the day.
    by_position: bool = False

    def in_calendar(self) -> date | None:
        if self.year is None or self.year not in _YEARS:
            return None
        try:
            return date(self.year, self.month, self.day)
        except ValueError:
            return None

    def swapped(self) -> date | None:
        """What it would be with the month first, where that is another day."""
        if not self.by_position or self.day == self.month:
            return None
        return self._replace(month=self.day, day=self.month).in_calendar()


@lru_cache(maxsize=4096)
def written_date(text: str) -> WrittenDate | None:
    if len(text) > _MAX_LENGTH:
        return None
    text = _without_label(comparable(text).lstrip("'"))
    if serial := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text):
        day = _DAY_ZERO + timedelta(int(serial[1]))
        return WrittenDate(day.year, day.month, day.day) if int(serial[1]) in _SERIALS else None
    return _parts(text) or _parts(_TIME.sub("", text))


def _without_label(text: str) -> str:
    """A weekday, or the night's number."""
    label = _LABEL.match(text)
    if label and (not label[1] or any(day.startswith(label[1]) for day in _WEEKDAYS)):
        return text[label.end() :].removesuffix(")")
    return text


def _parts(text: str) -> WrittenDate | None:
    if (found := _YEAR_FIRST.fullmatch(text)) and (found[2] or len(text) == len("yyyymmdd")):
        return WrittenDate(int(found["y"]), int(found["m"]), int(found["d"]))
    if found := _DAY_FIRST.fullmatch(text):
        return WrittenDate(_year(found["y"]), int(found["m"]), int(found["d"]), by_position=True)
    if found := _DAY_AND_WORD.fullmatch(text) or _WORD_AND_DAY.fullmatch(text):
        for month, spellings in enumerate(_MONTHS, 1):
            if any(word.startswith(found["m"]) for word in spellings.split()):
                return WrittenDate(_year(found["y"]), month, int(found["d"]))
    return None


def _year(digits: str | None) -> int | None:
    if digits is None:
        return None
    year = int(digits)
    return year if len(digits) > 2 else year + (1900 if year >= _LAST_CENTURY else 2000)
