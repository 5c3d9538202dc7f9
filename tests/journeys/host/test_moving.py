"""Odd moves to a spare. The site under its other name stands for the spare."""

import pytest
from playwright.sync_api import expect

from tests.journeys.host.game import ONE, TWO, enter_round, stored
from tests.support.browsing import HALL
from tests.support.building import BY, change
from tests.support.tapping import expect_round, expect_saved, press
from tournaments.copies import links
from tournaments.core.homes import homes_of
from tournaments.models import Follower
from tournaments.sheets import corrections

NO_ROOM_FOR_STEPS = """{
  const set = Storage.prototype.setItem;
  Storage.prototype.setItem = function (name, value) {
    if (name.includes("step.")) throw new DOMException("", "QuotaExceededError");
    set.call(this, name, value);
  };
}"""


@pytest.fixture
def newer_home(server, table):
    event = table.event
    change(event, home_secret="s" * 22)
    link = links.address_of(server, "spare", "ACDEFHJKMNPR")
    Follower.objects.create(event=event, kind="spare", link=link, slug=event.slug)
    return homes_of(event) | {"generation": 5}


def play_past_the_home(phone, address):
    phone.goto(address)
    enter_round(phone, *ONE)
    expect_saved(phone)
    phone.context.route(f"*://{HALL}:*/api/**", lambda route: route.abort())
    enter_round(phone, *TWO)


def answer(phone, homes):
    headers = {"Access-Control-Allow-Origin": "*"}
    phone.context.route("**/home/", lambda route: route.fulfill(json=homes, headers=headers))


def test_a_table_that_the_spare_lacks_keeps_its_rounds_for_the_new_card(
    server, table, newer_home, new_phone, link
):
    phone, old_key = new_phone(), table.key
    play_past_the_home(phone, link(table))
    answer(phone, newer_home | {"identity": "another event's"})
    for _answer in range(2):
        phone.context.wait_for_event("response", lambda reply: "/home/" in reply.url)
    assert HALL in phone.url

    corrections.replace_key(table, **BY)
    table.rounds.all().delete()
    answer(phone, newer_home)
    phone.wait_for_url(f"{server}/t/{old_key}/")
    expect(phone.locator("#stranded table")).to_have_count(2)

    phone.goto(f"{server}/t/{table.key}/#moved=cut-short")
    press(phone, "adopt")
    expect_round(phone, 3)
    expect_saved(phone)
    assert stored(table) == [ONE, TWO]


def test_a_phone_with_full_storage_keeps_its_rounds_in_the_address(
    server, table, newer_home, new_phone, link
):
    phone = new_phone()
    phone.context.add_init_script(NO_ROOM_FOR_STEPS)
    play_past_the_home(phone, link(table))
    phone.context.route(f"{server}/api/v1/sheets/**", lambda route: route.abort())
    answer(phone, newer_home)
    expect(phone.locator("#moved")).to_be_visible()
    expect(phone.locator("#status")).to_contain_text("1 round waiting")

    phone.on("dialog", lambda dialog: dialog.accept())
    phone.reload()
    phone.context.unroute(f"{server}/api/v1/sheets/**")

    expect_round(phone, 3)
    expect_saved(phone)
    assert stored(table) == [ONE, TWO]
