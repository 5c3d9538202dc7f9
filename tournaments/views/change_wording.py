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
        return _("Protest number %(number)s") % {"number": facts["protest"]}
    return _("The event's settings, sign-ups or result")


def _of_players(action: str, fields: list[str] | None) -> str:
    if fields == ["checked_in"]:
        return _("Check-in: start number %(numbers)s")
    if fields == ["paid"]:
        return _("Payment: start number %(numbers)s")
    adjusted = _("An adjustment for start number %(numbers)s")
    sentences: dict[str, str] = {
        Action.ENTERED: _("Entered: start number %(numbers)s"),
        Action.REMOVED: _("Removed: start number %(numbers)s"),
        Action.REPLACED: _("Replaced: start number %(numbers)s"),
        Action.ANONYMISED: _("Anonymised: start number %(numbers)s"),
        Action.WITHDREW: _("Withdrawn: start number %(numbers)s"),
        Action.DISQUALIFIED: _("Disqualified: start number %(numbers)s"),
        Action.ADJUSTED: adjusted,
        Action.ADJUSTMENT_REMOVED: adjusted,
    }
    return sentences.get(action, _("A change for start number %(numbers)s"))


def _of_a_sitting(action: str) -> str:
    sentences: dict[str, str] = {
        Action.DREW: _("Published: sitting %(number)s"),
        Action.TOOK_BACK: _("Taken back: sitting %(number)s"),
        Action.RESEATED: _("Seating changed: sitting %(number)s"),
    }
    return sentences.get(action, _("The draw or the clock of sitting %(number)s"))
