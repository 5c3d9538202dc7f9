"""Score cards carry this computer's codes, so only the one that runs the event gives them."""

import pytest

from tests.support.building import draw, new_event
from tournaments.models import Event


@pytest.mark.parametrize("copy", ["", *Event.Copy.values])
def test_a_copy_neither_offers_nor_gives_score_cards(api, pages, organiser, copy):
    event = new_event(organiser)
    draw(event)
    event.tables.update(reprint=True)
    Event.objects.filter(pk=event.pk).update(copy=copy)

    for page in ("", "print/", "desk/1/1/", "incidents/1/1/"):
        offered = "score-cards.pdf" in pages.get(f"/o/{event.slug}/{page}").text
        assert offered == (not copy)
    if copy:
        answer = api.get(f"/api/v1/events/{event.slug}/sittings/1/score-cards.pdf")
        assert answer.status_code == 409
