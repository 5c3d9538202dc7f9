import httpx

from tests.support.building import save
from tests.support.following import played, two_tables
from tests.support.streams import block, listening, message
from tournaments.events import finishing
from tournaments.live import hub

STREAM = "/api/v1/events/selbu-open/stream/"


def test_every_listener_hears_of_a_save(server, organiser):
    event, (table, _) = two_tables(organiser)
    event.refresh_from_db()
    address = server + STREAM

    with listening(address) as one, listening(address) as two, listening(f"{address}?pulse") as own:
        assert message(one) == message(two)
        assert message(own) == {"revision": event.revision, "layout": event.structure_revision}
        save(table, 1, [1, 0, 0, 1], [1, 0, 0, 0])

        news = message(one)
        assert news == message(two)
        assert [row[:2] for row in news["rows"]] == [[1, 11], [2, 10], [3, 10], [4, 0]]
        pulse = {
            "revision": event.revision + 1,
            "layout": event.structure_revision,
            "tables": [table.pk],
        }
        assert message(own) == pulse


def test_a_listener_that_is_behind_catches_up(server, organiser):
    event, _ = played(organiser)

    def opening(query, **headers):
        with listening(server + STREAM + query, **headers) as lines:
            return [row[0] for row in message(lines)["rows"]]

    assert opening(f"?since={event.revision - 1}") == [5, 6, 7, 8]
    assert opening("", **{"Last-Event-ID": str(event.revision - 1)}) == [5, 6, 7, 8]
    assert opening(f"?since={event.revision}") == opening("?since=%FF%C2%B2") == []


def test_a_quiet_stream_beats(server, organiser, monkeypatch):
    monkeypatch.setattr(hub, "_HEARTBEAT", 0)
    two_tables(organiser)

    with listening(server + STREAM) as plain, listening(f"{server}{STREAM}?beat") as named:
        assert message(plain) == message(named)
        assert block(plain) == [": beat"]
        assert block(named) == ["event: beat", "data: {}"]


def test_a_stream_ends_with_its_event(server, organiser):
    event, _ = two_tables(organiser)

    with listening(server + STREAM) as lines:
        message(lines)
        finishing.delete_event(event)
        assert [line for line in lines if line.startswith("data")] == []
    assert httpx.get(server + STREAM, trust_env=False).status_code == 404
