import pytest
from django.urls import reverse

from scoring import house_rules
from tests.support.building import draw
from tests.support.formats import quick_event
from tournaments.models import Event, Guest, Member, Role
from tournaments.views.organiser.urls import _event as routes

NEW = {"name": "NM", "language": "nb", "format": "club_night", "preset": "v1"}


def test_an_empty_list_says_how_to_begin(pages):
    assert "Hold your first event" in pages.get("/o/").text


def test_organisers_see_only_their_own_events(pages, organiser, stranger):
    quick_event(organiser, 3, name="Mine")
    quick_event(stranger, name="Theirs")
    page = pages.get("/o/").text
    assert ("Mine" in page, "3 players" in page, "Theirs" in page) == (True, True, False)


@pytest.mark.parametrize("role", [None, Role.DESK])
def test_outsiders_reach_no_page_and_the_desk_only_the_control_page(
    pages, organiser, stranger, role
):
    event = quick_event(stranger)
    draw(event)
    if role:
        Member.objects.create(event=event, user=organiser, role=role)
    known = {"pk": event.stages.get().pk, "sitting": 1, "number": 2}
    reached = []
    for route in routes:
        arguments = {name: known[name] for name in route.pattern.converters}
        if (
            pages.post(reverse(route.name, kwargs={"slug": event.slug, **arguments})).status_code
            != 404
        ):
            reached.append(route.name)
    assert reached == (["control"] if role else [])


@pytest.mark.parametrize(
    ("format", "ranking", "stages"),
    [
        ("game", "points", [(1, "spread", None)]),
        ("club_night", "points", [(3, "spread", None)]),
        ("championship", "placement", [(4, "spread", None), (1, "standing", 4)]),
    ],
)
def test_each_ready_format(pages, format, ranking, stages):
    assert pages.post("/new/", NEW | {"format": format}).url == "/o/nm/"
    event = Event.objects.get()
    assert event.ranking == ranking
    assert list(event.stages.values_list("sitting_count", "seating", "cut")) == stages


def test_formats_show_how_long_they_take(pages):
    # A game is 56 min 40 s, with ten minutes between games.
    lengths = [length for *_, length in pages.get("/new/").context["formats"]]
    assert lengths == ["about 55 min", "about 3 h 15 min", "about 5 h 30 min"]


def test_every_house_rule_can_be_set(pages):
    made = {"base": 5, "per_trick": 2, "per_trick_squared": 1, "zero_bid": 0}
    missed = {"per_trick_taken": 1, "per_trick_off": -5, "growth": "triangular"}
    plain = {"max_players": 7, "trump": "spades", "changer": "dealer", "forehead": True}
    ladder = {"ladder": "own", "cards": "3-1", "trump_markers": "off"}
    pages.post("/new/", NEW | made | missed | plain | ladder)
    assert Event.objects.get().game_rules == house_rules.from_data(
        plain | {"cards": [3, 2, 1], "trump_markers": False, "made": made, "missed": missed}
    )


def test_a_faulty_rule_keeps_what_was_typed(pages):
    page = pages.post("/new/", NEW | {"venue": "<Hallen>", "ladder": "own", "cards": "sju"}).text
    assert "Write the rounds as" in page
    assert 'value="&lt;Hallen&gt;"' in page
    assert "<details open>" in page
    assert not Event.objects.exists()


def test_a_preview_creates_nothing(pages):
    page = pages.get("/new/", NEW | {"preset": "v2", "preview": ""}).text
    assert "3 players: 17 rounds." in page
    assert not Event.objects.exists()


def test_an_invited_helper_cannot_create_events(pages, api, organiser):
    quick_event(organiser)
    Guest.objects.create(user=organiser)
    assert "/new/" not in pages.get("/o/").text
    assert pages.post("/new/", NEW).status_code == 403
    assert api.post("/api/v1/events/", {"name": "NM"}).status_code == 403
    pages.post("/o/selbu-open/settings/copy/", {"name": "NM"})
    assert Event.objects.count() == 1


def test_an_event_is_copied_with_its_players(pages, organiser):
    quick_event(organiser)
    reply = pages.post("/o/selbu-open/settings/copy/", {"name": "Prøve", "with_players": "on"})
    assert (reply.url, Event.objects.get(slug="prove").players.count()) == ("/o/prove/", 8)
