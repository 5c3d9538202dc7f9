"""A damaged, inconsistent or newer archive is refused by cause, and nothing is stored."""

import json
import random

import pytest

from tests.support import eventful
from tests.support.building import SHORT, draw, new_event, save
from tournaments.archiving.export import export_event
from tournaments.common import limits
from tournaments.models import Event, Guest

TABLE = ("sittings", 0, "tables", 0)
ROUND = (*TABLE, "rounds", 0)


@pytest.fixture
def archive(organiser):
    """Player 1 has 11 points, players 3 and 4 have 10, and round 2 is bid."""
    event = new_event(organiser, 4, rules=SHORT)
    (table,) = draw(event, tables=[[1, 2, 3, 4]])
    save(table, 1, [1, 1, 0, 0], [1, 0, 0, 0])
    save(table, 2, [1, 1, 1, 0])
    return json.loads(export_event(event))


def changed(archive, path, value):
    copy = part = json.loads(json.dumps(archive))
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    return json.dumps(copy)


def post(api, content, **headers):
    return api.post("/api/v1/archives/", content, content_type="application/json", **headers)


def refusal(api, content, status=400):
    before = Event.objects.count()
    reply = post(api, content)
    assert (reply.status_code, Event.objects.count()) == (status, before)
    (error,) = reply.json()["errors"]
    return f"{error['code']}: {error['detail']} {error.get('fault', '')}"


def test_each_fault_is_named(api, archive):
    cases = [
        (("version",), 3, "archive_too_new: This archive is from a newer release"),
        (("format",), "other", "not_an_archive"),
        (("surprise",), 1, "unknown field `surprise`"),
        (("players", 0, "name"), "x" * 101, "length <= 100 - at `$.players[0].name`"),
        (("players", 0, "name"), "a\0b", "$.players[0].name"),
        (("players", 0, "name"), "\ud800", "archive_damaged"),
        (("players", 0, "name"), " ", "“players[0].name” does not fit"),
        (("players", 1, "number"), 1, "“players” has start number 1 twice"),
        (("event", "slug"), "../up", "$.event.slug"),
        (("event", "created_at"), "2027-01-01T00:00:00", "offset from UTC"),
        (("event", "created_at"), "9999-12-31T23:59:59Z", "within the calendar"),
        (("event", "rules", "changer"), "me", "“changer” must be one of"),
        (("logo",), "AAAA", "logo: This is not a picture"),
        (("sittings", 0, "stage"), 2, "“sittings[0].stage” does not fit"),
        ((*TABLE, "seats", 1, "player"), 9, "names 9, which is not in the archive"),
        ((*TABLE, "seats", 1, "player"), 1, "has start number 1 twice"),
        ((*TABLE, "first_dealer"), 5, "first_dealer” does not fit"),
        ((*TABLE, "signed_totals_count"), True, "seats” does not fit"),
        ((*TABLE, "ended_after"), 0, "this game ends with round 0"),
        ((*ROUND, "number"), 2, "must be numbered from 1"),
        ((*ROUND, "tricks"), [1, 1, 0, 0], "Sitting 1, table 1: Round 1: the tricks add up to 2"),
        ((*ROUND, "tricks"), None, "the tricks are missing"),
        ((*ROUND, "bids"), [1, 0, 0, 0], "Player 2 must change"),
        ((*ROUND, "trump"), "hearts", "the rules fix this round's trump"),
        ((*ROUND, "tricks"), [0, 1, 0, 0], "Player 1: “points” is 11, but the rounds give 0"),
        (("results", "final", 0, "rank"), 2, "The final result, Player 1: “rank” is 2"),
        (("history", 3, "facts"), {"round": 1}, "history[3].facts"),
        (("history", 0, "facts"), {"note": "\0"}, "history[0].facts"),
        (("history", 3, "table"), [1, 2], "“history” names (1, 2)"),
    ]
    for path, value, cause in cases:
        assert cause in refusal(api, changed(archive, path, value)), path


def test_damage_is_placed_in_the_readers_language(api, archive):
    nameless = {key: value for key, value in archive["players"][0].items() if key != "name"}
    whole = json.dumps(archive)
    cases = {
        whole[:-9]: "Filen slutter for tidlig.",
        "{?" + whole[1:]: "Filen kan ikke leses fra byte 1 og utover.",
        changed(archive, ("players", 0), nameless): "«players[0].name» mangler.",
        changed(archive, ("surprise",), 1): "«surprise» hører ikke hjemme i et arkiv.",
        changed(archive, ("event", "slug"), 7): "«event.slug» har en verdi som ikke er mulig.",
        changed(archive, ("history", 3, "facts"), {}): "«history[3].facts.round» mangler.",
    }
    for content, cause in cases.items():
        (error,) = post(api, content, HTTP_ACCEPT_LANGUAGE="nb").json()["errors"]
        assert error["detail"].endswith(f"på nytt. {cause}")


def test_what_is_no_archive_is_refused(api, archive):
    for content in (b"", b"[]", b"{}", b"null", b"PK\3\4", b"SQLite format 3\0"):
        assert refusal(api, content).startswith("not_an_archive")
    for content in (json.dumps(archive)[:-9], '{"a":' + "[" * 100_000, b'{"format":"\xff"}'):
        assert refusal(api, content).startswith("archive_damaged")


def test_an_editor_may_add_a_byte_order_mark_and_indent(api, archive):
    content = json.dumps(archive, indent=2, sort_keys=True).encode("utf-8-sig")
    assert post(api, content).status_code == 201


def test_every_limit_is_named(api, archive, monkeypatch):
    crowd = [archive["players"][0] | {"number": n} for n in range(1, 5002)]
    assert "5000 players" in refusal(api, changed(archive, ("players",), crowd), 413)
    assert "50 sittings" in refusal(api, changed(archive, ("stages", 0, "sittings"), 51), 413)
    endless = changed(archive, (*ROUND, "bids"), "X").replace('"X"', f"[{'0,' * 5_000_000}0]")
    assert "shorter list" in refusal(api, endless)
    too_long = post(api, "{}", CONTENT_LENGTH=str(200 * limits.MB + 1))
    assert (too_long.status_code, "200 MB" in too_long.text) == (413, True)
    monkeypatch.setattr(limits, "ROUNDS", 2)
    assert "at most 2 rounds" in refusal(api, json.dumps(archive), 413)


def test_an_archive_may_be_larger_than_other_bodies(api, archive):
    assert post(api, json.dumps(archive) + " " * 2 * limits.MB).status_code == 201


def test_only_the_sites_organisers_load(api, visitor, organiser, archive):
    Guest.objects.create(user=organiser)
    assert post(visitor, json.dumps(archive)).status_code == 401
    assert refusal(api, json.dumps(archive), 403).startswith("permission_denied")


def paths(part, path=()):
    """The way to every value, taking only the ends of each list."""
    yield path
    if isinstance(part, dict | list):
        for step in part if isinstance(part, dict) else {0, len(part) - 1} if part else ():
            yield from paths(part[step], (*path, step))


def test_no_changed_value_gives_a_server_error_then_or_on_the_pages(api, pages, organiser):
    archive, rng = json.loads(export_event(eventful.under_way(organiser))), random.Random(7)
    odd = [None, True, 0, 1, 2, 99, -1, 2**70, 0.5, "", "x", [], [1], [[]], {}, {"a": 1}]
    statuses = set()
    for path in rng.sample(list(paths(archive))[1:], 100):
        reply = post(api, changed(archive, path, value := rng.choice(odd)))
        statuses.add(reply.status_code)
        if reply.status_code == 201:
            for side in "oe":
                page = pages.get(f"/{side}/{reply.json()['slug']}/")
                assert page.status_code == 200, (path, value)

    assert {201, 400} <= statuses <= {201, 400, 413}
