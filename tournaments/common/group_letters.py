"""Groups are lettered as a spreadsheet's columns are: A to Z, then AA."""

from string import ascii_uppercase as _LETTERS


def group_letter(index: int) -> str:
    """A is 0."""
    rounds, place = divmod(index, len(_LETTERS))
    return (group_letter(rounds - 1) if rounds else "") + _LETTERS[place]


def group_index(group: str) -> int:
    """0 for A, and also for the whole field of a stage without groups."""
    if not group:
        return 0
    rounds = group_index(group[:-1]) + 1 if group[:-1] else 0
    return rounds * len(_LETTERS) + _LETTERS.index(group[-1])
