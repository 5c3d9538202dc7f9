"""Who is coming, going by a status column."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tournaments.importing.headings import means_absence, normalize

_YES = (
    r"ja|yes|kommer|kjem|moter|stiller|deltar|deltek|deltaker|pameldt?|tilmeldt|anmald|meldt pa"
    r"|bekreftet|godkjent|godtatt|akseptert|registrert|aktiv|mott|til ?stede|sjekket inn|blir med"
    r"|fullfort|going|coming|attending|attend|attended|accepted|approved|confirmed|registered"
    r"|active|present|checked in|completed?|ok|be there"
)
# Not having paid yet is no reason to stay away.
_PAYMENT = r"(?:ikke |ikkje |u)?betalt|(?:not |un)?paid|venter pa betaling"
_FILLER = r"jeg|eg|vi|er|har|pa|og|takk|gjerne|dessverre|i|im|ill|am|will|and|please|thanks|sorry"
_AWAY = (
    r"a[vf]meld(?:te?|e)?|avanmald[ae]?|meld(?:t|te) (?:seg )?av|a[vf]bud|aterbud|forfall"
    r"|(?:trukket|trakk|trekker|trekt|trukke)(?: seg)?|avslatt|avbestilt|kansellert|refundert"
    r"|diskvalifisert|v[ea]ntelist[ea]n?|reserv(?:e|er|ar|es)?|syk|sjuk|syg|declined"
    r"|cancell?(?:ed|ations?)|withdraw(?:n|als?)|withdrew|refunded|disqualified|absent|sick"
    r"|wait(?:ing)? ?list(?:ed)?"
    r"|(?:kommer|kjem|deltar|deltek|stiller|moter|kan) (?:ikke|ikkje|inte)(?: komme| delta)?"
    r"|(?:not|cannot|cant|wont) (?:be )?(?:com(?:e|ing)|go(?:ing)?|attend(?:ing)?|make it)"
)
_ONLY_YES = re.compile(rf"(?:(?:{_YES}|{_PAYMENT}|{_FILLER}) )++|(?:j|y|x|v|1|true|sann) ")
_ONLY_NO = re.compile(rf"(?:(?:{_AWAY}|ne[ij]|no|{_FILLER}) )++|(?:n|0|false|usann) ")
_ONLY_FILLER = re.compile(rf"(?:(?:{_FILLER}) )*")
_MENTION = re.compile(rf"\b(?:{_AWAY}|kanskje|maybe)\b")
_MARKS = str.maketrans(
    dict.fromkeys("✓✔✅☑👍", " yes ") | dict.fromkeys("✗✘❌☐👎", " no ") | {"?": " maybe "}
)


def marks_as_words(cell: str) -> str:
    """The cell's normalized words, ticks and crosses too, each with a space after it."""
    return f"{normalize(cell.translate(_MARKS))} ".lstrip()


@lru_cache(maxsize=1024)
def parse_status(status: str) -> bool | None:
    """Yes or no where every word is known and they agree, and otherwise None."""
    words = marks_as_words(status)
    if _ONLY_FILLER.fullmatch(words):
        return None
    if _ONLY_YES.fullmatch(words):
        return True
    return False if _ONLY_NO.fullmatch(words) or means_absence(words) else None


def mentions_absence(text: str) -> bool:
    """Whether free text has a word for staying away. That is a reason to ask, never an answer."""
    return bool(_MENTION.search(normalize(text)))


def attendance(heading: str, statuses: Sequence[str]) -> list[bool | None]:
    """An empty cell means yes in a column that marks only those who stay away."""
    if means_absence(heading):
        return [_is_unmarked(status) for status in statuses]
    empty = None if any(parse_status(status) for status in statuses) else True
    return [parse_status(status) if status else empty for status in statuses]


def _is_unmarked(status: str) -> bool | None:
    if not status:
        return True
    if (marked := parse_status(status)) is None:
        return None
    return not (marked or mentions_absence(status) or means_absence(status))
