"""The seatings that a sitting has had, so that going back to one restores all of it."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from tournaments.draws import regrouping
from tournaments.models import Action, Change, Sitting, facts

# How far back an earlier seating is looked for.
_MOST_CHANGES = 20
# After any of these, the cards on the tables may not be those of an earlier seating.
_CHANGE_CARDS = (
    *(Action.PRINTED_CARDS, Action.KEY_REPLACED, Action.REPLACED),
    *(Action.CHANGED_FORMAT, Action.CHANGED_STAGE, Action.LOADED_ARCHIVE, Action.TOOK_OVER),
    *(Action.HANDED_BACK, Action.UNLOCKED),
)


def reseatings(sitting: Sitting) -> list[Change]:
    """The history's lines about it since it was published, the newest first."""
    lines = sitting.event.changes.filter(
        table=None, action__in=(Action.DREW, Action.RESEATED), facts__sitting=sitting.number
    )
    return list(takewhile(lambda line: line.action != Action.DREW, lines.reverse()[:_MOST_CHANGES]))


def seating_for(sitting: Sitting, field: Mapping[str, Sequence[int]]) -> list[list[int]] | None:
    """How these players sat before others joined or left, unless one was moved by hand since."""
    for line in takewhile(lambda line: line.facts.get("automatic"), reseatings(sitting)):
        reseated: facts.Reseated = line.facts
        before = reseated["before"]
        fits = max(map(len, before)) <= sitting.game_rules.max_players
        if fits and regrouping.fits(before, field):
            return before
    return None


def restore_tables(sitting: Sitting, tables: list[list[int]]) -> bool:
    """For a sitting that has just been given `tables`. Whether it is all as it was once before."""
    lines = reseatings(sitting)
    line = next((line for line in lines if line.facts["before"] == tables), None)
    if line is None or "reprints" not in line.facts:
        return False
    then: facts.Reseated = line.facts
    sitting.by_hand = then.get("by_hand", True)
    sitting.save(update_fields=["by_hand"])
    # A table that was dropped meanwhile has come back with another key.
    lasting = min(len(later.facts["after"]) for later in lines if later.pk >= line.pk)
    waiting = sitting.tables.filter(started=False, finished=False)
    for number, dealer in enumerate(then.get("first_dealers", ())[: len(tables)], 1):
        if 1 < dealer <= len(tables[number - 1]):
            waiting.filter(number=number, first_dealer=1).update(first_dealer=dealer)
    if sitting.event.changes.filter(pk__gt=line.pk, action__in=_CHANGE_CARDS).exists():
        return False
    given_back = _places_given_back(sitting, line)
    renamed = [number for number, table in enumerate(tables, 1) if given_back.intersection(table)]
    right = sitting.tables.filter(number__lte=lasting)
    right.exclude(number__in=[*then["reprints"], *renamed]).update(reprint=False)
    return lasting >= len(tables) and not renamed


def restore_stand_ins(sitting: Sitting, returning: set[int]) -> None:
    """A player who gets a chair back by an undo has the stand-in that went with it."""
    for line in reseatings(sitting) if returning else ():
        then: facts.Reseated = line.facts
        if numbers := returning.intersection(then.get("had_stand_ins", ())):
            sitting.seats.filter(player__number__in=numbers).update(left_after=0, kept_points=0)
        returning = returning.difference(*then["before"])


def _places_given_back(sitting: Sitting, since: Change) -> set[int]:
    """The start numbers that have another name on their cards, as a handover has been undone."""
    lines = sitting.event.changes.filter(pk__gt=since.pk, action=Action.UNDID_ENTRY_CHANGE)
    return {
        number
        for undone in lines.values_list("facts", flat=True)
        if Action.REPLACED in undone.get("fields", ())
        for number in undone.get("players", ())
    }
