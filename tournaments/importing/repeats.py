"""Rows that are about the same person: they repeat each other, or disagree."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.common.names import identity
from tournaments.importing.columns import Column, ColumnsUnclear
from tournaments.importing.entrants import Entrant, Skipped, doubt, say
from tournaments.importing.table import excerpt

# Comparing every pair would be slow in a file of one name over and over.
_MAX_NAMESAKES = 50


def without_repeats(
    entrants: Iterable[Entrant], columns: tuple[Column, ...]
) -> tuple[list[Entrant], list[Skipped]]:
    """The same name in the same club is one person, unless start numbers tell them apart."""
    kept: dict[int, Entrant] = {}
    first_rows: dict[str, int] = {}
    numbered: dict[int, Entrant] = {}
    skipped: dict[int, Skipped] = {}
    for entrant in entrants:
        person = identity(entrant.name, entrant.club)
        earlier = kept.get(first_rows.setdefault(person, entrant.row))
        if entrant.number:
            holder = numbered.setdefault(entrant.number, entrant)
            if identity(holder.name, holder.club) != person:
                message = _("Start number %(number)d stands in rows %(first)d and %(second)d.")
                params = {"number": entrant.number, "first": holder.row, "second": entrant.row}
                raise ColumnsUnclear(message % params, columns)
            if holder is not entrant:
                earlier = kept.get(holder.row, earlier)
            elif earlier and earlier.number:
                earlier = None
        if not earlier:
            kept[entrant.row] = entrant
        elif len({identity(one.category, "") for one in (earlier, entrant) if one.category}) > 1:
            reason = _("Rows %(first)d and %(second)d put %(name)s in different classes.")
            reason = say(reason, first=earlier.row, second=entrant.row, name=earlier.name)
            skipped |= {one.row: doubt(one, reason) for one in (earlier, entrant)}
        else:
            kept[earlier.row] = replace(
                earlier,
                number=earlier.number or entrant.number,
                category=earlier.category or entrant.category,
                payment=_payment_of(earlier, entrant),
            )
            reason = say(
                _("%(name)s is already in row %(row)d."), name=earlier.name, row=earlier.row
            )
            skipped[entrant.row] = Skipped(entrant.row, reason, people=(entrant,), repeat=True)
    skipped = _without_club(kept.values()) | skipped
    return [one for one in kept.values() if one.row not in skipped], list(skipped.values())


def _payment_of(earlier: Entrant, later: Entrant) -> str:
    """Rows that disagree give both cells with a question mark, which makes it unclear."""
    if earlier.payment and later.payment and earlier.paid != later.paid:
        return f"{excerpt(earlier.payment)} / {excerpt(later.payment)}?"
    return earlier.payment or later.payment


def _without_club(entrants: Iterable[Entrant]) -> dict[int, Skipped]:
    """Those who have only a name, which another row has with a club."""
    entrants = list(entrants)
    in_clubs = {identity(one.name, ""): one for one in entrants if one.club}
    reason = _("%(name)s has no club, and may be the same person as in row %(row)d.")
    return {
        one.row: replace(doubt(one, say(reason, name=one.name, row=other.row)), repeat=True)
        for one in entrants
        if not one.club and not one.number and (other := in_clubs.get(identity(one.name, "")))
    }


def without_disputed(
    entrants: Sequence[Entrant], skipped: Sequence[Skipped]
) -> tuple[list[Entrant], list[Skipped]]:
    """Where one row has a person coming and another not, both are doubtful, in either order."""
    absent = defaultdict(list)
    for index, row in enumerate(skipped):
        for person in row.people if row.absent else ():
            absent[identity(person.name, "")].append((index, person))
    kept, rows = [], list(skipped)
    for entrant in entrants:
        namesakes = absent[identity(entrant.name, "")][:_MAX_NAMESAKES]
        against = [index for index, person in namesakes if _may_be_one(entrant, person)]
        if not against:
            kept.append(entrant)
            continue
        for index in against:
            other = skipped[index]
            first, second = sorted([entrant.row, other.row])
            reason = _("Rows %(first)d and %(second)d disagree about %(name)s.")
            reason = say(reason, first=first, second=second, name=entrant.name)
            rows[index] = replace(other, reason=f"{reason} {other.reason}", doubtful=True)
        rows.append(replace(doubt(entrant, reason), absent=True))
    return kept, rows


def _may_be_one(one: Entrant, other: Entrant) -> bool:
    """For two of one name. What only one row has does not tell them apart."""
    if one.number and other.number:
        return one.number == other.number
    return not (one.club and other.club) or identity("", one.club) == identity("", other.club)
