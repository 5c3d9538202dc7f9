import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from tests.support.building import save
from tests.support.cards import CARD, MADE, POINTS, make_helper, now, version
from tests.support.replies import refusal

SITTING = "/api/v1/events/selbu-open/sittings/1/"
TABLE = f"{SITTING}tables/1/"
ROUNDS = [{"bids": entry.bids, "tricks": entry.tricks} for entry in CARD]


def put_card(api, **more):
    seen = api.get(f"{TABLE}card/").json()["version"]
    return api.put(f"{TABLE}card/", {"version": seen, "rounds": ROUNDS, **more})


def upload(api, *names):
    """The first name bid and took the one trick, and the last bid one too."""
    rows = [
        f"1,{name},{int(name in (names[0], names[-1]))},{int(name == names[0])}" for name in names
    ]
    text = "\n".join(["round,player,bid,tricks", *rows])
    file = SimpleUploadedFile("card.csv", text.encode())
    return api.post(f"{TABLE}card/file/", {"file": file}, format="multipart")


def test_a_card_is_saved_reset_and_put_back(api, table):
    assert put_card(api, confirm=True).json()["confirmed"]
    assert refusal(api.post(f"{TABLE}reset/", {})) == (409, "sheet_confirmed")
    assert not api.post(f"{TABLE}reopen/", {"reason": "Disputed"}).json()["confirmed"]
    reset = api.post(f"{TABLE}reset/", {}).json()
    assert reset["rounds"] == []
    api.post(f"{TABLE}history/{reset['change']}/put-back/", {"reason": "It was right"})
    assert now(table).totals == POINTS
    lines = api.get(f"{TABLE}history/").json()
    assert [(line["action"], line["actor"], line["reason"]) for line in lines] == [
        ("card", "kari", ""),
        ("reopened", "kari", "Disputed"),
        ("reset", "kari", ""),
        ("put_back", "kari", "It was right"),
    ]


def test_a_stale_card_is_answered_with_what_is_stored(api, table):
    seen = version(table)
    save(table, 1, (0, 0, 0))
    reply = api.put(f"{TABLE}card/", {"version": seen, "rounds": ROUNDS})
    assert refusal(reply) == (409, "stale_revision")
    card = reply.json()["card"]
    assert (card["rounds"][0]["bids"], card["version"]) == ([0, 0, 0], version(table))


@pytest.mark.parametrize(
    "rounds", [None, [None], [{}], [{"bids": "x"}], [{"bids": [], "tricks": []}], ROUNDS * 30]
)
def test_a_malformed_card_is_refused(api, table, rounds):
    assert put_card(api, rounds=rounds).status_code == 400


def test_totals_are_entered_and_removed(api, table):
    reply = api.put(f"{TABLE}totals/", {"points": [10**30, 23, 10], "made": MADE})
    assert refusal(reply) == (400, "impossible_total")
    api.put(f"{TABLE}totals/", {"points": POINTS, "made": MADE})
    assert now(table).totals == POINTS
    assert api.delete(f"{TABLE}totals/").json()["signed"] is None


@pytest.mark.parametrize("address", [SITTING, TABLE])
def test_tables_are_marked_as_on_paper(api, table, address):
    api.put(f"{address}paper/")
    assert now(table).table.on_paper
    api.delete(f"{address}paper/")
    assert not now(table).table.on_paper


def test_the_key_is_replaced(api, table):
    reply, fresh = api.post(f"{TABLE}key/").json(), now(table).table
    assert reply == {"key": fresh.key, "code": fresh.code}
    assert fresh.key != table.key


def test_a_files_players_are_matched_to_the_seats_and_nothing_is_stored(api, table):
    for number, name in enumerate(["Åse Løkken", "Ola Berg", "Ola Dahl"], 1):
        api.patch(f"/api/v1/events/selbu-open/players/{number}/", {"name": name})
    read = upload(api, "Dahl", "Ola", "aase lokken").json()
    assert [seat["name"] for seat in read["seats"]] == ["aase lokken", "Ola", "Dahl"]
    assert read["rounds"] == [{"bids": [1, 0, 1], "tricks": [0, 0, 1], "trump": "none"}]
    assert not table.rounds.exists()


def test_names_that_fit_nobody_take_the_free_seats_in_order_and_are_flagged(api, table):
    seats = upload(api, "A", "B", "Player 1").json()["seats"]
    assert [(seat["name"], seat["matched"]) for seat in seats] == [
        ("Player 1", True),
        ("A", False),
        ("B", False),
    ]


def test_a_file_for_another_table_size_is_refused(api, table):
    assert refusal(upload(api, "A", "B")) == (400, "wrong_player_count")


def test_a_desk_helper_enters_scores_and_no_more(api, table, organiser):
    make_helper(organiser, table.event)
    change = put_card(api).json()["change"]
    for route in ("reset/", "reopen/", "key/", f"history/{change}/put-back/"):
        assert refusal(api.post(TABLE + route, {"reason": "Why not"})) == (403, "permission_denied")


def test_outsiders_get_nothing(visitor, table, stranger):
    assert visitor.get(f"{TABLE}card/").status_code == 401
    visitor.force_authenticate(stranger)
    assert [visitor.get(TABLE + route).status_code for route in ("card/", "history/")] == [404, 404]


def test_a_signed_in_browser_needs_its_csrf_token(table, organiser):
    browser = APIClient(enforce_csrf_checks=True)
    browser.force_login(organiser)
    assert put_card(browser).status_code == 403


def test_a_token_replaces_the_whole_sheet_and_a_browser_must_name_what_goes(api, table, organiser):
    browser = APIClient()
    browser.force_login(organiser)
    put_card(api)
    refused = put_card(browser, rounds=ROUNDS[:1])
    assert (refusal(refused), refused.json()["rounds"]) == ((409, "removes_rounds"), [2, 3])
    assert len(put_card(browser, rounds=ROUNDS[:2], removing=[3]).json()["rounds"]) == 2
    assert put_card(api, rounds=[]).json()["rounds"] == []


def test_putting_back_removes_later_rounds_only_when_they_are_named(api, table):
    save(table, 1, (0, 0, 0), (1, 0, 0))
    address = f"{TABLE}history/{put_card(api, rounds=ROUNDS[:2]).json()['change']}/put-back/"
    save(table, 3, CARD[2].bids, CARD[2].tricks)
    assert (api.post(address, {}).json()["kept"], now(table).totals) == ([2], [21, 33, 10])
    assert refusal(api.post(address, {})) == (409, "removes_rounds")
    assert api.post(address, {"removing": [3]}).json()["kept"] == []
    assert now(table).totals == [0, 10, 10]


def test_a_disagreement_is_shown_to_the_host_and_decided_at_the_desk(api, table):
    put_card(api)
    signed, sheet = {"points": [33, 23, 10], "made": MADE}, f"/api/v1/sheets/{table.key}/"
    assert refusal(api.put(f"{TABLE}totals/", signed)) == (409, "rounds_differ")
    seen = api.put(f"{TABLE}totals/", signed | {"despite_rounds": True}).json()["version"]
    assert refusal(api.post(f"{sheet}confirm/")) == (409, "totals_disagree")
    assert api.get(sheet).json()["disagreement"] == [
        {"seat": 1, "signed_points": 33, "signed_made": 3, "points": 32, "made": 3}
    ]
    assert api.post(f"{TABLE}decide/", {"counts": "signed", "version": seen}).json()["confirmed"]
    assert api.get(sheet).json()["totals"] == [33, 23, 10]
