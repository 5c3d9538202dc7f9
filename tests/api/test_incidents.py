import pytest

from tests.support.building import TRICKS_COUNT, new_event, play_results, save

EVENT = "/api/v1/events/selbu-open"


@pytest.fixture
def table(table):
    save(table, 1, [1, 1, 0], [1, 0, 0])
    return table


def column(api, name):
    return {row["number"]: row[name] for row in api.get(f"{EVENT}/standings/").json()["rows"]}


def test_an_adjustment_is_in_the_sheets_totals_until_it_is_removed(api, table):
    body = {"sitting": 1, "player": 3, "points": -15, "reason": "Revoke"}
    made = api.post(f"{EVENT}/adjustments/", body).json()
    assert api.get(f"{EVENT}/adjustments/").json() == [body | {"id": made["id"]}]
    assert api.get(f"/api/v1/sheets/{table.key}/").json()["totals"] == [11, 0, -5]
    assert api.delete(f"{EVENT}/adjustments/{made['id']}/").status_code == 204
    assert column(api, "points") == {1: 11, 2: 0, 3: 10}


@pytest.mark.parametrize("fault", [{"points": 0}, {"points": 10**12}, {"reason": "\u200b"}])
def test_an_adjustment_needs_points_and_a_reason(api, table, fault):
    body = {"sitting": 1, "player": 3, "points": 1, "reason": "Revoke"} | fault
    [error] = api.post(f"{EVENT}/adjustments/", body).json()["errors"]
    assert [error["attr"]] == list(fault)


def test_leaving_and_its_undo(api, table):
    api.post(f"{EVENT}/sittings/1/leavers/1/", {"after": 0})
    assert column(api, "points")[1] == 0
    api.delete(f"{EVENT}/sittings/1/leavers/1/")
    assert column(api, "points")[1] == 11
    assert api.post(f"{EVENT}/sittings/1/leavers/1/", {"after": 3}).status_code == 400


def test_ending_a_game_and_its_undo(api, table):
    api.post(f"{EVENT}/sittings/1/tables/1/end/")
    assert column(api, "wins")[1] == 1
    api.delete(f"{EVENT}/sittings/1/tables/1/end/")
    assert column(api, "wins")[1] == 0


def test_the_clock_is_set_extended_and_removed(api, table):
    address = f"{EVENT}/sittings/1/clock/"
    api.put(address, {"starts_at": "2099-05-04T12:00:00+02:00", "minutes": 50})
    clock = api.patch(address, {"extend": 10, "paused": True}).json()
    assert clock["ends_at"] == "2099-05-04T13:00:00+02:00"
    assert clock["paused_at"]
    assert set(api.put(address, {}).json().values()) == {None}


@pytest.mark.parametrize("moment", ["0001-01-01T00:00", "1999-12-31T12:00Z", "9999-12-31T23:59"])
def test_a_start_in_another_millennium_is_refused(api, table, moment):
    reply = api.put(f"{EVENT}/sittings/1/clock/", {"starts_at": moment, "minutes": 30})
    (error,) = reply.json()["errors"]
    assert (reply.status_code, error["code"], error["attr"]) == (400, "overflow", "starts_at")


def test_first_place_is_settled_and_shared_again(api, organiser):
    event = new_event(organiser, 2, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}])
    assert api.post(f"{EVENT}/first-place/", {"winner": 2}).status_code == 409
    play_results(event, {1: 5, 2: 5})
    api.post(f"{EVENT}/first-place/", {"winner": 2})
    assert column(api, "rank") == {2: 1, 1: 2}
    api.delete(f"{EVENT}/first-place/")
    assert column(api, "rank") == {1: 1, 2: 1}
