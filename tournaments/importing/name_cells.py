"""What a name's cell holds when that is not simply one name: several, none, or a remark."""

import re

from tournaments.importing.headings import normalize
from tournaments.importing.person_names import (
    is_capitalised,
    is_full_name,
    is_name_like,
    is_particle,
    is_suffix,
    is_surely_club,
    name_words,
)
from tournaments.importing.statuses import mentions_absence

EMPTY_VALUES = {"-", "–", "—", "?", "n/a", "N/A", "#N/A", "#I/T", "NaN", "NULL"}

_MAX_LENGTH, _MAX_WORDS = 200, 8
_ADDRESS = re.compile(r"([\w.+-]+)@[\w-]+\.[\w.]+")
_NO_NAME = re.compile(
    r"(?:#[A-ZÆØÅ/0]+[!?]? ?)+|(?:https?://|www\.)\S+|(?i:n\.? ?n\.?|tb[ad]|x{2,5}"
    r"|(?:ledig|ukjent|unknown)(?: [a-zæøå]+)?)"
)
_TOTAL = re.compile(r"(?:sum|total|totalt|i alt|antall|count)(?: \d+| antall| deltakere)*")
_JOINER = re.compile(r" (?:(?i:og|och|and)|med|m/|eller|or) | m/| ?[&+/\\|;] ?")
_MAYBE_JOINER = re.compile(r",| [-–—](?= )| ([^\W\d_]+\.?)(?= )")
_REMARK = re.compile(r" ?[(\[?!*→❌✗✘]|:| [-–—=#]| ?\+ ?\d| \d+[./]\d| m/| ?[&+/] ")
_REMARK_FIRST = re.compile(r"(?:[(\[][^)\]]*[)\]]|[(\[*?~❌✗✘]+) ?(.+?)[)\]*~]*")
_NICKNAME = re.compile(r" \(([^()]+)\)(?= \w)| \((?i:[js]r\.?|d\. ?[ey]\.?)\)$")


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(normalize(text)))


def is_placeholder(text: str) -> bool:
    """Whether the text stands where a name should: a sign, a number, an error or an address."""
    short = text[:_MAX_LENGTH]
    return bool(
        text in EMPTY_VALUES
        or not any(map(str.isalpha, text))
        or _NO_NAME.fullmatch(short)
        or _ADDRESS.fullmatch(short)
    )


def is_no_name(text: str) -> bool:
    words = name_words(text)
    sentence = len(words) > _MAX_WORDS and not text.istitle()
    phrase = len(words) > 2 and is_name_like(text) and not (is_capitalised(text) or text.islower())
    return sentence or phrase or is_placeholder(text) or is_total(text) or is_surely_club(text)


def name_in_address(text: str) -> str:
    """“Ida Moe” for ida.moe@example.no, so that no address is made public. Else nothing."""
    address = _ADDRESS.fullmatch(text[:_MAX_LENGTH])
    return " ".join(re.findall(r"[^\W\d_]+", address[1])).title() if address else ""


def several_names(text: str, *, last_first: bool = False) -> list[str]:
    """“Per og Eva Lie” as two names, and nothing for one. `last_first` spares the comma."""
    if _is_too_long(text):
        return []
    if len(parts := _JOINER.split(text)) > 1:
        if not last_first:
            parts = [name for part in parts for name in part.split(", ")]
        parts = [without_remark(part.strip(" ,")) for part in parts]
        if all(is_name_like(part.replace(",", "")) for part in parts) and (
            is_capitalised(" ".join(parts)) or text.islower()
        ):
            family = parts[0].split(",")[:-1] or parts[-1].split()[1:][-1:]
            return [part if " " in part else " ".join([part, *family]) for part in parts]
    if not last_first and len(parts := text.split(", ")) > 1 and all(map(is_full_name, parts)):
        return parts
    # Any other small word or dash between two whole names may be an “and”.
    for between in _MAYBE_JOINER.finditer(text):
        word, halves = between[1], [text[: between.start()], text[between.end() :].strip()]
        small = not word or (word.islower() and not is_particle(word) and not is_suffix(word))
        if small and not (last_first and between[0] == ",") and all(map(is_full_name, halves)):
            return halves
    words = text.split()
    same_family = len(words) == 4 and words[1] == words[3] and is_full_name(text)
    return [" ".join(words[:2]), " ".join(words[2:])] if same_family else []


def without_remark(text: str) -> str:
    """“Jon Ro” for “Jon Ro (ill)” and the like. A nickname or a “jr.” is no remark."""
    if _is_too_long(text):
        return text
    if (first := _REMARK_FIRST.fullmatch(text)) and is_full_name(first[1]):
        return first[1]
    inside = _NICKNAME.search(text)
    bare = _NICKNAME.sub("", text)
    if inside and inside[1] and (not inside[1].istitle() or mentions_absence(inside[1])):
        return without_remark(bare)
    mark = _REMARK.search(bare)
    name = bare[: mark.start()].strip(" ,") if mark else bare
    if mark and not is_name_like(name.replace(",", "")):
        return text
    if mark and mentions_absence(name) and is_full_name(rest := bare[mark.end() :].strip()):
        return rest
    name = _without_last_words(name).strip(" ,")
    return text if name == bare.strip(" ,") else name


def _without_last_words(name: str) -> str:
    """What follows a whole name is a remark if it is in small letters or speaks of absence."""
    words = name.split()
    for end in range(2, len(words)):
        start, rest = " ".join(words[:end]).rstrip(","), " ".join(words[end:])
        small = rest.islower() and not is_capitalised(f"{start} {rest}")
        absent = mentions_absence(rest) and not mentions_absence(" ".join(words[end + 1 :]))
        if (small or absent) and is_full_name(start):
            return start
    return name


def _is_too_long(text: str) -> bool:
    return len(text) > _MAX_LENGTH or text.count(" ") > 2 * _MAX_WORDS


def is_plain(text: str) -> bool:
    """Whether the text is read as one name, with no question asked."""
    return not (is_no_name(text) or several_names(text)) and without_remark(text) == text
