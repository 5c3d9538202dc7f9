"""Finds one person's name in free text, however it was written."""

import re
from collections.abc import Iterable, Sequence

from tournaments.common import names

_WORD = re.compile(r"[^\W_](?:[^\W_]|['’](?=\w))*")
_WITHIN_A_NAME = re.compile(r"[\s,._-]*")
# Shorter names in lower case are too often plain words: per, dag, liv.
_SURELY_A_NAME = 5


class Redactor:
    """Replaces the name, and its parts where they do not belong to one of `others`."""

    def __init__(self, name: str, others: Iterable[str], replacement: str) -> None:
        self.replacement = replacement
        self.parts = _keys(name)
        self.exact = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
        self.others = [
            keys
            for keys in map(_keys, others)
            if keys != self.parts and len(keys) > 1 and not set(keys).isdisjoint(self.parts)
        ]

    def whole_name(self, text: str) -> str:
        """For titles, where one part of the name may well be a place."""
        return self.exact.sub(lambda _match: self.replacement, text)

    def any_mention(self, text: str) -> str:
        tidy = names.tidy(text)
        # A name such as "=A+" has signs that are not words, and "?" has no words at all.
        result = self.whole_name(tidy) if not self.parts else tidy
        for run in reversed(self._runs(result)):
            if len(run) > 1 or len(self.parts) == 1 or _stands_alone(run[0][0]):
                result = result[: run[0].start()] + self.replacement + result[run[-1].end() :]
        return text if result == tidy else result

    def _runs(self, text: str) -> list[list[re.Match[str]]]:
        """Stretches of words that are all parts of the name."""
        words = list(_WORD.finditer(text))
        keys = [names.search_key(word[0]) for word in words]
        spared = self._spared(keys)
        runs: list[list[re.Match[str]]] = []
        for index, (word, key) in enumerate(zip(words, keys, strict=True)):
            if index in spared or not self._is_part(key):
                continue
            if runs and _WITHIN_A_NAME.fullmatch(text, runs[-1][-1].end(), word.start()):
                runs[-1].append(word)
            else:
                runs.append([word])
        return runs

    def _is_part(self, key: str) -> bool:
        """Also in the genitive, and run together as in an e-mail address."""
        run_together = len(self.parts) > 1 and self.parts[0] + self.parts[-1] in key
        return run_together or any(key in (part, f"{part}s") for part in self.parts)

    def _spared(self, keys: Sequence[str]) -> set[int]:
        """The words of other players' full names. Of two names that overlap, the longer wins."""
        own = _places(self.parts, keys)
        return {
            index
            for other in self.others
            for index in _places(other, keys)
            if index not in own or len(other) > len(self.parts)
        }


def _keys(name: str) -> list[str]:
    return [names.search_key(word) for word in _WORD.findall(name)]


def _places(name: Sequence[str], keys: Sequence[str]) -> set[int]:
    size = len(name)
    starts = (start for start in range(len(keys)) if keys[start : start + size] == name)
    return {index for start in starts for index in range(start, start + size)}


def _stands_alone(word: str) -> bool:
    return len(word) >= _SURELY_A_NAME or (len(word) > 1 and word[0].isupper())
