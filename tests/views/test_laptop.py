import os

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from tests.support.building import PASSWORD, draw, new_event
from tests.support.laptop import AT_THE_LAPTOP, CABLE, WIFI
from tests.support.replies import ENGLISH
from tournaments.common.addresses import qr_image
from tournaments.laptop import links, phones

CONTROLS = [
    *(f"/computer/{name}/" for name in ("let-in", "shut-out", "address", "port", "stop")),
    *("/backups/restore/", "/backups/restore/abc/"),
]
ELSEWHERE = [
    {"REMOTE_ADDR": "192.0.2.50"},
    {"SERVER_NAME": WIFI},
    {"HTTP_HOST": "cup.example.org"},
    {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
    {"HTTP_FORWARDED": "for=192.0.2.50"},
    {"HTTP_VIA": "1.1 proxy"},
    {"HTTP_X_FORWARDED_PROTO": "http"},
    {"HTTP_X_REAL_IP": "192.0.2.50"},
    {"SERVER_PROTOCOL": "HTTP/1.0"},
]
NEW = {"password": "another long one", "password_again": "another long one"}


@pytest.fixture
def browser(laptop, db):
    return Client(headers=ENGLISH, **AT_THE_LAPTOP)


def test_the_controls_are_for_the_first_organiser_at_the_laptop(first, browser, stranger, settings):
    def is_refused(client, **how):
        statuses = {client.post(address, **how).status_code for address in CONTROLS}
        return statuses == {404} and "/computer/stop/" not in client.get("/computer/", **how).text

    assert "/computer/stop/" in first.get("/computer/").text
    assert [how for how in ELSEWHERE if not is_refused(first, **how)] == []
    browser.force_login(stranger)
    assert is_refused(browser)
    settings.SITE_URL = "https://cup.example.org"
    assert is_refused(first)
    assert not phones.are_let_in()


def test_a_proxy_that_rewrites_the_host_has_its_forms_refused(first, organiser):
    proxied = Client(enforce_csrf_checks=True, **AT_THE_LAPTOP)
    proxied.force_login(organiser)
    form = {"csrfmiddlewaretoken": proxied.get("/computer/").cookies["csrftoken"].value}
    assert proxied.post(CONTROLS[0], form, HTTP_ORIGIN="http://cup.test").status_code == 403
    assert proxied.post(CONTROLS[0], form, HTTP_ORIGIN="http://127.0.0.1:8000").status_code == 302


def test_qr_codes_follow_the_choices_at_once(first, organiser):
    draw(event := new_event(organiser, 4))

    def carried():
        hall = first.get("/e/selbu-open/hall/").text
        cards = first.get(
            reverse("score_cards", args=[event.slug, 1]), {"browser": 1, "anyway": 1}
        ).text
        return {
            ip
            for ip in ("127.0.0.1", WIFI, CABLE)
            if escape(qr_image(f"http://{ip}:8000/e/{event.slug}/")) in hall
            and f"{ip}:8000" in cards
        }

    assert carried() == {"127.0.0.1"}
    assert "/computer/let-in/" in first.get("/o/selbu-open/").text
    assert f"Phones can now open http://{WIFI}:8000." in first.post(CONTROLS[0], follow=True).text
    assert carried() == {WIFI}
    assert "no longer has that address" in first.post(CONTROLS[2], {"address": "192.0.2.9"}).text
    first.post(CONTROLS[2], {"address": CABLE})
    assert carried() == {CABLE}
    first.post(CONTROLS[1])
    assert carried() == {"127.0.0.1"}


def test_a_new_password_needs_a_fresh_link_and_the_laptop(browser, organiser, data_folder):
    def resets(**how):
        browser.post("/new-password/", {"account": organiser.pk, **NEW}, **how)
        organiser.refresh_from_db()
        return not organiser.check_password(PASSWORD)

    assert not resets()
    old = links.new_key()
    os.utime(next(data_folder.glob("links/*")), (0, 0))
    for key in (old, "guessed"):
        assert browser.get(f"/opened/{key}/").url == "/sign-in/"
    link = f"/opened/{links.new_key()}/"
    for how in ELSEWHERE:
        browser.get(link, **how)
    assert not resets()

    browser.get(link)
    assert not any(resets(**how) for how in ELSEWHERE)
    assert "differ" in browser.post("/new-password/", NEW | {"password_again": "x"}).text
    assert resets()
    assert browser.get("/o/").status_code == 200
    browser.get(link)
    assert 'name="password"' not in browser.get("/new-password/").text


def test_a_link_leads_to_the_first_account_while_there_is_none(browser):
    one, another = (browser.get(f"/opened/{links.new_key()}/").url for _start in range(2))
    assert (one[:6], another) == ("/join/", one)
    assert Client(**AT_THE_LAPTOP).get("/opened/guessed/").url == "/sign-in/"


@pytest.mark.parametrize("odd", ["a\0b", "9" * 5000, "-1", "../bondebridge.sqlite3"])
def test_odd_input_changes_nothing(first, odd):
    first.get(f"/opened/{links.new_key()}/")
    fields = dict.fromkeys(("address", "port", "backup", "account", "shown_at"), odd) | NEW
    for address in (*CONTROLS[2:4], *CONTROLS[5:], "/new-password/"):
        page = first.post(address, fields, follow=True).text
        assert any(mark in page for mark in ("errorlist", "notice error", "out of date")), address
