"""Tells a mended name from another person's."""

import re

from tournaments.common import names

_SOUND_ALIKE = {"ch": "k", "c": "k", "ph": "f", "th": "t", "w": "v", "z": "s", "x": "ks"}
_LETTERS_A_SLIP = 6


def is_mended(old: str, new: str) -> bool:
    """Accents, word order, a middle name and a slip of the finger make no new person."""
    before, after = _words(old), _words(new)
    if "".join(before) == "".join(after):
        return True
    # With only half a name left, anybody's could be added to it.
    if len(after) < min(2, len(before)) or not before:
        return False
    unmatched, slips = list(after), 0
    for word in sorted(before, key=lambda word: word not in after):
        if word in unmatched:
            unmatched.remove(word)
        elif near := next((other for other in unmatched if _is_slip(word, other)), None):
            unmatched.remove(near)
            slips += 1
    matched, most_slips = len(after) - len(unmatched), len(old) // _LETTERS_A_SLIP
    return matched == min(len(before), len(after)) and slips <= max(1, most_slips)


def _words(name: str) -> list[str]:
    key = names.search_key(name.replace(",", " "))
    key = re.sub("|".join(_SOUND_ALIKE), lambda letters: _SOUND_ALIKE[letters[0]], key)
    return re.sub(r"(.)\1+", r"\1", key).split()


def _is_slip(old: str, new: str) -> bool:
    """An initial that is written out, or one letter added, dropped, changed or swapped."""
    same = next(n for n in range(len(old), -1, -1) if old[:n] == new[:n])
    one, other = old[same:], new[same:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    # Another first letter is more often another name: Kari and Mari.
    if not same:
        return swapped
    return len(old) == 1 or swapped or one[1:] in (other, other[1:]) or one == other[1:]
