"""Who is coming, going by a status column."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tournaments.importing.headings import means_absence, normalize

_UNPAID = re.compile(r"ikke betalt|ubetalt|not paid|unpaid|venter pa betaling")
_NO = re.compile(
    r"\b(?:nei|no|not|ikke|ikkje|cannot|cant|wont|avmeldt|meldt av|avbud|avslatt|avslar|avvist"
    r"|avlyst|avbestilt|kansellert|trukket|forfall|syk|slettet|refundert|venteliste|venter|reserve"
    r"|kanskje|usikker|ubesvart|ubekreftet|invitert|inaktiv|declined|cancell?ed|withdrawn|refunded"
    r"|absent|waiting|waitlist|waitlisted|maybe|tentative|pending|unanswered|unconfirmed|invited)\b"
    r"|^(?:n|0|false|usann)$"
)
_YES = re.compile(
    r"\b(?:ja|yes|kommer|kjem|moter|stiller|deltar|deltaker|pameldt|meldt pa|bekreftet"
    r"|godkjent|godtatt|akseptert|registrert|betalt|aktiv|mott|til ?stede|sjekket inn|blir med"
    r"|fullfort|going|coming|attending|attend|attended|accepted|approved|confirmed|registered"
    r"|paid|active|present|checked in|completed?)\b|^(?:j|y|x|v|1|ok|true|sann)$"
)
_MARKS = dict.fromkeys("✓✔✅☑👍", True) | dict.fromkeys("✗✘❌☐👎", False)


@lru_cache(maxsize=1024)
def parse_status(status: str) -> bool | None:
    """Yes, no, or None for something else. Not having paid yet is no reason to stay away."""
    text = normalize(status)
    if not text:
        return _MARKS.get(status[:1])
    if _UNPAID.fullmatch(text) or re.match(r"(?:ja|yes)\b", text):
        return True
    if _NO.search(_UNPAID.sub("", text)):
        return False
    return True if _YES.search(text) else None


def attendance(heading: str, statuses: Sequence[str]) -> list[bool]:
    """An empty cell means yes in a column that marks only those who stay away."""
    if means_absence(heading):
        return [
            not status or (parse_status(status) is False and not means_absence(status))
            for status in statuses
        ]
    empty_comes = not any(parse_status(status) for status in statuses)
    return [bool(parse_status(status)) if status else empty_comes for status in statuses]
