import pytest

from tests.support.building import new_event
from tests.support.registering import entered, open_form, sign_up, states
from tests.support.replies import undo_address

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
