"""Names as lists have them: last name first, in parts, or on a line with other things."""

import re
from typing import NamedTuple

from tournaments.common.names import comparable, search_key

_SUFFIX = re.compile(r"jr\.?|sr\.?|junior|senior|d\. ?[ey]\.?|den (eldre|yngre)|ii|iii|iv")
_LAST_SUFFIX = re.compile(rf" (?:{_SUFFIX.pattern})$")
_NAME_LIKE = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'\-\u0300-\u036f])*")
_PARTICLE = re.compile(r"a[flv]|bint?|d[aeiou]s?|de[lnr]|della|e|el|ibn|l[ae]|te[nr]|v[ao]n|y|zu")
_SURELY_CLUB = re.compile(
    r"(klubb|klubben|klub|club|kortlag|laget|forening|foreningen|selskap|whist)\b"
    r"|\b(bk|kk|bc|ik|if|sk|fk|lag|team|bondebridge)\b"
)
# These are also parts of people's names.
_MAYBE_CLUB = re.compile(r"bridge\b|\b(il|stikk|trumf|grand|kort|spar|ruter|hjerter)\b")
_BULLET_OR_NUMBER = re.compile(r"(?:(\d{1,4})(?:[.):] ?| [-–] | )|[-–*] |[•·◦▪] ?)(?=[^\W\d_])")
_CONTACT_DETAILS = re.compile(
    r"(?i)[,( <–-]*(?:(?<![^ ,(<])[^ ,(<@]+@[\w-]+\.[\w.-]+"
    r"|(?:tlf\.?:? ?|mob\.?:? ?)?\+?(?:\d ?){8,}|\d\d?[./]\d\d?[./]\d{2,4})[)>]?"
)
_NAME_AND_CLUB = re.compile(r"(.+?)(?: \((.+)\)|(?:,| [-–—/]) (.+))")
_MAX_LINE_LENGTH = 200


class ParsedLine(NamedTuple):
    name: str
    club: str = ""
    number: int | None = None


def is_suffix(text: str) -> bool:
    return bool(_SUFFIX.fullmatch(text.strip().lower()))


def is_name_like(text: str) -> bool:
    """Whether the text has only what names are made of: letters, hyphens, apostrophes, dots."""
    return bool(_NAME_LIKE.fullmatch(comparable(text)))


def is_club(text: str) -> bool:
    return is_surely_club(text) or bool(_MAYBE_CLUB.search(search_key(text)))


def is_surely_club(text: str) -> bool:
    return bool(_SURELY_CLUB.search(search_key(text))) or text.endswith(" IL")


def is_particle(word: str) -> bool:
    return bool(_PARTICLE.fullmatch(word))


def name_words(text: str) -> list[str]:
    """The words that have letters, without the likes of “van” and “jr.”."""
    words = _LAST_SUFFIX.sub("", text).split()
    return [word for word in words if any(map(str.isalpha, word)) and not is_particle(word)]


def is_capitalised(text: str) -> bool:
    """Whether no word is all in small letters. “d'Arc” and scripts without capitals pass."""
    return not any(word.islower() for word in name_words(text))


def is_full_name(text: str) -> bool:
    return is_name_like(text) and is_capitalised(text) and len(name_words(text)) > 1


def join_name(first: str, last: str) -> str:
    """First name first. A column that already holds the whole name is not doubled."""
    if f" {first.casefold()}".endswith(f" {last.casefold()}") and " " in first:
        return first
    if last.casefold().startswith(f"{first.casefold()} "):
        return last
    given, _comma, suffix = first.partition(", ")
    if is_suffix(suffix):
        return f"{given} {last}, {suffix}"
    return f"{first} {last}".strip()


def first_name_first(name: str, *, expected: bool) -> str:
    """“Moe, Ola” as “Ola Moe”. Several last names are moved only where that is `expected`."""
    last, _comma, first = (part.strip() for part in name.partition(","))
    given, _comma, suffix = first.partition(", ")
    if not (is_name_like(last) and is_name_like(given)) or is_suffix(given) or is_club(given):
        return name
    if suffix and not is_suffix(suffix):
        return name
    if not expected and len(name_words(last.casefold())) > 1:
        return name
    return f"{given} {last}, {suffix}" if suffix else f"{given} {last}"


def parse_line(text: str) -> ParsedLine:
    """One line of a typed list, such as "3. Ola Hansen (Selbu BK) 900 00 000"."""
    if len(text) > _MAX_LINE_LENGTH:
        return ParsedLine(text)
    number = None
    if mark := _BULLET_OR_NUMBER.match(text):
        text, number = text[mark.end() :], int(mark[1] or 0) or None
    if re.search(r"@|\d\d", text):
        text = _CONTACT_DETAILS.sub("", text).strip(" ,") or text
    if (parts := _NAME_AND_CLUB.fullmatch(text)) and is_club(club := parts[2] or parts[3]):
        return ParsedLine(parts[1], club, number)
    return ParsedLine(text, "", number)
