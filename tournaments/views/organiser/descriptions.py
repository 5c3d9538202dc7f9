"""A format, a draw and a length of time, said in words."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.seating import Compromises


def tables_in_words(sizes: Iterable[int]) -> str:
    """Such as “5 tables of 4, 1 table of 3”."""
    counted = ((size, len(list(same))) for size, same in groupby(sorted(sizes, reverse=True)))
    return ", ".join(
        ngettext("%(count)d table of %(size)d", "%(count)d tables of %(size)d", count)
        % {"count": count, "size": size}
        for size, count in counted
    )


def length_in_words(length: timedelta) -> str:
    """Rounded, since it is a guess: to five minutes, or from an hour on to a quarter."""
    step = 5 if length < timedelta(hours=1) else 15
    hours, minutes = divmod(max(1, round(length / timedelta(minutes=step))) * step, 60)
    if not hours:
        return _("about %(minutes)d min") % {"minutes": minutes}
    if not minutes:
        return ngettext("about %(hours)d hour", "about %(hours)d hours", hours) % {"hours": hours}
    return _("about %(hours)d h %(minutes)d min") % {"hours": hours, "minutes": minutes}


def compromises_in_words(
    found: Compromises, names: Mapping[int, str]
) -> list[tuple[str, Sequence[str]]]:
    """A sentence for each kind that occurs, the gravest first, with those it concerns."""

    def pairs(numbers: Iterable[tuple[int, int]]) -> list[str]:
        sentence = _("%(one)s and %(other)s")
        return [sentence % {"one": names[one], "other": names[other]} for one, other in numbers]

    kinds = (
        (
            ngettext(
                "%d pair that should be kept apart shares a table",
                "%d pairs that should be kept apart share a table",
                len(found.together),
            ),
            pairs(found.together),
        ),
        (
            ngettext(
                "%d player is not at their fixed table",
                "%d players are not at their fixed table",
                len(found.moved),
            ),
            [names[number] for number in found.moved],
        ),
        (
            ngettext(
                "%d table has nobody to keep score",
                "%d tables have nobody to keep score",
                len(found.hostless),
            ),
            [_("Table %(number)d") % {"number": number} for number in found.hostless],
        ),
        (
            ngettext("%d pair meets again", "%d pairs meet again", len(found.repeats)),
            pairs(found.repeats),
        ),
        (
            ngettext(
                "%d pair from the same club shares a table",
                "%d pairs from the same club share a table",
                len(found.clubmates),
            ),
            pairs(found.clubmates),
        ),
    )
    return [(sentence % len(concerned), concerned) for sentence, concerned in kinds if concerned]
