import html
import re

import pytest
from django.urls import reverse

from tests.support.building import ORGANISER, new_event, play
from tests.support.replies import fetch
from tournaments.common.addresses import qr_image
from tournaments.demo import championship
from tournaments.events import details
from tournaments.models import Event, Player
from tournaments.players import entering


@pytest.fixture
def event(organiser):
    event = championship.start_demo(organiser)
    details.change_details(event, name="Selbu Open", by=ORGANISER)
    return event


def test_an_empty_list_offers_the_demo_and_one_click_starts_it(pages):
    assert "Start a demo" in pages.get("/o/").text
    page = pages.post("/demo/", follow=True)
    assert page.redirect_chain == [("/o/demo-championship/", 302)]
    assert "Table 1 is yours" in page.text
    assert "DEMO · Demo championship" in pages.get("/o/").text


def test_only_an_organiser_can_start_one(visitor):
    assert visitor.post("/demo/")["Location"].startswith(reverse("sign_in"))
    assert not Event.objects.exists()


def test_the_control_page_has_a_code_only_where_a_phone_can_follow_it(pages, event):
    sheet = f"/t/{event.tables.get(number=1).key}/"
    hall = pages.get(f"/o/{event.slug}/", headers={"Host": "hall.test"}).text
    alone = pages.get(f"/o/{event.slug}/", headers={"Host": "localhost"}).text
    assert qr_image(f"http://hall.test{sheet}") in html.unescape(hall)
    assert "QR code for your table" not in alone
    assert f'href="{sheet}"' in alone


def test_every_kind_of_page_is_marked_whatever_the_demo_is_called(pages, event):
    routes = ("control", "players", "check_in", "desk", "prints", "settings", "incidents")
    routes += ("public", "public_seating", "public_rules", "hall")
    addresses = [reverse(route, args=[event.slug]) for route in routes]
    addresses.append(reverse("host", args=[event.tables.first().key]))
    for address in addresses:
        assert "<strong>DEMO</strong>" in pages.get(address, follow=True).text, address


def test_every_print_is_marked_whatever_the_demo_is_called(pages, event):
    for table in event.tables.all():
        play(table, 1)
    overview = pages.get(reverse("prints", args=[event.slug])).text
    addresses = set(re.findall(r'(?:href|action|formaction)="([^"?]+\.(?:pdf|html))', overview))
    assert len(addresses) >= 9
    for address in addresses:
        page = fetch(pages, f"{address}?browser=1&anyway=1&tables=2")
        printed = b"".join(page).decode().partition("</head>")[2]
        assert "DEMO · Selbu Open" in printed, address


def test_a_real_event_is_not_marked(pages, organiser):
    assert "DEMO" not in pages.get(f"/o/{new_event(organiser).slug}/").text


def test_one_click_deletes_it(pages, event):
    page = pages.post(f"/o/{event.slug}/demo/delete/", follow=True)
    assert "The demo is deleted." in page.text
    assert not Event.objects.exists()


def test_that_click_deletes_neither_a_real_event_nor_a_demo_with_added_players(
    pages, organiser, event
):
    entering.enter(event, [Player(name="Åse Bø", number=0)], by=ORGANISER)
    for kept in (event, new_event(organiser, championship.PLAYERS)):
        reply = pages.post(f"/o/{kept.slug}/demo/delete/")
        assert reply["Location"] == f"/o/{kept.slug}/delete/"
    assert Event.objects.count() == 2


def test_the_control_page_leads_to_what_there_is_to_see(pages, event):
    sights = pages.get(f"/o/{event.slug}/").text.partition('id="demo-sights"')[2]
    addresses = re.findall(r'href="([^"]+)"', sights.partition("</nav>")[0])
    words = ("Coffee and waffles", "Veteran", "Fjordstikk", "B final", "Demo club", "spare")
    for address, word in zip(addresses, words, strict=True):
        assert word in pages.get(address).text, address
