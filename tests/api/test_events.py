import pytest

from tests.support import formats
from tests.support.building import ORGANISER, draw
from tests.support.formats import quick_event, score_sitting
from tournaments.models import Event, Logo
from tournaments.players import withdrawals

EVENTS = "/api/v1/events/"
EVENT = f"{EVENTS}selbu-open/"
FINAL = {"sittings": 1, "seating": "standing", "players": 4}


def test_a_name_is_enough_for_an_event(api):
    reply = api.post(EVENTS, {"name": " Bærum  Åpne "})
    event = reply.data
    assert (reply.status_code, event["name"], event["slug"]) == (201, "Bærum Åpne", "baerum-apne")
    assert (event["rules"]["preset"], event["ranking"], event["table_size"]) == ("v1", "points", 4)
    assert [(stage["sittings"], stage["seating"]) for stage in event["stages"]] == [(3, "spread")]


def test_a_slug_from_a_name_gets_a_suffix_and_a_given_one_is_refused(api):
    slugs = [api.post(EVENTS, {"name": name}).data["slug"] for name in ("NM", "NM", "♠", "♠")]
    assert slugs == ["nm", "nm-2", "turnering", "turnering-2"]
    assert api.post(EVENTS, {"name": "X", "slug": "nm"}).data["errors"][0]["attr"] == "slug"


@pytest.mark.parametrize(
    ("fields", "attr"),
    [
        ({"name": "\u200b"}, "name"),
        ({"rules": {"jokers": 2}}, "rules"),
        ({"ranking": ["wins", "wins"]}, "ranking"),
        ({"ranking": [["wins"]]}, "ranking"),
        ({"table_size": 6}, "table_size"),
        ({"stages": [{"sittings": 50}, {"sittings": 1}]}, "stages"),
        ({"stages": [FINAL]}, "stages"),
    ],
)
def test_a_faulty_event_is_refused_by_field(api, fields, attr):
    reply = api.post(EVENTS, {"name": "NM"} | fields)
    assert (reply.status_code, reply.data["errors"][0]["attr"]) == (400, attr)
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    "request_line",
    [
        *("get ", "patch ", "post copy/", "post finish/", "get sittings/", "post sittings/"),
        *("delete sittings/1/", "post stages/", "patch stages/1/", "post stages/1/publish/"),
    ],
)
def test_anothers_event_does_not_exist(api, visitor, stranger, request_line):
    draw(quick_event(stranger))
    method, route = request_line.split(" ")
    assert getattr(api, method)(EVENT + route).status_code == 404
    assert getattr(visitor, method)(EVENT + route).status_code == 401
    assert api.get(EVENTS).data == []


def test_patch_changes_only_what_is_sent(api, organiser):
    quick_event(organiser, venue="Selbuhallen")
    change = {"name": "NM", "visibility": "hidden", "ranking": ["made", "points"]}
    assert api.patch(EVENT, change).status_code == 200
    stored = api.get(EVENT).data
    assert {field: stored[field] for field in change} == change
    assert (stored["venue"], stored["rules"]["cards"]) == ("Selbuhallen", [3])


@pytest.mark.parametrize("fault", [{"slug": "nm"}, {"stages": [{}]}, {"table_size": 7}])
def test_a_refused_patch_changes_nothing(api, organiser, fault):
    quick_event(organiser)
    assert api.patch(EVENT, {"name": "NM"} | fault).status_code == 400
    assert api.get(EVENT).data["name"] == "Selbu Open"


def test_stages_are_added_changed_and_dropped(api, organiser):
    quick_event(organiser)
    assert api.post(f"{EVENT}stages/", FINAL).status_code == 201
    api.post(f"{EVENT}stages/", {"number": 2, "sittings": 2, "players": 8})
    api.patch(f"{EVENT}stages/3/", {"rules": {"preset": "v2"}})
    assert api.delete(f"{EVENT}stages/1/").status_code == 204
    stages = api.get(f"{EVENT}stages/").data
    assert [(s["number"], s["sittings"], s["players"]) for s in stages] == [(1, 2, None), (2, 1, 4)]
    assert stages[1]["rules"]["trump"] == "drawn"


def test_finishing_needs_every_game_and_locks_the_sheets(api, organiser):
    event = quick_event(organiser)
    draw(event)
    assert api.post(f"{EVENT}finish/").status_code == 409
    score_sitting(event)
    assert api.post(f"{EVENT}finish/").data["finished_at"] is not None
    assert [table.confirmed for table in event.tables.all()] == [True, True]
    assert api.post(f"{EVENT}sittings/", {}).status_code == 409
    assert api.delete(f"{EVENT}finish/").data["finished_at"] is None
    assert api.post(f"{EVENT}sittings/", {}).status_code == 201


def test_a_copy_has_the_format_and_the_wishes_but_nothing_of_the_day(api, organiser):
    stages = [{"sitting_count": 2}, formats.FINAL | {"ranking": ["made"]}]
    event = quick_event(organiser, stages=stages, listed=True, clubs_apart=True)
    Logo.objects.create(event=event, png=b"logo")
    first, second = event.players.all()[:2]
    first.apart.add(second)
    event.players.filter(number=1).update(fixed_table=2, paid=True, checked_in=True)
    draw(event)
    withdrawals.set_withdrawn(second, True, by=ORGANISER)

    reply = api.post(f"{EVENT}copy/", {"name": "Rehearsal", "with_players": True})
    original, copy = api.get(EVENT).data, Event.objects.get(slug="rehearsal")
    for field in ("rules", "stages", "clubs_apart"):
        assert reply.data[field] == original[field]
    assert (copy.listed, copy.sittings.count(), bytes(copy.logo.png)) == (False, 0, b"logo")
    one, two = copy.players.all()[:2]
    assert (one.fixed_table, one.paid, one.checked_in, two.withdrawn) == (2, False, False, False)
    assert (list(one.apart.all()), list(two.apart.all())) == ([two], [one])


def test_a_copy_has_no_players_unless_asked(api, organiser):
    quick_event(organiser)
    assert api.post(f"{EVENT}copy/", {"name": "Next year"}).status_code == 201
    assert api.get(f"{EVENTS}next-year/players/").data == []
