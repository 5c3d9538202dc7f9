"""How people's names are cleaned, compared, sorted and searched."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

# Control, format and surrogate code points, and the few letters and marks that draw nothing.
_UNSEEN_CATEGORIES = {"Cc", "Cf", "Cs"}
_UNSEEN = set("\u034f\u115f\u1160\u2800\u3164\uffa0\ufffe\uffff")

# Letters that Unicode does not split into a base letter and an accent.
_BASE_LETTERS = str.maketrans(
    {"đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ł": "l", "ŋ": "n", "œ": "oe", "ŧ": "t", "þ": "th"}
    | dict.fromkeys("’‘ʼ`", "'")
)
_LAST_LETTERS = str.maketrans("æäøöå", "\U0010fff1\U0010fff1\U0010fff2\U0010fff2\U0010fff3")
_PLAIN_KEYBOARD = str.maketrans({"æ": "a", "ø": "o", "-": " ", "'": None, ".": None})


def tidy(text: str) -> str:
    """Composed accents, nothing invisible, and single spaces between words."""
    if not text.isprintable() or not _UNSEEN.isdisjoint(text):
        text = "".join(char for char in text if char.isspace() or _is_seen(char))
    return _normalised("NFC", " ".join(text.split()))


def identity(name: str, club: str) -> str:
    """Equal for the same name in the same club, whatever the case or spacing."""
    return "\t".join(tidy(part).casefold().replace(" ", "") for part in (name, club))


def sort_key(text: str) -> str:
    """Norwegian order: Æ, Ø and Å after Z, Ä as Æ, Ö as Ø, other accents and case ignored."""
    return _without_accents(tidy(text).casefold().translate(_LAST_LETTERS)).replace("-", " ")


def distinct(texts: Iterable[str]) -> list[str]:
    """Clubs or classes to choose from, in order. “Selbu” stands for “selbu” too."""
    spellings = {text.casefold(): text for text in sorted(set(texts) - {""}, reverse=True)}
    return sorted(spellings.values(), key=sort_key)


def search_key(text: str) -> str:
    """What is left when a name is typed on any keyboard. Apply it to the query too.

    Å may be typed a or aa, Æ a or ae, and Ø o or oe.
    """
    plain = _without_accents(tidy(text).casefold()).translate(_PLAIN_KEYBOARD)
    return plain.replace("aa", "a").replace("ae", "a").replace("oe", "o")


def _normalised(form: Literal["NFC", "NFKD"], text: str) -> str:
    if text.isascii():
        return text
    # In pieces, since a long run of accents takes time by the square of its length.
    return re.sub(r"\S{1,500}", lambda piece: unicodedata.normalize(form, piece[0]), text)


def _is_seen(char: str) -> bool:
    return char not in _UNSEEN and unicodedata.category(char) not in _UNSEEN_CATEGORIES


def _without_accents(text: str) -> str:
    split = _normalised("NFKD", text)
    return "".join(char for char in split if not unicodedata.combining(char)).translate(
        _BASE_LETTERS
    )
