"""The routes that a table's phone uses besides saving a round."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import httpx
import pytest
from django.utils import timezone

from scoring import house_rules
from tests.support.building import ORGANISER, SHORT, draw, new_event, play, save
from tests.support.replies import refusal
from tests.support.storage import queries
from tournaments.models import Table
from tournaments.players import withdrawals


@pytest.fixture
def table(organiser):
    return draw(new_event(organiser, rules=SHORT), tables=[[1, 2, 3, 4], [5, 6, 7, 8]])[0]


def route(table, rest=""):
    return f"/api/v1/sheets/{table.key}/{rest}"


def test_the_deal_moves_on_from_the_named_first_dealer(visitor, table):
    sheet = visitor.put(route(table, "first-dealer/"), {"seat": 3}).json()
    duties = [(deal["dealer"], deal["leader"]) for deal in sheet["schedule"]]
    assert duties == [(3, 4), (4, 1), (1, 2)]
    assert table.changes.get().facts == {"before": 1, "after": 3}


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({"seat": 0}, (400, "out_of_range")),
        ({"seat": 5}, (400, "out_of_range")),
        ({}, (400, "required")),
        ({"seat": 2, "epoch": 1}, (409, "stale_revision")),
    ],
)
def test_an_impossible_first_dealer_is_refused(visitor, table, body, answer):
    assert refusal(visitor.put(route(table, "first-dealer/"), body)) == answer
    assert not table.changes.exists()


def test_round_one_fixes_the_first_dealer_but_a_retry_is_safe(visitor, table):
    visitor.put(route(table, "first-dealer/"), {"seat": 3})
    save(table, 1, [0, 0, 0, 0])
    assert visitor.put(route(table, "first-dealer/"), {"seat": 3}).status_code == 200
    assert refusal(visitor.put(route(table, "first-dealer/"), {"seat": 2})) == (
        409,
        "table_started",
    )


def test_a_table_calls_once_and_can_take_it_back(visitor, table):
    assert [visitor.post(route(table, "call/")).json()["calling"] for _ in "12"] == [True, True]
    assert visitor.delete(route(table, "call/")).json()["calling"] is False
    assert [change.action for change in table.changes.all()] == ["called", "call_ended"]


def test_only_the_totals_that_were_seen_are_confirmed(visitor, table):
    for number in (1, 2, 3):
        save(table, number, [0, 0, 0, 0], [number, 0, 0, 0])
    wrong = visitor.post(route(table, "confirm/"), {"totals": [30, 30, 30, 0]})
    assert refusal(wrong) == (409, "stale_revision")
    assert visitor.post(route(table, "confirm/"), {"totals": [0, 30, 30, 30]}).json()["confirmed"]


def test_next_seats_appear_when_that_sitting_is_published(visitor, table):
    event = table.event
    for played in event.tables.all():
        play(played)
    assert visitor.get(route(table, "next/")).json() == []
    withdrawals.set_withdrawn(event.players.get(number=4), True, by=ORGANISER)
    draw(event, tables=[[5, 2, 6, 7], [3, 8, 1]])
    assert visitor.get(route(table, "next/")).json() == [
        {"number": 1, "sitting": 2, "table": 2, "seat": 3},
        {"number": 2, "sitting": 2, "table": 1, "seat": 2},
        {"number": 3, "sitting": 2, "table": 2, "seat": 1},
    ]


def test_contact_is_noted_now_and_then_and_changes_nothing_else(visitor, table):
    long_ago = timezone.now() - timedelta(minutes=5)
    Table.objects.update(heard_at=long_ago)
    before = table.event.revision
    visitor.get(route(table))
    table.refresh_from_db()
    noted = table.heard_at
    visitor.get(route(table))
    table.refresh_from_db()
    assert table.heard_at == noted > long_ago
    assert table.event.revision == before


def test_a_refused_save_is_contact_but_the_organiser_is_not(visitor, api, table):
    api.get(route(table))
    assert Table.objects.get(pk=table.pk).heard_at is None
    assert visitor.put(route(table, "rounds/1/"), {}).status_code == 400
    assert Table.objects.get(pk=table.pk).heard_at is not None


@pytest.mark.parametrize("rest", ["", "rounds/1/", "confirm/", "first-dealer/", "call/", "next/"])
def test_every_reply_is_kept_from_caches_and_search_engines(visitor, table, rest):
    for address in (route(table, rest), f"/api/v1/sheets/unknown/{rest}"):
        reply = visitor.get(address)
        assert reply["Cache-Control"] == "no-store"
        assert reply["Referrer-Policy"] == "no-referrer"
        assert "noindex" in reply["X-Robots-Tag"]


@pytest.mark.parametrize("address", ["/t/{}/", "/api/v1/sheets/{}/", "/api/v1/sheets/{}/next/"])
def test_queries_do_not_grow_with_the_event(visitor, organiser, address):
    counts = []
    for players in (20, 200):
        table = draw(new_event(organiser, players, stages=[{"sitting_count": 1}]))[0]
        play(table, players // 20)
        counts.append(queries(visitor.get, address.format(table.key)))
    assert counts[0] == counts[1]


def test_twenty_threads_racing_for_one_round_give_one_winner(server, organiser):
    (table,) = draw(new_event(organiser, 2, rules=house_rules.from_data({"preset": "v2"})))
    start = Barrier(20)

    with httpx.Client(base_url=server, timeout=60) as client:

        def race(bid):
            save = {"bids": [bid, 0], "tricks": [5, 21], "trump": "none", "base_revision": 0}
            start.wait()
            return client.put(route(table, "rounds/1/"), json=save)

        with ThreadPoolExecutor(20) as threads:
            replies = list(threads.map(race, range(20)))

    (winner,) = (bid for bid, reply in enumerate(replies) if reply.status_code == 200)
    losers = [refusal(reply) for reply in replies if reply.status_code != 200]
    assert losers == [(409, "stale_revision")] * 19
    assert [(row.bids, row.revision) for row in table.rounds.all()] == [([winner, 0], 1)]
    assert table.changes.count() == 1
