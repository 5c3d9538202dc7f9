"""What columns without headings hold, going by what stands in them."""

import re
from collections.abc import Callable, Mapping, Sequence

from tournaments.importing.headings import Role, normalize
from tournaments.importing.person_names import is_club
from tournaments.importing.statuses import parse_status
from tournaments.importing.table import parse_integer

_LAST_NAME = re.compile(
    r"\w{2,}(?:sen|son|stad|berg|gard|rud|vik|land|dal|dahl|haug|bakken?|heim|nes|strom|lund|seth"
    r"|ski|ska|by)$|^(?:berg|dahl|lie|moe|moen|lund|strand|holm|hagen|eide|nass|bakke|vik|haugen)$"
)
_NOT_A_NAME = re.compile(r"\S@\S|://|\d{5}|\d[.:/-]\d")
_CLASS = re.compile(r"apen|open|junior|senior|veteran|damer?|herrer?|ungdom|[a-d]")
_BIRTH_YEARS = range(1900, 2100)
_MAX_GUESSED_NUMBER = 9999

Cells = Sequence[str]


def guess_name_columns(columns: Mapping[int, Cells], separator: str) -> dict[int, Role]:
    """The column, or the two, with the names. Empty when there is none, or no telling which."""
    found = [index for index, cells in columns.items() if holds_words(cells)]
    # Names usually come first, and one Kari Grand does not make them clubs.
    texts = [index for index in found[:1] if not _most(columns[index], is_club)]
    texts += [index for index in found[1:] if not holds_clubs(columns[index])]
    if not texts:
        return {}
    first, *others = texts
    full_names = [index for index in texts if _most(columns[index], lambda cell: " " in cell)]
    # One player to a row, but many rows to a club.
    people = [index for index in full_names if not _has_many_duplicates(columns[index])]
    if not others:
        return {first: "name"}
    second = others[0]
    if _may_be_names_further_on([columns[index] for index in texts]):
        return {}
    if first in full_names:
        if not people and len(set(columns[first])) >= len(set(columns[second])):
            people = [first]
        return {people[0]: "name"} if len(people) == 1 else {}
    if _last_name_share(columns[first]) < _last_name_share(columns[second]):
        if second in people:
            return {second: "name"} if _has_many_duplicates(columns[first]) else {}
        return {first: "first_name", second: "last_name"}
    if _last_name_share(columns[first]) > _last_name_share(columns[second]) or separator == ",":
        return {first: "last_name", second: "first_name"}
    return {second: "name"} if people == [second] and _has_many_duplicates(columns[first]) else {}


def _may_be_names_further_on(texts: Sequence[Cells]) -> bool:
    """Whether the first column of words could be a school or a town, before first and last name."""
    if len(texts) < 3 or min(map(len, texts[:3])) < 2:
        return False
    first, second, third = texts[:3]
    in_parts = not _most(third, lambda cell: " " in cell) and not _has_many_duplicates(second)
    return in_parts and (
        (
            len(set(first)) < len(set(second))
            and (len(set(first)) < len(set(third)) or _most(first, lambda cell: " " in cell))
        )
        or _last_name_share(third) > max(_last_name_share(first), _last_name_share(second))
    )


def guess_other_columns(columns: Mapping[int, Cells], names: Sequence[int]) -> dict[int, Role]:
    """Start numbers stand before the names, and a club is known by its name or follows them."""
    found: dict[Role, int] = {}
    for index, cells in columns.items():
        if holds_clubs(cells):
            found.setdefault("club", index)
        elif index < min(names) and _holds_start_numbers(cells):
            found["number"] = index
        elif _holds_statuses(cells):
            found.setdefault("status", index)
        elif _most(cells, is_class):
            found.setdefault("category", index)
    following = max(names) + 1
    if holds_words(columns.get(following, ())):
        found.setdefault("club", following)
    return {index: role for role, index in found.items()}


def holds_clubs(cells: Cells) -> bool:
    return bool(cells) and sum(map(is_club, cells)) >= len(cells) / 4


def is_class(text: str) -> bool:
    return bool(_CLASS.fullmatch(normalize(text)))


def _most(cells: Cells, test: Callable[[str], object]) -> bool:
    return sum(bool(test(cell)) for cell in cells) > len(cells) / 2


def _has_many_duplicates(cells: Cells) -> bool:
    return len(set(cells)) < 0.8 * len(cells)


def _last_name_share(cells: Cells) -> float:
    return sum(bool(_LAST_NAME.search(normalize(cell))) for cell in cells) / len(cells)


def holds_words(cells: Cells) -> bool:
    return (
        _most(cells, lambda cell: re.search(r"[^\W\d_]{2}", cell) and not _NOT_A_NAME.search(cell))
        and not _most(cells, is_class)
        and not _most(cells, lambda cell: parse_status(cell) is not None)
    )


def _holds_statuses(cells: Cells) -> bool:
    """A bare yes or no could answer any question, so it takes words like "Kommer"."""
    return _most(cells, lambda cell: len(cell) > len("false") and parse_status(cell) is not None)


def _holds_start_numbers(cells: Cells) -> bool:
    numbers = [parse_integer(cell) or 0 for cell in cells]
    return (
        all(0 < number <= _MAX_GUESSED_NUMBER for number in numbers)
        and not all(number in _BIRTH_YEARS for number in numbers)
        and len(set(numbers)) > len(numbers) / 2
    )
