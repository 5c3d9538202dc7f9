"""Finds one person's name in free text: the whole of it to replace, and parts to point out."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tournaments.common import names

_WORD = re.compile(r"[^\W_](?:[^\W_]|['’](?=\w))*")
_WITHIN_A_NAME = re.compile(r"\.? |-")
# What ties a word to the next in a double name or an address.
_JOINS = ("-", ".", "_", "@")
# Shorter names in lower case are too often plain words: per, dag, liv.
_SURELY_A_NAME = 5


class _Text:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = list(_WORD.finditer(text))
        self.keys = [names.search_key(word[0]) for word in self.words]

    def gap(self, index: int) -> str:
        """What stands between that word and the one before it."""
        if not 0 < index < len(self.words):
            return ""
        return self.text[self.words[index - 1].end() : self.words[index].start()]

    def places(self, name: Sequence[str]) -> Iterator[range]:
        """Where the words stand in that order, also in the genitive."""
        for start in range(len(self.keys) - len(name) + 1):
            *first, last = self.keys[start : start + len(name)]
            if first == list(name[:-1]) and last in (name[-1], f"{name[-1]}s"):
                yield range(start, start + len(name))

    def is_one_name(self, place: range, *, comma_at: int | None = None) -> bool:
        inside = all(
            self.gap(index) == ", "
            if index - place.start == comma_at
            else _WITHIN_A_NAME.fullmatch(self.gap(index))
            # After anything but an initial, a full stop ends the sentence.
            and ("." not in self.gap(index) or len(self.keys[index - 1]) <= 2)
            for index in place[1:]
        )
        return inside and self.gap(place.start) not in _JOINS and self.gap(place.stop) not in _JOINS

    def stands_alone(self, place: range) -> bool:
        """Whether it looks like a name, with no other name's word beside it."""
        word = self.words[place.start][0]
        neighbours = ((place.start, place.start - 1), (place.stop, place.stop))
        return (len(word) >= _SURELY_A_NAME or (len(word) > 1 and word[0].isupper())) and not any(
            self.gap(gap) == " " and self.words[index][0][0].isupper() for gap, index in neighbours
        )


class Redactor:
    """`others` are the other people's names, which are never touched."""

    def __init__(self, name: str, others: Iterable[str], replacement: str) -> None:
        self.name, self.replacement = name, replacement
        self.parts = _Text(name).keys
        everyone = [_Text(other).keys for other in others]
        self.has_namesake = self.parts in everyone
        self.others = [keys for keys in everyone if not set(keys).isdisjoint(self.parts)]

    def replace(self, text: str, *, own: bool = False) -> str:
        """Only the whole name, and not where it may be a namesake's.

        In a text that is the person's `own`, a part that is nobody else's goes too.
        """
        if not self.parts:
            # A name such as "=+" has no words.
            signs = rf"(?<!\S){re.escape(self.name)}(?!\S)"
            return re.sub(signs, lambda _match: self.replacement, text)
        if self.has_namesake and not own:
            return text
        read = _Text(names.tidy(text))
        found: list[range] = []
        for place in self._places(read, own):
            if all(set(place).isdisjoint(other) for other in found):
                found.append(place)
        result = read.text
        for place in sorted(found, key=lambda place: -place.start):
            start, end = read.words[place.start].start(), read.words[place[-1]].end()
            result = result[:start] + self.replacement + result[end:]
        return result if found else text

    def is_name(self, text: str) -> bool:
        """Whether it is the whole name and no more. One word may be anybody's."""
        return len(self.parts) > 1 and not self.has_namesake and _Text(text).keys == self.parts

    def holds_a_part(self, text: str) -> bool:
        """Also in the genitive, and run together with more as in an e-mail address."""
        if not self.parts:
            return self.name in text
        text = names.tidy(text).replace(self.replacement, " ")
        parts = [part for part in self.parts if len(part) > 1] or self.parts
        keys = {*_Text(text).keys, *_Text(re.sub(r"\d", " ", text)).keys}
        addresses = [names.search_key(word) for word in text.split() if "@" in word]
        return (
            any(part in keys or f"{part}s" in keys for part in parts)
            or any(part in address for part in parts if len(part) > 3 for address in addresses)
            or (len(parts) > 1 and any(parts[0] + parts[-1] in key for key in keys))
        )

    def _places(self, read: _Text, own: bool) -> Iterator[range]:
        """The surest first."""
        parts = self.parts
        theirs = [place for other in self.others if other != parts for place in read.places(other)]
        for place in read.places(parts):
            longer = (other for other in theirs if len(other) >= len(place))
            if (
                read.is_one_name(place)
                and (len(parts) > 1 or read.stands_alone(place))
                and all(set(place).isdisjoint(other) for other in longer)
            ):
                yield place
        # These may be made of other people's words, as in “Per Hansen, Ola Nilsen”.
        doubtful: list[tuple[list[str], int | None]] = [
            (parts[turn:] + parts[:turn], len(parts) - turn) for turn in range(1, len(parts))
        ]
        if own:
            shared = {key for other in self.others if other != parts for key in other}
            doubtful += [([part], None) for part in parts if part not in shared]
        for words, comma_at in doubtful:
            for place in read.places(words):
                if (
                    read.is_one_name(place, comma_at=comma_at)
                    and read.stands_alone(place)
                    and all(set(place).isdisjoint(other) for other in theirs)
                ):
                    yield place
