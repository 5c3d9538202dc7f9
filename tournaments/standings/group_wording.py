"""Groups in the reader's language."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from tournaments.common.formatting import some_names
from tournaments.common.group_letters import group_letter
from tournaments.models import Player, Stage
from tournaments.models.values import BorderTie
from tournaments.standings.groups import NO_GROUP, Prospect


def groups_in_words(stage: Stage) -> str:
    """The format, such as “Those below the cut play on in groups: 16 in B, the rest in C.”"""
    parts = []
    for index, size in enumerate(stage.groups, 1):
        if size:
            part = _("%(size)d in %(group)s")
        elif stage.group_per_table:
            part = _("one for each table from %(group)s on")
        else:
            part = _("the rest in %(group)s") if index > 1 else _("all in %(group)s")
        parts.append(part % {"size": size, "group": group_letter(index)})
    sentence = _("Those below the cut play on in groups: %(groups)s.")
    return sentence % {"groups": ", ".join(parts)} if parts else ""


def border_ties_in_words(ties: Iterable[BorderTie], players: Mapping[int, Player]) -> list[str]:
    def labels(numbers: Iterable[int]) -> str:
        return some_names([players[number].label for number in numbers if number in players])

    by_lot = _("Were level at the border of group %(group)s: %(tied)s. Got in by lot: %(advance)s.")
    by_hand = _(
        "Were level at the border of group %(group)s: %(tied)s. "
        "Chosen by the organiser: %(advance)s."
    )
    return [
        (by_lot if tie["how"] == "lot" else by_hand)
        % {"group": tie["group"], "tied": labels(tie["tied"]), "advance": labels(tie["advance"])}
        for tie in ties
    ]


def group_in_sentence(index: int, *, final: bool) -> str:
    """This and the sentences below are in `js/public/wording.js` too."""
    if index == NO_GROUP:
        return _("no group")
    words = _("%(group)s final") if final else _("group %(group)s")
    return words % {"group": group_letter(index)}


def border_in_words(index: int, *, final: bool) -> str:
    return _("%(group)s from here") % {"group": group_in_sentence(index, final=final)}


def prospect_in_words(prospect: Prospect, *, final: bool) -> str:
    best, worst = (group_in_sentence(index, final=final) for index in prospect)
    if best == worst:
        return _("As things stand: %(group)s") % {"group": best}
    return _("As things stand: from %(best)s to %(worst)s") % {"best": best, "worst": worst}


def place_in_words(place: int, index: int, *, final: bool) -> str:
    sentence = (
        _("No. %(place)s in the %(group)s final")
        if final
        else _("No. %(place)s in group %(group)s")
    )
    return sentence % {"place": place, "group": group_letter(index)}
