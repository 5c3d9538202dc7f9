import pytest

from scoring import house_rules
from scoring.rules import V2
from tests.support.building import SHORT, draw, new_event
from tests.support.replies import refusal
from tests.support.storage import queries
from tournaments.models import Change, Event, Round, Table

ROUND_1 = {"bids": [1, 1, 0], "tricks": [1, 0, 0]}
ROUND_2 = {"bids": [0, 0, 1], "tricks": [0, 1, 1]}
ROUND_3 = {"bids": [3, 1, 0], "tricks": [3, 0, 0]}


def put(client, table, number, body, base=0, **more):
    address = f"/api/v1/sheets/{table.key}/rounds/{number}/"
    return client.put(address, {**body, "base_revision": base, **more})


def confirm(client, table):
    return client.post(f"/api/v1/sheets/{table.key}/confirm/")


def stored():
    return list(Round.objects.values()), Change.objects.count(), Event.objects.get().revision


@pytest.fixture
def confirmed(visitor, table):
    for number, body in enumerate((ROUND_1, ROUND_2, ROUND_3), 1):
        put(visitor, table, number, body)
    assert confirm(visitor, table).json()["confirmed"]
    return table


def test_a_saved_round_is_scored(visitor, table):
    sheet = put(visitor, table, 1, ROUND_1).json()
    assert (sheet["totals"], sheet["places"], sheet["finished"]) == ([11, 0, 10], [1, 3, 2], False)
    expected = {"number": 1, "cards": 1, "trump": "none", "dealer": 1, "points": [11, 0, 10]}
    assert sheet["rounds"][0].items() >= (expected | ROUND_1 | {"revision": 1}).items()
    assert visitor.get(f"/api/v1/sheets/{table.key}/").json() == sheet


@pytest.mark.parametrize(
    ("number", "body", "code"),
    [
        (0, ROUND_1, "no_such_round"),
        (4, {"bids": [9]}, "no_such_round"),
        (2, {"bids": [9]}, "round_out_of_order"),
        (1, {"bids": [9, 9]}, "wrong_player_count"),
        (1, {"bids": [9, 9, 9], "tricks": []}, "wrong_player_count"),
        (1, {"bids": [2, 0, 0], "trump": "clubs"}, "out_of_range"),
        (1, {"bids": [1, 0, 0], "tricks": [2, -1, 0]}, "out_of_range"),
        (1, {"bids": [10**30, 0, 0]}, "out_of_range"),
        (1, {"bids": [1, 0, 0], "trump": "clubs"}, "trump_is_fixed"),
        (1, {"bids": [1, 0, 0], "tricks": [0, 0, 0]}, "bids_equal_cards"),
        (1, {"bids": [0, 0, 0], "tricks": [1, 1, 0]}, "tricks_do_not_add_up"),
        (4, {"bids": ["one", 0, 0]}, "invalid"),
        (1, {"bids": [True, True, False]}, "invalid"),
        (1, {"bids": [0, 0, 0], "trump": "stars"}, "invalid_choice"),
        (1, {}, "required"),
    ],
)
def test_the_first_fault_is_the_answer_and_nothing_is_stored(visitor, table, number, body, code):
    before = stored()
    assert refusal(put(visitor, table, number, body)) == (400, code)
    assert stored() == before


def test_a_save_must_say_what_it_is_based_on(visitor, table):
    reply = visitor.put(f"/api/v1/sheets/{table.key}/rounds/1/", ROUND_1)
    assert (refusal(reply), reply.json()["errors"][0]["attr"]) == (
        (400, "required"),
        "base_revision",
    )


def test_a_refusal_names_who_must_change_in_the_readers_language(visitor, table):
    address, body = f"/api/v1/sheets/{table.key}/rounds/1/", {"bids": [1, 0, 0], "base_revision": 0}
    english = visitor.put(address, body).json()["errors"][0]["detail"]
    norwegian = visitor.put(address, body, HTTP_ACCEPT_LANGUAGE="nn-NO,en;q=0.5").json()
    assert english == "Round 1: the bids add up to the cards (1), so Player 2 must change."
    assert norwegian["errors"][0]["detail"].startswith("Runde 1: ")


def test_a_drawn_trump_must_be_given_and_then_stands_in_the_schedule(organiser, visitor):
    [table] = draw(new_event(organiser, 4, rules=V2))
    assert refusal(put(visitor, table, 1, {"bids": [4, 3, 3, 3]})) == (400, "trump_required")
    sheet = put(visitor, table, 1, {"bids": [3, 3, 3, 3], "trump": "hearts"}).json()
    assert [deal["trump"] for deal in sheet["schedule"]] == ["hearts"] + [None] * 12


def test_a_retry_changes_nothing(visitor, table):
    first = put(visitor, table, 1, ROUND_1).json()
    before = stored()
    assert [put(visitor, table, 1, ROUND_1, base).json() for base in (0, 1, 7)] == [first] * 3
    assert stored() == before


def test_bids_that_arrive_late_do_not_wipe_the_tricks(visitor, table):
    bids = {"bids": ROUND_1["bids"], "tricks": None}
    put(visitor, table, 1, bids)
    put(visitor, table, 1, ROUND_1, 1)
    [kept] = put(visitor, table, 1, bids).json()["rounds"]
    assert (kept["tricks"], kept["revision"]) == ([1, 0, 0], 2)


def test_tricks_can_be_taken_off_the_last_round_only(visitor, table):
    put(visitor, table, 1, ROUND_1)
    put(visitor, table, 2, ROUND_2)
    assert refusal(put(visitor, table, 1, {"bids": [1, 1, 0]}, 1)) == (400, "round_out_of_order")
    assert put(visitor, table, 2, {"bids": [0, 0, 1]}, 1).json()["totals"] == [11, 0, 10]
    assert refusal(put(visitor, table, 3, ROUND_3)) == (400, "round_out_of_order")


@pytest.mark.parametrize("base", [0, 2])
def test_another_entry_on_another_base_is_stale_before_it_is_checked(visitor, table, base):
    put(visitor, table, 1, ROUND_1)
    assert refusal(put(visitor, table, 1, {"bids": [9]}, base)) == (409, "stale_revision")


def test_a_save_from_before_a_reset_is_stale(visitor, table):
    Table.objects.update(epoch=1)
    assert refusal(put(visitor, table, 1, ROUND_1)) == (409, "stale_revision")
    assert put(visitor, table, 1, ROUND_1, epoch=1).status_code == 200


def test_a_correction_is_recorded_with_what_stood_before(visitor, table):
    put(visitor, table, 1, ROUND_1)
    put(visitor, table, 2, ROUND_2)
    sheet = put(visitor, table, 1, ROUND_1 | {"tricks": [0, 1, 0]}, 1).json()
    assert sheet["totals"] == [10, 11, 21]
    facts = Change.objects.last().facts
    assert (facts["before"]["tricks"], facts["after"]["tricks"]) == ([1, 0, 0], [0, 1, 0])


def test_an_unfinished_sheet_cannot_be_confirmed(visitor, table):
    assert refusal(confirm(visitor, table)) == (409, "sheet_unfinished")


def test_retries_are_safe_on_a_confirmed_sheet(visitor, confirmed):
    before = stored()
    assert confirm(visitor, confirmed).status_code == 200
    assert put(visitor, confirmed, 3, ROUND_3).status_code == 200
    assert stored() == before


def test_a_confirmed_sheet_takes_a_change_only_from_its_organiser_with_a_reason(
    visitor, api, stranger, confirmed
):
    other = ROUND_1 | {"tricks": [0, 1, 0]}
    locked = (409, "sheet_confirmed")
    assert refusal(put(visitor, confirmed, 1, other, 0, reason="Misheard")) == locked
    assert refusal(put(api, confirmed, 1, other, 1, reason=" ")) == locked
    visitor.force_authenticate(stranger)
    assert refusal(put(visitor, confirmed, 1, other, 1, reason="Misheard")) == locked
    sheet = put(api, confirmed, 1, other, 1, reason="Misheard").json()
    assert (sheet["totals"], sheet["confirmed"]) == ([23, 11, 31], True)
    assert Change.objects.values_list("actor", "reason").last() == ("kari", "Misheard")


def test_a_ruling_lets_bids_that_add_up_stand_and_nothing_else(visitor, api, table):
    even = {"bids": [1, 0, 0], "tricks": [1, 0, 0], "ruling": True}
    assert refusal(put(visitor, table, 1, even, reason="Oops")) == (400, "bids_equal_cards")
    assert refusal(put(api, table, 1, even)) == (400, "bids_equal_cards")
    wrong = even | {"tricks": [1, 1, 0]}
    assert refusal(put(api, table, 1, wrong, reason="Oops")) == (400, "tricks_do_not_add_up")
    assert put(api, table, 1, even, reason="Oops").json()["rounds"][0]["ruling"] == "Oops"


def test_a_ruling_follows_its_bids(visitor, api, table):
    put(api, table, 1, {"bids": [1, 0, 0]}, ruling=True, reason="Nobody noticed")
    kept = put(visitor, table, 1, {"bids": [1, 0, 0], "tricks": [0, 1, 0]}, 1)
    assert kept.json()["rounds"][0]["ruling"] == "Nobody noticed"
    assert refusal(put(visitor, table, 1, {"bids": [0, 1, 0]}, 2)) == (400, "bids_equal_cards")
    assert put(visitor, table, 1, ROUND_1, 2).json()["rounds"][0]["ruling"] == ""


def test_house_rules_score_through_the_api(organiser, visitor):
    rules = house_rules.from_data(
        {"cards": [3], "max_players": 7, "made": {"base": 5}, "missed": {"per_trick_off": -1}}
    )
    [table] = draw(new_event(organiser, 7, rules=rules, table_size=7))
    sheet = put(visitor, table, 1, {"bids": [2, 3, 0, 0, 0, 0, 1], "tricks": [2, 0, 1, 0, 0, 0, 0]})
    assert sheet.json()["totals"] == [7, -3, -1, 5, 5, 5, -1]


def test_an_unknown_key_is_not_found(visitor, table):
    table.key = "x" * 22
    assert refusal(put(visitor, table, 1, ROUND_1)) == (404, "not_found")


def test_a_save_costs_the_same_queries_in_a_large_event(organiser, visitor):
    counts = []
    for players in (20, 200):
        table = draw(new_event(organiser, players, rules=SHORT, stages=[{"sitting_count": 1}]))[0]
        counts.append(queries(put, visitor, table, 1, {"bids": [0] * 4, "tricks": [1, 0, 0, 0]}))
    assert counts[0] == counts[1]
