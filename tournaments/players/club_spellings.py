"""Finds clubs that may be one club spelt in two ways. Only the organiser can tell."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, islice

from tournaments.common import names

_MOST_PAIRS = 30
# In a shorter name, one letter often makes another place, as with Sund and Sand.
_LETTERS_FOR_A_SLIP = 6
# What a club is called besides its place, written out or not.
_KIND_OF_CLUB = re.compile(
    r"(bonde)?(bridge|kort|spill|spille|whist)?(klubb?|club|lag|forening)?(en|et)?(?<!^e[nt])"
    r"|b?bk|bb|bc|bl|kk|il|og|and|&"
)


def likely_pairs(members: Mapping[str, int]) -> list[tuple[str, str]]:
    """`members` counts each club's players. In a pair, the club that has the more comes first."""
    alike = defaultdict(list)
    for club in sorted(members, key=lambda club: (-members[club], -len(club), club)):
        for key in dict.fromkeys(_keys(club)):
            alike[key].append(club)
    pairs: dict[tuple[str, str], None] = {}
    for (kind, letters), clubs in alike.items():
        # Many clubs have the same initials. They tell something only where one is just initials.
        if kind == "initials":
            short = [club for club in clubs if "".join(_words(club)) == letters][:_MOST_PAIRS]
            found = (pair for pair in combinations(clubs[:_MOST_PAIRS], 2) if {*pair} & {*short})
            pairs.update(dict.fromkeys(found))
        else:
            pairs.update(dict.fromkeys(islice(combinations(clubs, 2), _MOST_PAIRS)))
    return list(pairs)[:_MOST_PAIRS]


def _words(club: str) -> list[str]:
    return re.findall(r"\w+", names.search_key(club))


def _keys(club: str) -> Iterator[tuple[str, str]]:
    """Two clubs that share a key are a likely pair."""
    if not (words := _words(club)):
        return
    yield "letters", "".join(words)
    place = [word for word in words if not _KIND_OF_CLUB.fullmatch(word)] or words
    letters = "".join(sorted(place))
    yield "place", letters
    # Two names that are one slip apart are equal once each has lost at most one letter.
    if len(letters) >= _LETTERS_FOR_A_SLIP:
        for index in range(1, len(letters)):
            if not letters[index].isdigit():
                yield "place", letters[:index] + letters[index + 1 :]
    if len(words) == 1:
        yield "initials", words[0]
    else:
        yield "initials", "".join(word[0] for word in words)
        parts = re.findall(r"bridge|kort|klubb|lag|\b\w", " ".join(words))
        yield "initials", "".join(part[0] for part in parts)
        yield "initials", "".join(word if len(word) <= 3 else word[0] for word in words)
