import json

import pytest

from scoring import seating
from tests.support.building import ORGANISER
from tests.support.commands import printed
from tests.support.formats import FINAL, quick_event, score, score_sitting, seated
from tests.support.replies import refusal
from tournaments.players import entering, withdrawals

SITTINGS = "/api/v1/events/selbu-open/sittings/"
HALVES = [[1, 2, 3, 4], [5, 6, 7, 8]]


def tables(reply):
    assert reply.status_code == 201, reply.data
    return [table["players"] for table in reply.data["tables"]]


def seat_command(count, sittings, seed):
    options = f"--players={count} --sittings={sittings} --seed={seed} --json"
    return json.loads(printed("seat", *options.split()))["sittings"]


def test_sittings_are_numbered_through_the_stages_until_none_is_left(api, organiser):
    event = quick_event(organiser, stages=[{"sitting_count": 2}, {"sitting_count": 1}])
    drawn = []
    for _ in range(3):
        reply = api.post(SITTINGS, {})
        drawn.append((reply.data["number"], reply.data["stage"]))
        score_sitting(event)
    assert drawn == [(1, 1), (2, 1), (3, 2)]
    assert refusal(api.post(SITTINGS, {})) == (409, "no_more_sittings")


def test_one_unfinished_game_holds_up_the_next_draw(api, organiser):
    event = quick_event(organiser)
    api.post(SITTINGS, {})
    score(event.tables.first(), {})
    assert refusal(api.post(SITTINGS, {})) == (409, "sitting_unfinished")


@pytest.mark.parametrize(
    ("method", "status"),
    [("spread", 201), ("random", 201), ("swiss", 409), ("standing", 409), ("snake", 409)],
)
def test_force_works_only_where_the_seating_ignores_results(api, organiser, method, status):
    quick_event(organiser, stages=[{"sitting_count": 2, "seating": method}])
    api.post(SITTINGS, {})
    assert api.post(SITTINGS, {"force": True}).status_code == status


def test_force_cannot_make_a_cut(api, organiser):
    quick_event(organiser, stages=[{"sitting_count": 1}, {"sitting_count": 1, "cut": 4}])
    api.post(SITTINGS, {})
    assert refusal(api.post(SITTINGS, {"force": True})) == (409, "sitting_unfinished")


def test_a_repeated_request_that_names_its_sitting_draws_once(api, organiser):
    quick_event(organiser)
    assert api.post(SITTINGS, {"number": 1, "force": True}).status_code == 201
    assert refusal(api.post(SITTINGS, {"number": 1, "force": True})) == (409, "not_next_sitting")


@pytest.mark.parametrize(("count", "seed"), [(16, 7), (23, 0)])
def test_a_spread_stage_follows_the_seat_commands_plan(api, organiser, count, seed):
    quick_event(organiser, count)
    replies = [api.post(SITTINGS, body) for body in ({"seed": seed}, *[{"force": True}] * 2)]
    assert [tables(reply) for reply in replies] == seat_command(count, 3, seed)
    assert [reply.data["seed"] for reply in replies] == [seed] * 3


def test_a_new_seed_plans_the_rest_again_around_what_was_played(api, organiser):
    event = quick_event(organiser, 20)
    api.post(SITTINGS, {"seed": 7})
    second = api.post(SITTINGS, {"seed": 8, "force": True})
    third = api.post(SITTINGS, {"force": True})
    assert tables(second) != seat_command(20, 3, 7)[1]
    assert (third.data["seed"], seating.repeats(seated(event))) == (8, 0)


@pytest.mark.parametrize(("change", "sizes"), [("leaves", [4] * 5 + [3]), ("joins", [5] + [4] * 5)])
def test_a_plan_for_24_copes_with_23_or_25(api, organiser, change, sizes):
    event = quick_event(organiser, 24)
    api.post(SITTINGS, {"seed": 1})
    if change == "leaves":
        withdrawals.set_withdrawn(event.players.get(number=5), True, by=ORGANISER)
    else:
        entering.add_player(event, "Latecomer", by=ORGANISER)
    for _ in range(2):
        assert [len(table) for table in tables(api.post(SITTINGS, {"force": True}))] == sizes
    assert seating.repeats(seated(event)) == 0


def test_given_tables_keep_their_order_and_do_not_bind_the_next_draw(api, organiser):
    quick_event(organiser, 12)
    given = [[12, 1, 5], [2, 3, 4], [9, 8, 7], [6, 10, 11]]
    assert tables(api.post(SITTINGS, {"tables": given})) == given
    assert [len(table) for table in tables(api.post(SITTINGS, {"force": True}))] == [4, 4, 4]


def test_a_chosen_table_count_holds_for_the_stage(api, organiser):
    quick_event(organiser, 12)
    api.post(SITTINGS, {"table_count": 4})
    assert [len(table) for table in tables(api.post(SITTINGS, {"force": True}))] == [3, 3, 3, 3]


@pytest.mark.parametrize(
    "given",
    [
        [],
        [[1, 2, 3, 4], [5, 6, 7]],
        [[1, 2, 3, 4], [4, 5, 6, 7, 8]],
        [[1, 2, 3, 4], [5, 6, 7, 8, 9]],
        [[1, 2, 3, 4, 5, 6], [7, 8]],
        [[1, 2, 3, 4], [5, 6, 7], [8]],
        [*HALVES, []],
    ],
)
def test_tables_must_seat_everyone_once_within_the_rules(api, organiser, given):
    event = quick_event(organiser)
    assert refusal(api.post(SITTINGS, {"tables": given})) == (400, "invalid_tables")
    assert seated(event) == []


@pytest.mark.parametrize(("count", "body"), [(0, {}), (1, {}), (8, {"table_count": 5})])
def test_players_who_fit_no_tables_are_refused(api, organiser, count, body):
    quick_event(organiser, count)
    assert refusal(api.post(SITTINGS, body)) == (409, "cannot_seat")


@pytest.fixture
def tie(api, organiser):
    """Players 1 and 5 are through, and 2, 3 and 6 are level for two places."""
    event = quick_event(organiser, stages=[{"sitting_count": 1}, FINAL])
    api.post(SITTINGS, {"tables": HALVES})
    score_sitting(event, {1: 13, 5: 13, 2: 10, 3: 10, 6: 10})
    return event


@pytest.mark.parametrize("body", [{}, {"advance": [2]}, {"advance": [2, 4]}])
def test_a_tie_at_the_cut_names_the_tied(api, tie, body):
    reply = api.post(SITTINGS, body)
    assert (*refusal(reply), reply.data["tied"]) == (409, "tie_at_cut", [2, 3, 6])


@pytest.mark.parametrize("body", [{"advance": [6, 3]}, {"tables": [[1, 3, 5, 6]]}])
def test_the_organiser_says_who_advances(api, tie, body):
    assert sorted(tables(api.post(SITTINGS, body))[0]) == [1, 3, 5, 6]
    assert tie.stages.last().tie == {"tied": [2, 3, 6], "advance": [3, 6], "how": "organiser"}


def test_a_lot_is_recorded_and_can_be_checked(api, tie):
    # sha256sum of 7:2, 7:3 and 7:6 begins 8d8e, 111c and f5d8.
    assert sorted(tables(api.post(SITTINGS, {"lot": True, "seed": 7}))[0]) == [1, 2, 3, 5]
    recorded = {"tied": [2, 3, 6], "advance": [2, 3], "how": "lot", "seed": 7}
    assert tie.changes.last().facts["tie"] == recorded


def test_a_whole_stage_is_published_ahead(api, organiser):
    event = quick_event(organiser, 16, stages=[{"sitting_count": 3}, FINAL])
    reply = api.post("/api/v1/events/selbu-open/stages/1/publish/", {"seed": 7})
    assert (reply.status_code, [sitting["number"] for sitting in reply.data]) == (201, [1, 2, 3])
    assert seated(event) == seat_command(16, 3, 7)
    again = api.post("/api/v1/events/selbu-open/stages/1/publish/", {})
    assert refusal(again) == (409, "no_more_sittings")
    assert api.post("/api/v1/events/selbu-open/stages/2/publish/", {}).status_code == 400


def test_a_stage_cannot_be_published_before_the_one_before_it(api, organiser):
    quick_event(organiser, stages=[{"sitting_count": 1}, {"sitting_count": 1}])
    reply = api.post("/api/v1/events/selbu-open/stages/2/publish/", {})
    assert refusal(reply) == (409, "stage_out_of_order")


def test_a_draw_is_taken_back_with_those_after_it_until_a_round_is_entered(api, organiser):
    event = quick_event(organiser)
    api.post("/api/v1/events/selbu-open/stages/1/publish/", {})
    score(event.tables.get(sitting__number=1, number=1), {})
    assert refusal(api.delete(f"{SITTINGS}1/")) == (409, "sitting_started")
    assert api.delete(f"{SITTINGS}2/").status_code == 204
    assert [sitting["number"] for sitting in api.get(SITTINGS).data] == [1]


def test_taking_back_the_final_undoes_its_cut(api, tie):
    api.post(SITTINGS, {"advance": [2, 3]})
    api.delete(f"{SITTINGS}2/")
    assert sorted(tables(api.post(SITTINGS, {"advance": [3, 6]}))[0]) == [1, 3, 5, 6]
    assert tie.stages.last().entrants == [1, 3, 5, 6]
