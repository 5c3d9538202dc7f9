import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.building import draw, new_event
from tests.support.folders import LISTS
from tests.support.registering import entered
from tests.support.storage import queries
from tournaments.common import limits

PLAYERS = "/api/v1/events/selbu-open/players/"


@pytest.fixture
def event(organiser):
    return new_event(organiser, 4)


def upload(api, data, address=PLAYERS, **more):
    sent = {"file": SimpleUploadedFile("list.csv", data), **more}
    return api.post(f"{address}import/", sent, format="multipart")


def fault(reply):
    error = reply.json()["errors"][0]
    return reply.status_code, error["code"], error["attr"]


def test_a_player_gets_the_next_start_number_once(api, event):
    reply = api.post(PLAYERS, {"name": " Åse  Vik", "club": "Selbu"})
    assert (reply.status_code, reply.json()["number"], reply.json()["name"]) == (201, 5, "Åse Vik")
    again = api.post(PLAYERS, {"name": "åse vik", "club": "SELBU"})
    assert fault(again) == (400, "duplicate_player", "name")
    assert [row["number"] for row in api.get(PLAYERS).json()] == [1, 2, 3, 4, 5]


def test_patch_takes_details_wishes_and_standing(api, event):
    changes = {"name": "Åse Vik", "club": "Selbu", "category": "Junior", "note": "Late"}
    changes |= {"apart": [2, 3], "fixed_table": 1, "keeps_score": True}
    changes |= dict.fromkeys(["checked_in", "paid", "withdrawn", "disqualified"], True)
    expected = changes | {"number": 1, "anonymised": False, "goes_home": False}
    expected |= {"qualified_from": "", "qualified_rank": None}
    assert api.patch(f"{PLAYERS}1/", changes).json() == expected
    assert api.get(f"{PLAYERS}1/").json() == expected
    assert api.get(f"{PLAYERS}2/").json()["apart"] == [1]


@pytest.mark.parametrize(
    "bad",
    [
        {"apart": [99]},
        {"apart": [1]},
        {"apart": [10**30]},
        {"fixed_table": 0},
        {"name": "Player 2"},
        {"name": "\u200b"},
        {"name": "x" * 101},
        {"withdrawn": None},
    ],
)
def test_a_refused_patch_changes_nothing(api, event, bad):
    before = api.get(PLAYERS).json()
    reply = api.patch(f"{PLAYERS}1/", {"paid": True, "withdrawn": True} | bad)
    status, _code, attr = fault(reply)
    assert (status, attr.split(".")[0]) == (400, *bad)
    assert api.get(PLAYERS).json() == before


def test_only_a_player_who_was_never_seated_can_be_deleted(api, event):
    assert api.delete(f"{PLAYERS}4/").status_code == 204
    draw(event)
    assert fault(api.delete(f"{PLAYERS}3/")) == (409, "player_seated", None)


def test_a_player_can_be_anonymised(api, event):
    assert api.post(f"{PLAYERS}2/anonymise/").json()["name"] == "Anonym 2"


def test_anonymising_lists_the_texts_that_hold_a_part_of_the_name(api, event):
    api.patch(f"{PLAYERS}1/", {"name": "Ola Hansen"})
    api.patch(f"{PLAYERS}2/", {"note": "Ola Nilsen og Per Hansen"})
    listed = [{"text": "Ola Nilsen og Per Hansen", "places": ["The note on Player 2"]}]
    for _twice in range(2):
        assert api.post(f"{PLAYERS}1/anonymise/").json()["mentions"] == listed
    api.patch(f"{PLAYERS}2/", {"note": "To til"})
    assert api.post(f"{PLAYERS}1/anonymise/").json()["mentions"] == []


def test_a_list_is_imported_once(api, organiser):
    new_event(organiser, 0)
    data = (LISTS / "championship.csv").read_bytes()
    first, second = upload(api, data).json(), upload(api, data).json()
    assert ([row["number"] for row in first["players"]], first["skipped"]) == ([*range(1, 24)], [])
    assert (second["players"], len(second["skipped"])) == ([], 23)


def test_import_marks_a_garbled_row_and_takes_the_encoding(api, event):
    data = "Navn\nBjørn Li\n".encode("mac_roman")
    reason = "“Bj¿rn Li” looks garbled. Choose the file's encoding, or correct the row."

    garbled = upload(api, data, encoding="cp1252").json()
    assert garbled == {"players": [], "skipped": [{"row": 2, "reason": reason, "doubtful": True}]}
    assert fault(upload(api, data, encoding="klingon")) == (400, "invalid", "encoding")
    assert upload(api, data, encoding="macintosh").json()["players"][0]["name"] == "Bjørn Li"


def test_import_can_renumber(api, event):
    reply = upload(api, b"Startnr;Navn\n1;Ola Li\n", renumber=True)
    assert [(row["number"], row["name"]) for row in reply.json()["players"]] == [(5, "Ola Li")]


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"", 400),
        (b"%PDF-1.7", 400),
        ((LISTS / "no-name-column.csv").read_bytes(), 400),
        (b"x" * (limits.ENTRY_LIST_BYTES + 1), 413),
        (b"x" * (limits.ENTRY_LIST_BYTES + limits.MB), 413),
    ],
    ids=["empty", "pdf", "unclear", "just too large", "far too large"],
)
def test_a_bad_file_stores_nothing(api, event, data, status):
    assert upload(api, data).status_code == status
    assert len(entered(event)) == 4


def test_import_needs_a_file(api, event):
    assert fault(api.post(f"{PLAYERS}import/", {}, format="multipart")) == (400, "required", "file")


def test_the_routes_are_for_the_events_organisers(api, visitor, stranger):
    new_event(stranger)
    for client, status in ((api, 404), (visitor, 401)):
        replies = [
            client.get(PLAYERS),
            client.patch(f"{PLAYERS}1/", {"paid": True}),
            client.delete(f"{PLAYERS}1/"),
            client.post(f"{PLAYERS}1/anonymise/"),
            upload(client, b"Ola Li"),
        ]
        assert [reply.status_code for reply in replies] == [status] * 5


def test_queries_do_not_grow_with_the_players(api, organiser):
    def counts(size):
        address = f"/api/v1/events/{new_event(organiser, size).slug}/players/"
        return [
            queries(api.get, address),
            queries(api.post, address, {"name": "Åse Vik"}),
            queries(api.patch, f"{address}1/", {"name": "Ola Li", "apart": [2]}),
            queries(upload, api, b"Eva Moe\nLiv Dahl\n", address),
        ]

    assert counts(20) == counts(200)
