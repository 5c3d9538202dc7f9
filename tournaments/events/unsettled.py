"""What may still change the standings, and should be seen to before a cut or the finish."""

from typing import Literal, TypedDict

from django.utils.translation import ngettext

from tournaments.draws import next_draw
from tournaments.draws.progress import progress
from tournaments.models import Event
from tournaments.standings.waiting_ties import waiting_ties


class Unsettled(TypedDict):
    code: Literal["open_protests", "bids_made_missing"]
    detail: str


def unsettled(event: Event) -> list[Unsettled]:
    found = []
    if count := event.protests.filter(closed_at=None).count():
        sentence = ngettext("%(n)s protest is still open.", "%(n)s protests are still open.", count)
        found.append(Unsettled(code="open_protests", detail=sentence % {"n": count}))
    if count := len(waiting_ties(event)):
        sentence = ngettext(
            "%(n)s tie turns on bids made that were not entered.",
            "%(n)s ties turn on bids made that were not entered.",
            count,
        )
        found.append(Unsettled(code="bids_made_missing", detail=sentence % {"n": count}))
    return found


def unsettled_at_cut(event: Event) -> list[Unsettled]:
    """Empty unless the next draw is the one that makes a cut."""
    state = progress(event)
    at_cut = state.next_stage and next_draw.cut_into(event, state.next_stage, state) is not None
    return unsettled(event) if at_cut else []
