"""What the standings say of ties that the scores did not settle."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.common.formatting import joined_by_and
from tournaments.models import Event
from tournaments.standings.group_wording import border_ties_in_words
from tournaments.standings.ranking import Standings


def is_first_place_settled(found: Standings) -> bool:
    return any(row.ahead_on == "play_off" for row in found.result[:1])


def settled_by_hand(event: Event, found: Standings, *, briefly: bool = False) -> list[str]:
    """The ties that a lot, a play-off or the organiser has settled.

    `briefly` is for a footnote, which has room for the names at only one border.
    """

    def labels(numbers: Sequence[int]) -> str:
        return joined_by_and(found.players[n].label for n in numbers if n in found.players)

    lines = []
    for stage in found.stages[: len(found.by_stage)]:
        if tie := stage.tie:
            sentence = (
                _("Were level at the cut: %(tied)s. Went on by lot: %(advance)s.")
                if tie["how"] == "lot"
                else _("Were level at the cut: %(tied)s. Chosen by the organiser: %(advance)s.")
            )
            lines.append(
                sentence % {"tied": labels(tie["tied"]), "advance": labels(tie["advance"])}
            )
        if briefly and len(stage.border_ties) > 1:
            lines.append(_("The event's page says how the ties between groups were settled."))
        else:
            lines += border_ties_in_words(stage.border_ties, found.players)
    if (first := event.first_place) and is_first_place_settled(found):
        sentence = (
            _("Level in first place: %(among)s. %(winner)s won by lot.")
            if first["how"] == "lot"
            else _("Level in first place: %(among)s. %(winner)s won the play-off.")
        )
        among, winner = labels(first["among"]), labels([first["winner"]])
        lines.append(sentence % {"among": among, "winner": winner})
    return lines


def ties_under_list(
    event: Event, found: Standings, stage: int | None, *, briefly: bool = False
) -> list[str]:
    """An earlier stage's list has a first place of its own, which no play-off has settled."""
    earlier = stage is not None and stage < len(found.by_stage)
    return settled_by_hand(event, replace(found, result=()) if earlier else found, briefly=briefly)
