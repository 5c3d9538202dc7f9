"""A change to anything but a sheet, in a few words, for someone who must make it again."""

from django.utils.translation import gettext as _

from tournaments.common.formatting import joined_by_and
from tournaments.models import Action, Change


def change_in_short(change: Change) -> str:
    facts = change.facts
    if numbers := facts.get("players") or ([facts["player"]] if "player" in facts else []):
        sentence = _of_players(change.action, facts.get("fields"))
        return sentence % {"numbers": joined_by_and(numbers)}
    if "sitting" in facts:
        return _of_a_sitting(change.action) % {"number": facts["sitting"]}
    if "protest" in facts:
        return _of_a_protest(change.action) % {"number": facts["protest"]}
    if change.action == Action.FIRST_PLACE_SETTLED:
        sentence = _("First place by play-off or lot: start number %(winner)s")
        return sentence % {"winner": facts["winner"]}
    return _of_the_event(change.action)


def _of_the_event(action: str) -> str:
    """What can change who wins has words of its own."""
    of_the_format = _("The rules or the format were changed")
    sentences: dict[str, str] = {
        Action.FIRST_PLACE_SHARED: _("First place is shared again"),
        Action.FINISHED: _("The event was finished"),
        Action.RESUMED: _("The event was opened again"),
        Action.CHANGED_FORMAT: of_the_format,
        Action.CHANGED_STAGE: of_the_format,
        Action.ADDED_STAGE: of_the_format,
        Action.DROPPED_STAGE: of_the_format,
        Action.CHANGED_PRIZES: _("The prize list was changed"),
    }
    return sentences.get(action, _("The event's settings, sign-ups or result"))


def _of_a_protest(action: str) -> str:
    """The new home may have given the number to another case."""
    if action == Action.PROTEST_CLOSED:
        return _("Closed: protest %(number)s on this computer")
    return _("Opened: protest %(number)s on this computer")


def _of_players(action: str, fields: list[str] | None) -> str:
    if fields == ["checked_in"]:
        return _("Check-in: start number %(numbers)s")
    if fields == ["paid"]:
        return _("Payment: start number %(numbers)s")
    sentences: dict[str, str] = {
        Action.ENTERED: _("Entered: start number %(numbers)s"),
        Action.REMOVED: _("Removed: start number %(numbers)s"),
        Action.REPLACED: _("Replaced: start number %(numbers)s"),
        Action.ANONYMISED: _("Anonymised: start number %(numbers)s"),
        Action.WITHDREW: _("Withdrawn: start number %(numbers)s"),
        Action.DISQUALIFIED: _("Disqualified: start number %(numbers)s"),
        Action.ADJUSTED: _("An adjustment for start number %(numbers)s"),
        Action.ADJUSTMENT_REMOVED: _("Adjustment removed: start number %(numbers)s"),
    }
    return sentences.get(action, _("A change for start number %(numbers)s"))


def _of_a_sitting(action: str) -> str:
    sentences: dict[str, str] = {
        Action.DREW: _("Published: sitting %(number)s"),
        Action.TOOK_BACK: _("Taken back: sitting %(number)s"),
        Action.RESEATED: _("Seating changed: sitting %(number)s"),
    }
    return sentences.get(action, _("The draw or the clock of sitting %(number)s"))
