import pytest
from django.urls import reverse

from tests.support.building import ORGANISER, draw, new_event
from tests.support.registering import entered, open_form, sign_up
from tests.support.replies import undo_address
from tests.support.storage import queries
from tournaments.models import Member, Role
from tournaments.players.editing import edit
from tournaments.players.entering import add_player

PLAYERS, DOOR = "/o/selbu-open/players/", "/o/selbu-open/check-in/"


@pytest.fixture
def event(organiser):
    event = new_event(organiser, 0)
    for name in ("Åse Vik", "Øystein Ødegård", "Zara Li", "Ærle Moe", "ola Lien", "Émil Solli"):
        add_player(event, name, "Selbu" if name == "Zara Li" else "", by=ORGANISER)
    return event


def shown(reply):
    return [player.name for player in reply.context["listing"].players]


@pytest.mark.parametrize("address", [PLAYERS, DOOR])
def test_names_are_in_norwegian_order(pages, event, address):
    expected = ["Émil Solli", "ola Lien", "Zara Li", "Ærle Moe", "Øystein Ødegård", "Åse Vik"]
    assert shown(pages.get(address)) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("odegard", ["Øystein Ødegård"]),
        ("Oedegaard, oy", ["Øystein Ødegård"]),
        ("li", ["ola Lien", "Zara Li", "Émil Solli"]),
        ("selbu", ["Zara Li"]),
        ("#4", ["Ærle Moe"]),
        ("\x00qq%", []),
    ],
)
def test_the_search_forgives(pages, event, typed, expected):
    assert shown(pages.get(DOOR, {"q": typed, "page": "x", "show": "?"})) == expected


def test_after_adding_the_focus_is_ready_for_the_next(pages, event):
    reply = pages.post(PLAYERS, {"name": "Eva Dahl"}, follow=True)
    assert "Eva Dahl is entered, with start number 7." in reply.text
    assert "autofocus" in str(reply.context["form"]["name"])


def test_a_refusal_stands_beside_its_field_and_keeps_what_was_typed(pages, event):
    form = pages.post(PLAYERS, {"name": "Eva Dahl", "number": 1}).context["form"]
    assert form.errors == {"number": ["Start number 1 belongs to Åse Vik."]}
    assert form["name"].value() == "Eva Dahl"


def test_ticking_all_means_all_that_match_and_can_be_undone(pages, event):
    sent = {"action": "paid", "everyone": "on", "q": "li"}
    reply = pages.post(f"{PLAYERS}chosen/", sent, follow=True)
    assert entered(event, "paid") == [False, False, True, False, True, True]
    pages.post(undo_address(reply))
    assert entered(event, "paid") == [False] * 6


def test_ticked_players_can_be_given_a_class_or_removed(pages, event):
    pages.post(f"{PLAYERS}chosen/", {"action": "category", "category": "Junior", "chosen": [1, 2]})
    pages.post(f"{PLAYERS}chosen/", {"action": "remove", "chosen": [2, 3, 4, 5, "x", "9" * 30]})
    assert entered(event, "name", "category") == [("Åse Vik", "Junior"), ("Émil Solli", "")]


def test_wishes_are_added_and_taken_away_on_the_players_page(pages, event):
    sent = {"name": "Åse Vik", "initial-name": "Åse Vik", "fixed_table": 2, "keeps_score": "on"}
    pages.post(f"{PLAYERS}1/", sent | {"also_apart": 2})
    pages.post(f"{PLAYERS}1/", sent | {"apart": [2], "also_apart": 3})
    player = event.players.first()
    assert (player.fixed_table, player.keeps_score, player.apart.count()) == (2, True, 2)
    pages.post(f"{PLAYERS}1/", sent | {"apart": [3]})
    assert [other.number for other in player.apart.all()] == [3]


def test_a_note_from_one_phone_keeps_a_name_mended_on_another(pages, event):
    edit(event.players.first(), name="Åse Wiik", by=ORGANISER)
    pages.post(f"{DOOR}1/", {"name": "Åse Vik", "initial-name": "Åse Vik", "note": "Owes 50"})
    assert entered(event, "name", "note")[0] == ("Åse Wiik", "Owes 50")


def test_two_phones_that_tick_the_same_player_agree(pages, event):
    for sent in ({"checked_in": 1}, {"paid": 1}, {"checked_in": 1}):
        assert pages.post(f"{DOOR}1/tick/", sent).status_code == 204
    assert entered(event, "checked_in", "paid")[:2] == [(True, True), (False, False)]
    assert "Åse Vik" not in shown(pages.get(DOOR, {"show": "missing"}))


def test_the_door_shows_which_tables_those_checked_in_give(pages, organiser):
    event = new_event(organiser, 12)
    event.players.filter(number__lte=11).update(checked_in=True)
    event.players.filter(number=1).update(withdrawn=True)
    text = " ".join(pages.get(DOOR).text.split())
    assert "10 of 11 are here" in text
    assert "That gives 1 table of 4 + 2 tables of 3." in text


def test_the_door_tells_a_latecomer_their_table(pages, event):
    draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    assert "<b>Table 2</b>" in pages.get(DOOR, {"q": "moe"}).text


def test_the_desk_runs_the_door_but_not_the_list(client, stranger, event):
    Member.objects.create(event=event, user=stranger, role=Role.DESK)
    client.force_login(stranger)
    client.post(f"{DOOR}walk-in/", {"name": "Eva Dahl", "paid": "on"})
    assert entered(event, "name", "checked_in", "paid")[-1] == ("Eva Dahl", True, True)
    reply = client.post(f"{DOOR}1/", {"replace": 1, "other-name": "Liv Berg"}, follow=True)
    assert entered(event)[0] == "Liv Berg"
    client.post(undo_address(reply))
    assert entered(event)[0] == "Åse Vik"
    for page in ("", "1/", "1/anonymise/", "1/remove/", "chosen/", "import/", "sign-ups/"):
        assert client.post(PLAYERS + page).status_code == 404


def test_an_outsider_finds_no_door(client, stranger, event):
    client.force_login(stranger)
    for page in ("", "1/", "1/tick/", "walk-in/"):
        assert client.post(DOOR + page, {"checked_in": 1}).status_code == 404


def test_queries_do_not_grow_with_the_players(pages, organiser):
    def counts(size):
        event = new_event(organiser, size)
        open_form(event)
        for number in range(size // 20):
            sign_up(event, f"Signed Up {number}")
        routes = [["players"], ["check_in"], ["sign_ups"], ["sign_up"], ["player", 1]]
        addresses = [reverse(name, args=[event.slug, *more]) for name, *more in routes]
        bulk, everyone = f"{addresses[0]}chosen/", {"everyone": "on", "action": "check_in"}
        return [
            *(queries(pages.get, address) for address in addresses),
            queries(pages.post, bulk, everyone),
            queries(pages.post, f"{addresses[1]}1/tick/", {"paid": 1}),
        ]

    assert counts(20) == counts(200)


def test_the_door_stays_light_at_a_thousand_players(pages, organiser):
    new_event(organiser, 1000)
    assert len(pages.get(DOOR).content) < 80_000
    assert shown(pages.get(DOOR, {"q": "1000"})) == ["Player 1000"]
