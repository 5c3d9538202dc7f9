"""A home, a spare and a public copy, each a real server."""

import re

import httpx
import pytest

from tests.support.copies import caught_up
from tests.support.installed_api import FIRST_ROUND, SECOND_ROUND, saved_bids
from tests.support.serving import wait_until
from tests.support.streams import listening, message

# The mark makes it run on both databases.
pytestmark = pytest.mark.django_db
NAMES = "Ada", "Bo", "Cato", "Dina", "Eli", "Finn", "Gro", "Hans"
OTHER_SECOND_ROUND = SECOND_ROUND | {"bids": [1, 2, 1, 0]}


def two_tables(api):
    api.post("events/", json={"name": "Cup"})
    api.post("events/cup/players/import/", files={"file": ("list.txt", "\n".join(NAMES).encode())})
    drawn = api.post("events/cup/sittings/", json={"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    return [f"sheets/{table['key']}/" for table in drawn.json()["tables"]]


def archive(site):
    whole = site.client.get("events/cup/archive/").json()
    return whole | {"written_at": None}


def points(site):
    rows = httpx.get(f"{site.url}/api/v1/events/cup/standings/").json()["rows"]
    return {row["number"]: row["points"] for row in rows}


def code(reply):
    return reply.status_code, reply.json()["errors"][0]["code"]


def test_the_spare_takes_over_and_the_old_home_hands_on_what_it_alone_holds(sites):
    home, spare, public = sites.home, sites.spare, sites.public
    one, two = two_tables(home.client)
    paired = sites.pair()
    assert [(one["kind"], one["slug"]) for one in paired] == [("spare", "cup"), ("public", "cup")]
    caught_up(home)

    with listening(f"{public.url}/api/v1/events/cup/stream/") as stream:
        message(stream)
        home.client.put(f"{one}rounds/1/", json=FIRST_ROUND).raise_for_status()
        assert message(stream)["rows"][0][:2] == [1, 11]
    home.client.put(f"{two}rounds/1/", json=FIRST_ROUND).raise_for_status()
    caught_up(home)
    assert archive(spare) == archive(home)
    home.client.patch(
        "events/cup/players/2/", json={"paid": True, "note": "Owes"}
    ).raise_for_status()
    caught_up(home)
    assert archive(spare) == archive(home)
    assert "Owes" not in str(archive(public))
    assert code(spare.client.put(f"{one}rounds/2/", json=SECOND_ROUND)) == (409, "read_only_copy")
    assert code(public.client.post("events/cup/take-over/")) == (409, "read_only_copy")

    spare.kill()
    for sheet in (one, two):
        home.client.put(f"{sheet}rounds/2/", json=SECOND_ROUND).raise_for_status()
    home.client.patch("events/cup/players/3/", json={"paid": True}).raise_for_status()
    wait_until(lambda: home.client.get("events/cup/followers/").json()[0]["error"])
    wait_until(lambda: points(public)[1] == 21)
    home.kill()
    spare.start()
    assert spare.client.post("events/cup/take-over/").status_code == 200
    spare.client.put(f"{two}rounds/2/", json=OTHER_SECOND_ROUND).raise_for_status()
    caught_up(spare)
    assert (points(public)[1], points(public)[5]) == (11, 11)

    # The old home reaches only the public copy.
    spare.kill()
    home.start()
    wait_until(lambda: home.client.patch("events/cup/", json={}).status_code == 409)
    assert code(home.client.put(f"{one}rounds/3/", json=FIRST_ROUND)) == (409, "read_only_copy")
    assert points(public)[1] == 11

    spare.start()
    with home.signed_in("kari") as browser:
        page = browser.get("/o/cup/copies/").text
        assert re.findall(">Sitting 1, table (.)<", page) == ["1", "2"]
        for added in ("1 round was added on the new home. 1 change other", "Nothing was added"):
            token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            page = browser.post("/o/cup/copies/send-on/", data=token).text
            assert added in page, page.partition("<main")[2]
            assert "Sitting 1, table 2: Round 2 and" in page
    assert saved_bids(spare.client, one) == [FIRST_ROUND["bids"], SECOND_ROUND["bids"]]
    assert saved_bids(spare.client, two) == [FIRST_ROUND["bids"], OTHER_SECOND_ROUND["bids"]]
    assert saved_bids(home.client, two) == [FIRST_ROUND["bids"], SECOND_ROUND["bids"]]
    caught_up(spare)
    assert points(public) == points(spare)
    assert [site.log.read_text().count("Traceback") for site in (home, spare, public)] == [0, 0, 0]
