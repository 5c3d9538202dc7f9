"""What holds for all of an event's public pages: secrecy, caching and a fixed cost."""

import gzip
import re

import pytest

from tests.support.building import ORGANISER, change, draw, new_event, save
from tests.support.following import TWO_ROUNDS, played, two_tables
from tests.support.replies import rows, text, words
from tests.support.storage import queries
from tournaments.common.arrival import note_arrival
from tournaments.live.feeds import StandingsFeed
from tournaments.players import editing
from tournaments.sheets import adjustments, confirming

HOME = "/e/selbu-open/"
PAGES = [
    *("", "?stage=1", "seating/", "seating/?by=name", "sheet/1/1/", "player/1/"),
    "player/1/statistics/",
    *("statistics/", "rules/", "hall/"),
]


def everything_public(client, event):
    """With the numbers that any change moves, and the time of day, taken out."""
    event.refresh_from_db()
    pages = [client.get(HOME + page).text for page in PAGES]
    feed = StandingsFeed()
    feed.update(event)
    standings = client.get("/api/v1/events/selbu-open/standings/").json()
    standings.pop("revision", None)
    moving = r'data-(revision|layout)="\d+"|revision&quot;:\d+|stood at [\d:]+'
    return [re.sub(moving, "", page) for page in pages], standings, feed.opening(0)["rows"]


@pytest.mark.parametrize("visibility", ["hidden", "confirmed", "live"])
def test_scores_that_are_held_back_leave_no_trace(visitor, organiser, visibility):
    event, (table, other) = played(organiser)
    confirming.confirm(other, by=ORGANISER)
    change(event, visibility=visibility)
    before = everything_public(visitor, event)

    save(table, 2, [0, 1, 2, 0], [0, 0, 2, 0])
    adjustments.adjust(table.sitting, event.players.get(number=1), -2, "Revoke", by=ORGANISER)

    assert (everything_public(visitor, event) == before) is (visibility != "live")


def test_a_sheet_becomes_public_when_it_is_confirmed(visitor, organiser):
    event, (table, _) = played(organiser)
    change(event, visibility="confirmed")
    assert "when the table has confirmed it" in text(visitor, f"{HOME}sheet/1/1/")

    confirming.confirm(table, by=ORGANISER)

    assert "Total 23 20 10 0" in text(visitor, f"{HOME}sheet/1/1/")
    assert rows(visitor, HOME)[:2] == ["1 Player 1 23 1 2 23", "2 Player 2 20 0 2 20"]


def test_only_the_events_organisers_see_hidden_standings(visitor, pages, organiser, stranger):
    event, _ = played(organiser)
    change(event, visibility="hidden")

    assert rows(pages, HOME)[0] == "1 Player 1 23 1 2 23"
    assert "/o/selbu-open/" in pages.get(HOME).text
    assert rows(pages, f"{HOME}hall/") == []
    assert rows(visitor, HOME) == []
    visitor.force_login(stranger)
    assert rows(visitor, HOME) == []
    assert "/o/selbu-open/" not in visitor.get(HOME).text
    refusal = visitor.get("/api/v1/events/selbu-open/standings/")
    assert (refusal.status_code, refusal.json()["errors"][0]["code"]) == (403, "standings_hidden")


def test_no_page_holds_a_hosts_key_or_asks_another_site(visitor, pages, organiser):
    _, tables = played(organiser)
    secrets = [secret for t in tables for secret in (t.key, t.code, t.code[:4] + "-")]

    for client in (visitor, pages):
        for page in PAGES:
            markup = client.get(HOME + page).text
            assert [secret for secret in secrets if secret in markup] == []
            assert re.findall(r'(?:src|href)="(?:https?:)?//', markup) == []


def test_search_engines_are_asked_away_unless_the_event_is_listed(visitor, organiser):
    event, _ = two_tables(organiser)
    assert all("noindex" in visitor.get(HOME + page).text for page in PAGES)

    change(event, listed=True)
    assert not any("noindex" in visitor.get(HOME + page).text for page in PAGES)


def test_an_unchanged_page_costs_one_query(visitor, organiser, django_assert_num_queries):
    _, (table, _) = two_tables(organiser)
    first = visitor.get(HOME)

    with django_assert_num_queries(1):
        zipped = visitor.get(HOME, headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(zipped.content) == first.content
    assert not zipped.cookies
    known = {"If-None-Match": first["ETag"]}
    assert visitor.get(HOME, headers=known).status_code == 304
    assert "Stilling" in visitor.get(HOME, headers=known | {"Accept-Language": "nb"}).text

    save(table, 1, [1, 0, 0, 1], [1, 0, 0, 0])
    assert visitor.get(HOME, headers=known).status_code == 200


def test_a_live_page_may_take_a_copy_that_the_stream_will_complete(visitor, organiser):
    event, (table, _) = two_tables(organiser)
    event.refresh_from_db()
    revision = event.revision
    old = visitor.get(HOME, headers={"X-Revision": str(revision)}).content
    save(table, 1, [1, 0, 0, 1], [1, 0, 0, 0])

    assert visitor.get(HOME, headers={"X-Revision": str(revision)}).content == old
    assert visitor.get(HOME, headers={"X-Revision": str(revision + 1)}).content != old

    change(event, visibility="hidden")
    assert "has hidden" in visitor.get(HOME, headers={"X-Revision": str(revision)}).text


def test_players_live_pages_share_a_ranking_until_one_needs_a_later(visitor, organiser):
    event, (table, _) = two_tables(organiser)
    address = f"{HOME}player/4/"
    visitor.get(f"{HOME}player/1/")
    save(table, 1, [1, 1, 1, 1], [0, 0, 0, 1])
    event.refresh_from_db()

    def fetch(revision):
        return visitor.get(address, headers={"X-Revision": str(revision)})

    # The event's version and its row, which the next page has.
    assert queries(fetch, event.revision - 1) == 2
    another = {"X-Revision": str(event.revision - 1)}
    assert queries(lambda: visitor.get(f"{HOME}player/3/", headers=another)) == 1
    assert f'data-revision="{event.revision - 1}"' in fetch(event.revision - 1).text
    assert "Table 1, seat 4 Under way 11 1" in words(fetch(event.revision).text)
    assert "Rank 1 (provisional)" in text(visitor, address)


def test_a_request_that_has_waited_leaves_no_old_name_in_the_cache(visitor, organiser):
    event, _ = two_tables(organiser)
    waited = {"asgi.scope": {}}
    note_arrival(waited["asgi.scope"])
    visitor.get(f"{HOME}player/1/")
    editing.edit(event.players.get(number=2), name="Åse Lien", by=ORGANISER)

    visitor.get(f"{HOME}player/2/", **waited)

    assert "Åse Lien" in text(visitor, f"{HOME}player/2/")


def test_a_slug_that_is_used_again_shows_the_new_event(visitor, organiser):
    event = new_event(organiser, 2)
    assert "Who is coming (2)" in text(visitor, HOME)
    event.delete()
    new_event(organiser, 3)

    assert "Who is coming (3)" in text(visitor, HOME)


def test_queries_do_not_grow_with_the_field(visitor, organiser):
    def counts_at(count):
        event = new_event(organiser, count, name=f"With {count}", rules=TWO_ROUNDS)
        for table in draw(event)[: count // 8 + 1]:
            save(table, 1, [1, 0, 0, 1], [1, 0, 0, 0])
        addresses = [f"/e/{event.slug}/{page}" for page in PAGES if "player/" not in page]
        seated = table.seats.first().player.number
        addresses += [f"/e/{event.slug}/player/{seated}/{page}" for page in ("", "statistics/")]
        addresses += ["/"]
        addresses += [f"/api/v1/events/{event.slug}/standings/"]
        counts = []
        for address in addresses:
            change(event)
            counts.append(queries(visitor.get, address))
        return counts

    assert counts_at(20) == counts_at(200)
