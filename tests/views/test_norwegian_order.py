"""No database's collation gives this order, so a list that is sorted in SQL fails here."""

import pytest
from django.urls import reverse

from tests.support.building import ORGANISER, draw, new_event
from tournaments.players.entering import add_player

IN_ORDER = ["anna Li", "Émil Li", "Frida Li", "Zara Li", "Ærle Li", "Øyvind Li", "Åse Li"]


@pytest.mark.parametrize("route", ["public_seating", "check_in", "players", "incidents"])
def test_names_are_listed_in_norwegian_order(organiser, pages, route):
    event = new_event(organiser, 0)
    for name in sorted(IN_ORDER, key=len):
        add_player(event, name, by=ORGANISER)
    draw(event)
    text = pages.get(reverse(route, args=[event.slug]), {"by": "name"}).text
    assert sorted(IN_ORDER, key=text.index) == IN_ORDER
