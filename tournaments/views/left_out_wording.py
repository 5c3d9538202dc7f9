"""What a new home did not take from a former one, and why."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.copies.offer import LeftOut
from tournaments.models import Event


def left_out_in_words(event: Event, things: Sequence[LeftOut]) -> list[tuple[str, str]]:
    named = event.players.filter(number__in={one.player for one in things} - {None})
    labels = dict(named.values_list("number", "label"))
    return [(_what(one, labels.get(one.player or 0, "")), _why(one)) for one in things]


def _what(one: LeftOut, name: str) -> str:
    facts = {"name": name, "number": one.number, "sitting": one.sitting, "table": one.table}
    what = {
        "sheet": _("The whole sheet"),
        "dealer": _("The first dealer, and so the rounds"),
        "round": _("Round %(number)s and those after it"),
        "stand_in": _("The stand-in for %(name)s"),
        "ending": _("The early end of the game"),
        "totals": _("The signed totals"),
        "confirmation": _("The confirmation"),
        "adjustment": _("An adjustment for %(name)s in sitting %(sitting)s"),
        "entry": _("The entry of %(name)s"),
        "checked_in": _("The check-in of %(name)s"),
        "paid": _("The payment of %(name)s"),
        "keeps_score": _("Whether %(name)s can keep score"),
        "withdrawn": _("Whether %(name)s has withdrawn"),
        "disqualified": _("Whether %(name)s is disqualified"),
        "goes_home": _("Whether %(name)s goes home at the cut"),
    }[one.what] % facts
    if not (one.sitting and one.table):
        return what
    return f"{_('Sitting %(sitting)d, table %(table)d') % facts}: {what}"


def _why(one: LeftOut) -> str:
    no_table = _("The new home has no such table with these players and rules.")
    return {
        "differs": _("The new home has something else."),
        "changed": _("It may have been changed or taken back on the new home."),
        "absent": no_table if one.table else _("The new home lacks the player or the sitting."),
        "refused": _("The other computer says: %(words)s"),
        "renumbered": _("The player is entered there, but with start number %(number)s."),
        "alike": _(
            "Start number %(number)s has a similar name there. If it is the same person, make the "
            "name and club the same as here. If not, enter this player there. Then send again."
        ),
    }[one.why] % {"words": one.words, "number": one.number}
