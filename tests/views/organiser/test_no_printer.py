"""The page with every table's code, and the switch for the shared one."""

import pytest

from tests.support.building import BY, SHORT, draw, new_event, play
from tests.support.shared_codes import shared_address
from tournaments.common.addresses import qr_image
from tournaments.models import Member, Role, SharedCode
from tournaments.series.details import create_series
from tournaments.series.events import set_series
from tournaments.sheets import paper

CODES, SWITCH = "/o/selbu-open/codes/", "/o/selbu-open/codes/shared/"


@pytest.fixture
def event(organiser):
    return new_event(organiser, 8, rules=SHORT, stages=[{"sitting_count": 3}])


def shown(pages, event, query=""):
    text = pages.get(CODES + query).text
    return [
        (table.sitting.number, table.number)
        for table in event.tables.order_by("pk")
        if qr_image(f"http://testserver/t/{table.key}/")[-200:] in text
        and f"{table.code[:4]} {table.code[4:]}" in text
    ]


def test_the_page_follows_the_sittings(pages, event):
    assert "appear here when a draw is published" in pages.get(CODES).text
    one, two = draw(event)
    draw(event, force=True)
    play(one)
    assert shown(pages, event) == shown(pages, event, "?sitting=9") == [(1, 1), (1, 2)]
    assert shown(pages, event, "?sitting=2") == [(2, 1), (2, 2)]
    paper.set_on_paper(two, True, **BY)
    assert shown(pages, event) == [(2, 1), (2, 2)]


def test_the_shared_code_is_off_until_it_is_turned_on(pages, event):
    assert "/p/" not in pages.get(CODES).text
    assert "nothing was replaced" in pages.post(SWITCH, {"action": "replace"}, follow=True).text
    page = pages.post(SWITCH, {"action": "on"}, follow=True).text
    key = SharedCode.of(event).key
    assert f"http://testserver/p/{key}/" in page
    pages.post(SWITCH, {"action": "on"})
    assert SharedCode.of(event).key == key
    draw(event)
    assert "Next: play sitting 1" in pages.get("/o/selbu-open/").text
    event.tables.update(reprint=True)
    assert "must be printed again" not in pages.get("/o/selbu-open/").text
    pages.post(SWITCH, {"action": "off"})
    assert "must be printed again" in pages.get("/o/selbu-open/").text
    assert "Next: score cards for sitting 1" in pages.get("/o/selbu-open/").text


def test_a_series_code_is_not_for_one_who_organises_a_single_night(client, event, stranger):
    set_series(event, create_series(event.members.get().user, "Selbu BK"), **BY)
    Member.objects.create(event=event, user=stranger, role=Role.ORGANISER)
    address = shared_address(event)
    draw(event)
    client.force_login(stranger)
    assert address not in client.get(CODES).text
    assert len(shown(client, event)) == 2
    for action in ("replace", "off"):
        client.post(SWITCH, {"action": action})
    assert f"/p/{SharedCode.of(event).key}/" == address
