"""Who has paid, going by an entry list's column for it."""

import re
from functools import lru_cache

from tournaments.importing.headings import normalize
from tournaments.importing.statuses import marks_as_words

_FEE = r"(?:start|deltaker|pameldings)? ?(?:kontingent|avgift)(?:en)?|(?:entry )?fee"
_PAID = r"(?:inn)?betalt|betald|betalat|paid"
# The surest first. “Ikke betalt”, “Betalt av” and “Betalt middag” ask something else.
_HEADINGS = [
    rf"(?:(?:{_FEE}|har|du|er|has|have|you) )*(?:{_PAID})(?: (?:{_FEE}|ja|nei|j|n|yes|no|y|x))*",
    rf"betaling(?:s ?status| mottatt)?|payment(?: status| received)?|(?:{_PAID}) (?:belop|kr|dato)",
]
_FILLER = r"har|er|med|pa|via|per|by|in|vipps|kontant|cash|kort|card|bank|enna|enda|yet"
_YES = re.compile(
    rf"(?:(?:{_PAID}|ja|yes|ok|mottatt|received|vippset|{_FILLER}) )++|(?:j|y|x|v|1|true|sann) "
)
_NO = re.compile(
    rf"(?:(?:ne[ij]|no|(?:ikke |ikkje |not |u|un)(?:{_PAID})|venter pa betaling|mangler|skylder"
    rf"|utestaende|pending|{_FILLER}) )++|(?:n|false|usann|(?:kr )?(?:0+ )+kr|(?:kr )?0+(?: 0+)?) "
)
_ONLY_FILLER = re.compile(rf"(?:(?:{_FILLER}) )*")
_DATE = re.compile(r"(?:20\d\d[-/]\d\d[-/]\d\d|\d\d?[-./]\d\d?[-./]20\d\d)(?:[ T][\d:.]+)?")


def payment_rank(heading: str) -> int | None:
    """0 for a heading that surely asks who has paid, 1 for one that may, and else None."""
    words = normalize(heading)
    return next((rank for rank, form in enumerate(_HEADINGS) if re.fullmatch(form, words)), None)


@lru_cache(maxsize=1024)
def parse_payment(cell: str) -> bool | None:
    """None where a person must decide: an amount may be a part, and “Vipps” only an intention."""
    if not cell.strip("-–— "):
        return False
    if _DATE.fullmatch(cell):
        return True
    words = marks_as_words(cell)
    if _ONLY_FILLER.fullmatch(words) or re.search(r"[-−%(]\s*1\b|\b1\s*%", cell):
        return None
    if _YES.fullmatch(words):
        return True
    return False if _NO.fullmatch(words) else None
