"""What open pages and the organiser are told of spares, before and after a take-over."""

import json
import re

from django.test import Client

from tests.support.building import BY, change, draw, new_event, play
from tests.support.serving import wait_until
from tests.support.shared_codes import phone_of, place, where
from tests.support.streams import block, listening, message
from tournaments.copies import links, sending, taking_over
from tournaments.models import Follower
from tournaments.series import shared_code

SPARE = "http://127.0.0.1:9"
KEY = "ACDEFHJKMNPR"
CONTROL = "/o/selbu-open/"


def follower(event, kind="spare"):
    link = links.address_of(SPARE, kind, KEY)
    return Follower.objects.create(event=event, kind=kind, link=link, slug="there")


def homes(lines):
    while (found := block(lines))[0] != "event: homes":
        pass
    assert KEY not in found[1]
    return json.loads(found[1].removeprefix("data: "))


def test_an_open_stream_hears_of_pairing_faults_removal_and_standing_down(server, organiser):
    event = new_event(organiser, 4)
    address = f"{server}/api/v1/events/{event.slug}/stream/"
    with listening(f"{address}?homes") as page, listening(address) as program:
        message(program)
        change(event, home_secret="s" * 22)
        assert homes(page)["spares"] == []
        follower(event, "public")
        spare = follower(event)
        assert homes(page)["spares"] == [{"site": SPARE, "slug": "there", "in_touch": True}]
        Follower.objects.update(fault="unreachable")
        assert homes(page)["spares"][0]["in_touch"] is False
        sending.remove_follower(spare)
        assert homes(page)["spares"] == []
        taking_over.stand_down(event, 5)
        assert homes(page)["is_home"] is False
        # A program that has not asked gets nothing but messages.
        while message(program)["revision"] < event.revision:
            pass


def test_only_the_question_about_the_home_is_open_to_other_sites(db, organiser):
    event = new_event(organiser, 4)
    (table,) = draw(event)
    change(event, home_secret="s" * 22)
    follower(event)
    visitor = Client(headers={"Origin": SPARE})

    answer, page = (
        visitor.get(f"/api/v1/events/{event.slug}/home/"),
        visitor.get(f"/t/{table.key}/"),
    )

    assert answer["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in visitor.get(f"/api/v1/sheets/{table.key}/")
    assert json.loads(re.search('id="homes-data"[^>]*>(.*?)<', page.text)[1]) == answer.json()
    assert not re.search(f"{KEY}|{event.home_secret}", answer.text + page.text)


def test_a_phone_without_cookies_gets_its_code_and_name_by_the_way_back(db, organiser):
    event = new_event(organiser, 8)
    draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])
    way_back = place(phone_of(event.players.get(number=6)))["way_back"]

    def arrives(address):
        (moved := Client()).get(address)
        return where(moved)

    assert arrives(way_back) == "no_code"
    change(event, generation=5)
    assert arrives(way_back) == (1, 2)
    for odd in ("player=5", "player=%00", "player=%C3%A6"):
        assert arrives(way_back.replace("player=6", odd)) == "no_code"
    assert arrives(f"{way_back}%C3%A6") == "no_code"
    shared_code.replace(event, **BY)
    assert arrives(way_back) == "no_code"


def test_the_control_page_lists_the_cards_to_print_until_they_are_printed(pages, organiser):
    event = new_event(organiser, 12)
    tables = draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
    play(tables[1])
    event.tables.update(printed_address="http://old.test")
    change(event, printed_address="http://old.test")
    event.copy = "spare"
    event.save(update_fields=["copy"])
    organiser.copy_links.create(kind="spare", key=KEY, event=event)
    taking_over.take_over(event, organiser, **BY)

    page = pages.get(CONTROL, HTTP_HOST="hall.test").text

    notice = re.search('id="cards-after-take-over".*?</a>', page, re.DOTALL)[0]
    assert "Sitting 1: table 1, 3<" in notice
    assert "moved-address" not in page
    button = re.search('href="(.*?)"', notice)[1].replace("&amp;", "&")
    wait_until(lambda: pages.get(button, HTTP_HOST="hall.test").status_code == 200)
    assert "cards-after-take-over" not in pages.get(CONTROL, HTTP_HOST="hall.test").text
