"""Which saved rounds a change would remove, and how they are named to the person who must agree."""

from collections.abc import Collection, Sequence
from itertools import groupby, zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.common.exceptions import Conflict
from tournaments.models.values import SheetState


def removed_rounds(before: SheetState, after: SheetState) -> list[int]:
    """A round that loses its tricks is among them, since its points go."""
    pairs = zip_longest(before["rounds"], after["rounds"])
    return [
        number
        for number, (old, new) in enumerate(pairs, 1)
        if old and (new is None or (old["tricks"] and not new["tricks"]))
    ]


def check_named(removed: Sequence[int], named: Collection[int]) -> None:
    if not set(removed) <= set(named):
        raise Conflict(
            _("This would remove %(rounds)s, so nothing was changed.")
            % {"rounds": rounds_in_words(removed)},
            code="removes_rounds",
            rounds=list(removed),
        )


def rounds_in_words(numbers: Sequence[int]) -> str:
    """For the middle of a sentence: “round 6”, or “rounds 2, 6–20”."""
    runs = [
        [number for _index, number in run]
        for _key, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    spans = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    words = ngettext("round %(numbers)s", "rounds %(numbers)s", len(numbers))
    return words % {"numbers": spans}
