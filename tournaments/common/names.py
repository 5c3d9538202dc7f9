"""How people's names are cleaned, compared, sorted and searched."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

# Control, format and surrogate code points, and the few letters and marks that draw nothing.
_UNSEEN_CATEGORIES = {"Cc", "Cf", "Cs"}
_UNSEEN = set("\u034f\u115f\u1160\u2800\u3164\uffa0\ufffe\uffff")
# Persian, the scripts of India and emoji are spelt with joiners, and some flags with tags.
_JOINER = re.compile("[\u200c\u200d]+|[\U000e0020-\U000e007f]+")
_JOINED_CATEGORIES = {"Lo", "Mc", "Mn", "Sk", "So"}
_FIRST_JOINED, _FLAG, _VIRAMA = "\u0600", "\U0001f3f4", 9
# What changes how a name is drawn, or which key it was typed with, but not whose it is.
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("’‘‛ʼʻʹ′`´＇ꞌ", "'")
    | dict.fromkeys("‐‑‒–—―−⁃﹘﹣－", "-")
    | dict.fromkeys(map(chr, (0x200C, 0x200D, *range(0xFE00, 0xFE10))))
    | dict.fromkeys(map(chr, range(0xE0020, 0xE0080)))
)

# Letters that Unicode does not split into a base letter and an accent.
_BASE_LETTERS = str.maketrans(
    {"đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ł": "l", "ŋ": "n", "œ": "oe", "ŧ": "t", "þ": "th"}
)
_LAST_LETTERS = str.maketrans("æäøöå", "\U0010fff1\U0010fff1\U0010fff2\U0010fff2\U0010fff3")
_PLAIN_KEYBOARD = str.maketrans({"æ": "a", "ø": "o", "-": " ", "'": None, ".": None})


def tidy(text: str) -> str:
    """Composed accents, nothing invisible that has no effect, and single spaces between words."""
    if not text.isprintable() or not _UNSEEN.isdisjoint(text):
        text = "".join(char for char in text if char.isspace() or _is_seen(char))
        text = _JOINER.sub(_needed_joiner, text)
    return _normalised("NFC", " ".join(text.split()))


def comparable(text: str) -> str:
    """Without case or joiners, and with one kind of apostrophe and of hyphen."""
    return tidy(text).translate(_LOOK_ALIKES).casefold()


def identity(name: str, club: str) -> str:
    """Equal for the same name in the same club, whatever the case, spacing or look-alikes.

    `Player.name_key` stores it, so a change here needs a migration.
    """
    return "\t".join(comparable(part).replace(" ", "") for part in (name, club))


def sort_key(text: str) -> str:
    """Norwegian order: Æ, Ø and Å after Z, Ä as Æ, Ö as Ø, other accents and case ignored."""
    return _without_accents(comparable(text).translate(_LAST_LETTERS)).replace("-", " ")


def distinct(texts: Iterable[str]) -> list[str]:
    """Clubs or classes to choose from, in order. “Selbu” stands for “selbu” too."""
    spellings = {comparable(text): text for text in sorted(set(texts) - {""}, reverse=True)}
    return sorted(spellings.values(), key=sort_key)


def classes(category: str) -> list[str]:
    """The classes that a text names with commas between them, each once."""
    named: dict[str, str] = {}
    for name in map(str.strip, category.split(",")):
        named.setdefault(comparable(name), name)
    return [name for key, name in named.items() if key]


def classes_in(categories: Iterable[str]) -> list[str]:
    """Every class that any of these texts names, in order."""
    return distinct(name for category in set(categories) for name in classes(category))


def search_key(text: str) -> str:
    """What is left when a name is typed on any keyboard. Apply it to the query too.

    Å may be typed a or aa, Æ a or ae, and Ø o or oe.
    """
    plain = _without_accents(comparable(text)).translate(_PLAIN_KEYBOARD)
    return plain.replace("aa", "a").replace("ae", "a").replace("oe", "o")


def _normalised(form: Literal["NFC", "NFKD"], text: str) -> str:
    if len(text) <= 500:
        return unicodedata.normalize(form, text)
    # In pieces, since a long run of accents takes time by the square of its length.
    return re.sub(r"\S{1,500}", lambda piece: unicodedata.normalize(form, piece[0]), text)


def _is_seen(char: str) -> bool:
    if unicodedata.category(char) in _UNSEEN_CATEGORIES:
        return bool(_JOINER.match(char))
    return char not in _UNSEEN


def _needed_joiner(found: re.Match[str]) -> str:
    """Nothing where it has nothing to join, as among Latin letters or beside a space."""
    before = found.string[found.start() - 1] if found.start() else " "
    after = found.string[found.end() : found.end() + 1]
    if found[0][0] > _FLAG:
        return found[0] if before == _FLAG else ""
    joins = before >= _FIRST_JOINED and unicodedata.category(before) in _JOINED_CATEGORIES
    return (
        found[0][0] if joins and (after.strip() or unicodedata.combining(before) == _VIRAMA) else ""
    )


def _without_accents(text: str) -> str:
    split = _normalised("NFKD", text)
    return "".join(char for char in split if not unicodedata.combining(char)).translate(
        _BASE_LETTERS
    )


def tidy_lines(text: str) -> str:
    """As `tidy`, for a text that keeps its lines."""
    return "\n".join(map(tidy, text.splitlines())).strip()
