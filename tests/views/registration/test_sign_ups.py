from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.building import BY, draw, new_event
from tests.support.registering import entered, open_form, sign_up, states
from tests.support.replies import text, undo_address
from tournaments.players import sign_ups
from tournaments.players.entering import add_player

FORM, LIST = "/e/selbu-open/sign-up/", "/o/selbu-open/players/sign-ups/"


@pytest.fixture
def event(organiser):
    return new_event(organiser, 0)


def fill_in(visitor, name, key=None):
    key = key or visitor.get(FORM).context["form"]["key"].value()
    sent = {"name": name, "contact": "99887766", "key": key}
    return visitor.post(FORM, sent, format="multipart", follow=True)


def test_the_form_is_closed_until_the_organiser_opens_it(visitor, pages, event):
    assert "Sign-up is closed." in visitor.get(FORM).text
    late = fill_in(visitor, "Åse Vik")
    assert ("Sign-up is closed." in late.text, entered(event)) == (True, [])
    pages.post(LIST, {"open": "on", "cap": 2, "closes_at": "2999-05-01T18:00"})
    assert "2 places left." in visitor.get(FORM).text
    assert "Closes May 1, 2999 at 18:00." in visitor.get(FORM).text
    assert 'value="2999-05-01T18:00"' in pages.get(LIST).text


def test_the_private_link_shows_the_status_and_cancels(visitor, event):
    open_form(event, cap=1)
    first, second = fill_in(visitor, "Åse Vik"), fill_in(visitor, "Ola Li")
    assert "You have a place, with start number 1." in first.text
    assert "You are number 1 on the waiting list." in second.text
    cancelled = visitor.post(first.request["PATH_INFO"], follow=True)
    assert "Your sign-up is cancelled." in cancelled.text
    assert "You have a place" in visitor.get(second.request["PATH_INFO"]).text
    assert visitor.post(f"{FORM}{'x' * 22}/").status_code == 404


def test_a_form_sent_twice_is_one_sign_up_unless_the_name_differs(visitor, event):
    open_form(event)
    links = [fill_in(visitor, name, "k" * 22).redirect_chain for name in ("Åse", "Åse", "Ola")]
    assert links[0] == links[1] != links[2]
    assert entered(event) == ["Åse", "Ola"]


def test_only_the_organiser_sees_the_contact(visitor, pages, event):
    open_form(event)
    own = fill_in(visitor, "Åse Vik")
    public = visitor.get("/api/v1/events/selbu-open/standings/")
    assert "99887766" not in own.text + public.text + pages.get("/o/selbu-open/check-in/1/").text
    assert "99887766" in pages.get(LIST).text


def test_junk_is_removed_in_bulk_with_undo(pages, event):
    open_form(event, cap=1)
    rows = [sign_up(event, name) for name in ("Junk 1", "Junk 2", "Åse Vik", "Ola Li")]
    reply = pages.post(f"{LIST}remove/", {"chosen": [rows[0].pk, rows[1].pk]}, follow=True)
    assert states(event) == {"Åse Vik": "entered", "Ola Li": "waiting"}
    pages.post(undo_address(reply))
    pages.post(f"{LIST}{rows[3].pk}/admit/")
    assert entered(event) == ["Junk 1", "Ola Li"]


@pytest.fixture
def waiter(organiser):
    event = new_event(organiser, 3)
    open_form(event, cap=3)
    return sign_up(event, "Åse Vik")


@pytest.mark.parametrize("linked", [True, False], ids=["today", "as an earlier release left it"])
def test_a_waiter_added_at_the_door_has_a_place_and_can_cancel_it(visitor, pages, waiter, linked):
    pages.post("/o/selbu-open/check-in/walk-in/", {"name": "Åse Vik"})
    if not linked:
        waiter.event.sign_ups.update(player=None)
    assert "You have a place, with start number 4." in text(visitor, f"{FORM}{waiter.key}/")
    assert "is cancelled." in visitor.post(f"{FORM}{waiter.key}/", follow=True).text
    assert entered(waiter.event, "number") == [1, 2, 3]


def test_one_who_cancelled_and_was_then_entered_is_told_of_the_place(visitor, waiter):
    sign_ups.cancel(waiter)
    add_player(waiter.event, "Åse Vik", **BY)
    said = text(visitor, f"{FORM}{waiter.key}/")
    assert "Åse Vik has a place, with start number 4." in said
    assert "cancelled" not in said


def test_after_the_draw_a_waiter_is_promised_nothing(visitor, waiter):
    draw(waiter.event)
    said = text(visitor, f"{FORM}{waiter.key}/")
    assert ("no longer moves" in said, "moved up" in said) == (True, False)


def test_a_lost_link_is_found_by_the_same_browser_and_by_the_organiser(visitor, pages, event):
    open_form(event)
    links = [fill_in(visitor, name).request["PATH_INFO"] for name in ("Åse Vik", "Ola Li")]
    other = sign_up(event, "Eva Moe")
    draw(event)
    assert f'href="{FORM}"' in visitor.get("/e/selbu-open/").text
    found = visitor.get(FORM).text
    assert [link in found for link in (*links, other.key)] == [True, True, False]
    assert all(link in pages.get(LIST).text for link in links)
    assert other.key in pages.get("/o/selbu-open/players/3/").text
    assert other.key not in pages.get("/o/selbu-open/check-in/3/").text


def test_the_sign_up_button_goes_at_closing_time(visitor, event, monkeypatch):
    closes = timezone.now() + timedelta(hours=1)
    open_form(event, closes_at=closes)
    before = visitor.get("/e/selbu-open/")
    assert ">Sign up<" in before.text
    monkeypatch.setattr(timezone, "now", lambda: closes)
    after = visitor.get("/e/selbu-open/", headers={"If-None-Match": before["ETag"]})
    assert (after.status_code, ">Sign up<" in after.text) == (200, False)
