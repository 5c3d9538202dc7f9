"""Tells a mended name from another person's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import Generic, TypeVar

from tournaments.common import names

_SOUND_ALIKE = {"ch": "k", "c": "k", "ph": "f", "th": "t", "w": "v", "z": "s", "x": "ks"}
_LETTERS_A_SLIP = 6
# Comparing every pair would be slow where thousands of names are nearly the same.
_MOST_COMPARED, _MOST_WORDS = 50, 5

_Owner = TypeVar("_Owner")


def is_mended(old: str, new: str) -> bool:
    """Accents, word order, a middle name and a slip of the finger make no new person."""
    return _is_mended(_words(old), _words(new), len(old))


class CloseNames(Generic[_Owner]):
    """Finds the names that may be another spelling of one, without comparing it with them all."""

    def __init__(self, named: Iterable[tuple[str, _Owner]] = ()) -> None:
        self._by_clue: defaultdict[str, list[tuple[list[str], _Owner]]] = defaultdict(list)
        for name, owner in named:
            self.add(name, owner)

    def add(self, name: str, owner: _Owner) -> None:
        words = _words(name)
        for clue in _clues(name, words, wanted=False):
            self._by_clue[clue].append((words, owner))

    def to(self, name: str) -> Iterator[_Owner]:
        """The surest first. One may come more than once."""
        words = _words(name)
        for clue in _clues(name, words, wanted=True):
            for other, owner in self._by_clue.get(clue, [])[-_MOST_COMPARED:]:
                if _is_mended(words, other, len(name)) or _is_mended(other, words, len(name)):
                    yield owner


def _clues(name: str, words: Sequence[str], *, wanted: bool) -> list[str]:
    """Close names share all their letters, or a word and the beginning of another.

    A single word is close to the names that begin with it. Names with other numbers are not close.
    """
    clues = ["".join(words)]
    clues += (f"{word} {other[0]}" for word, other in permutations(words[:_MOST_WORDS], 2))
    if len(words) == 1:
        clues += [f"{words[0][0]}.", f"{words[0]} {'…' if wanted else '.'}"]
    elif words:
        clues.append(f"{words[0]} {'.' if wanted else '…'}")
    digits = "".join(filter(str.isdigit, name))
    return [f"{clue}\t{digits}" for clue in clues]


def _is_mended(before: Sequence[str], after: Sequence[str], length: int) -> bool:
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
    matched, most_slips = len(after) - len(unmatched), length // _LETTERS_A_SLIP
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
