"""A page that was opened before a start number passed to someone else."""

import re

import pytest

from tests.support.building import BY, SHORT, draw, new_event, play, player
from tests.support.registering import entered
from tests.support.replies import undo_address, words
from tournaments.models import Member, Role
from tournaments.players.editing import edit, replace
from tournaments.players.entering import add_player
from tournaments.players.removing import remove

EVENT = "/o/selbu-open/"
# The page, where its form posts, and what.
FORMS = [
    ("players/4/", "players/4/", {"name": "Player 4", "note": "Late"}),
    ("players/4/", "players/4/remove/", {}),
    ("players/1/", "players/1/", {"name": "Player 1", "also_apart": 4}),
    ("players/4/anonymise/", "players/4/anonymise/", {"sure": "on"}),
    ("players/", "players/chosen/", {"action": "remove", "chosen": [3, 4]}),
    ("players/", "players/chosen/", {"action": "paid", "everyone": "on"}),
    ("check-in/", "check-in/4/tick/", {"paid": 1}),
    ("check-in/4/", "check-in/4/", {"name": "Player 4", "note": "Late"}),
    ("check-in/4/", "check-in/4/", {"replace": 1, "other-name": "Ola Li"}),
    ("incidents/", "incidents/", {"incident": "withdraw", "withdraw-player": 4}),
    ("incidents/player/4/", "incidents/player/4/", {"incident": "withdraw", "withdraw-player": 4}),
]


@pytest.fixture
def event(organiser):
    return new_event(organiser, 4, rules=SHORT)


def opened(pages, page, address, sent):
    """Opens the page, and returns what sends its form later."""
    markup = pages.get(EVENT + page).text
    forms = re.findall(r"<form[^>]*method=\"post\".*?</form>", markup, re.DOTALL)
    own = [form for form in forms if f'action="{EVENT}{address}"' in form] or forms
    if "incident" in sent:
        own = [form for form in forms if f'name="incident" value="{sent["incident"]}"' in form]
    made_for = re.search(r'name="made_for" value="([^"]*)"', "".join(own))[1]
    headers = {"Referer": f"http://testserver{EVENT}{page}", "Accept": "text/html"}
    return lambda: pages.post(
        EVENT + address, sent | {"made_for": made_for}, headers=headers, follow=True
    )


def typed_again(event):
    remove(event, [4], **BY)
    add_player(event, "Åse Vik", number=4, **BY)


def handed_over(event):
    replace(player(event, 4), "Åse Vik", **BY)


def typed_over(event):
    edit(player(event, 4), name="Åse Vik", **BY)


@pytest.mark.parametrize("passed_on", [typed_again, handed_over, typed_over])
def test_no_form_lands_on_the_numbers_next_holder(pages, event, passed_on):
    tabs = [opened(pages, *form) for form in FORMS]
    passed_on(event)
    before = list(event.players.values()), event.changes.count()
    for form, send in zip(FORMS, tabs, strict=True):
        assert "start number 4 now belongs to Åse Vik." in words(send().text), form
    assert (list(event.players.values()), event.changes.count()) == before


def test_a_form_about_a_removed_player_says_so(pages, event):
    forms = [form for form in FORMS if "also_apart" not in form[2]]
    tabs = [opened(pages, *form) for form in forms]
    remove(event, [4], **BY)
    for form, send in zip(forms, tabs, strict=True):
        assert "start number 4 has been removed" in words(send().text), form


@pytest.mark.parametrize("form", FORMS)
def test_a_mended_spelling_or_another_players_change_outdates_no_form(pages, event, form):
    send = opened(pages, *form)
    edit(player(event, 4), name="Playyer 4", **BY)
    if "everyone" not in form[2]:
        replace(player(event, 2), "Åse Vik", **BY)
    before = event.changes.count()
    send()
    assert event.changes.count() > before


def test_the_buttons_that_lead_on_name_the_player_too(pages, event):
    links = re.findall(r'href="([^"#]*made_for[^"#]*)', pages.get(f"{EVENT}players/4/").text)
    assert [pages.get(link).status_code for link in links] == [200] * 3
    handed_over(event)
    assert all("now belongs to Åse Vik" in pages.get(link, follow=True).text for link in links)


def test_ticking_all_spares_those_who_came_after_the_page(pages, event):
    send = opened(pages, "players/", "players/chosen/", {"action": "remove", "everyone": "on"})
    add_player(event, "Åse Vik", **BY)
    assert "4 players removed." in send().text
    assert entered(event) == ["Åse Vik"]


def test_the_desk_mends_a_spelling_but_gives_no_scores_away(pages, stranger, event):
    edit(player(event, 1), name="Ola Hasnen", **BY)
    play(draw(event)[0], 1)
    Member.objects.create(event=event, user=stranger, role=Role.DESK)
    pages.force_login(stranger)
    form = pages.post(f"{EVENT}check-in/1/", {"name": "Liv Berg", "note": "x"}).context["form"]
    assert "“Liv Berg” looks like another person" in form.errors["name"][0]
    assert entered(event, "name", "note")[0] == ("Ola Hasnen", "")
    reply = pages.post(f"{EVENT}check-in/1/", {"name": "Ola Hansen"}, follow=True)
    assert "Ola Hasnen is now called Ola Hansen." in reply.text
    pages.post(undo_address(reply))
    assert entered(event, "label")[0] == "Ola Hasnen"


def test_an_organiser_may_put_any_name_on_scores_and_undo_it(pages, event):
    play(draw(event)[0], 1)
    before = list(event.players.values())
    reply = pages.post(f"{EVENT}players/1/", {"name": "Liv Berg", "club": "Selbu"}, follow=True)
    assert entered(event)[0] == "Liv Berg"
    pages.post(undo_address(reply))
    assert list(event.players.values()) == before
