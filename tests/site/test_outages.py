"""A full disk or a lost database is never a saved round, and a retry succeeds afterwards."""

import sys
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.building import draw, new_event
from tests.support.clusters import private_cluster
from tests.support.installed_api import FIRST_ROUND, SECOND_ROUND, open_table, saved_bids
from tests.support.laptop import AT_THE_LAPTOP
from tests.support.serving import Installation
from tests.support.streams import listening, message
from tests.support.tapping import expect_saved, tap_round

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It limits another process.")


def stop_all_writing(site, stop=True):
    """The system refuses the server's writes past a file's first kilobytes."""
    import resource

    most = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)[1]
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (4096 if stop else most, most))


def outage_of(reply):
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
    assert reply.json()["type"] == "server_error"
    return reply.json()["errors"][0]["code"]


@pytest.fixture
def full_database(transactional_db, organiser):
    """SQLite may not grow, and answers as it does to a full disk."""
    event = new_event(organiser, 4)
    draw(event)
    connection.cursor().execute("VACUUM")
    connection.cursor().execute("PRAGMA max_page_count = 1")
    yield event
    connection.close()


@pytest.mark.sqlite
def test_a_full_disk_is_named_in_the_api_and_on_pages(api, full_database):
    api.raise_request_exception = False
    names = "\n".join(f"Newcomer {number}" for number in range(300))
    pages = Client(raise_request_exception=False)
    upload = {"file": SimpleUploadedFile("list.txt", names.encode())}

    reply = api.post("/api/v1/events/selbu-open/players/import/", upload, format="multipart")

    assert outage_of(reply) == "disk_full"
    assert full_database.players.count() == 4
    for language, heading in [("en", "The disk is full"), ("nb", "Disken er full")]:
        wrong_codes = (
            pages.post("/t/", REMOTE_ADDR=f"192.0.2.{n}", headers={"Accept-Language": language})
            for n in range(200)
        )
        page = next(page for page in wrong_codes if page.status_code == 503)
        assert f"<h1>{heading}</h1>" in page.text


@on_linux
@pytest.mark.sqlite
def test_the_phone_says_why_and_saves_by_itself_once_the_disk_takes_writes(installation, new_page):
    api = installation.start().api()
    key = open_table(api)
    sheet = f"sheets/{key}/"
    phone = new_page(PHONE)
    phone.goto(f"{installation.url}/t/{key}/")

    stop_all_writing(installation)
    tap_round(phone, FIRST_ROUND["bids"], FIRST_ROUND["tricks"])
    expect(phone.locator("#outage")).to_contain_text("cannot use its database")
    expect(phone.locator("#status b")).to_have_text("1 round waiting")
    assert saved_bids(api, sheet) == []

    stop_all_writing(installation, False)
    expect_saved(phone)
    expect(phone.locator("#outage")).to_have_count(0)
    installation.kill()
    installation.start()
    assert saved_bids(api, sheet) == [FIRST_ROUND["bids"]]
    log = installation.log.read_text()
    assert ("Nothing can be saved: disk I/O error" in log, "Traceback" in log) == (True, False)


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot move a file in use.")
def test_nothing_is_saved_to_a_file_that_has_been_moved_away(transactional_db, organiser, visitor):
    (table,) = draw(new_event(organiser, 4))
    visitor.raise_request_exception = False
    address, file = f"/api/v1/sheets/{table.key}/rounds/1/", Path(connection.settings_dict["NAME"])

    moved = file.rename(file.with_name("moved"))
    try:
        reply = visitor.put(address, FIRST_ROUND)
        pages = [visitor.post("/t/", **where).text for where in ({}, AT_THE_LAPTOP)]
    finally:
        moved.rename(file)

    assert (outage_of(reply), table.rounds.count()) == ("database_unavailable", 0)
    assert ["restart the computer" in page for page in pages] == [False, True]
    assert visitor.put(address, FIRST_ROUND).status_code == 200


@pytest.mark.postgres
def test_the_site_and_its_streams_recover_from_a_crash_of_postgresql(tmp_path, request):
    with private_cluster() as cluster:
        site = Installation(tmp_path / "site", DATABASE_URL=cluster.url)
        request.addfinalizer(site.kill)
        api = site.start().api()
        sheet = f"sheets/{open_table(api)}/"
        assert api.put(f"{sheet}rounds/1/", json=FIRST_ROUND).status_code == 200

        with listening(f"{site.url}/api/v1/events/cup/stream/") as stream:
            before = message(stream)["revision"]
            cluster.stop()
            reply = api.put(f"{sheet}rounds/2/", json=SECOND_ROUND)
            assert outage_of(reply) == "database_unavailable"
            assert api.get(f"{site.url}/healthz").status_code == 503
            page = api.get(f"{site.url}/e/cup/", headers={"Accept-Language": "nb"})
            assert (page.status_code, "<h1>Databasen svarer ikke</h1>" in page.text) == (503, True)
            refused = site.run("token", "kari")
            assert (refused.returncode, "Connection refused" in refused.stderr) == (1, True)

            cluster.start()
            assert api.put(f"{sheet}rounds/2/", json=SECOND_ROUND).status_code == 200
            assert message(stream)["revision"] == before + 1

        # A restart between two requests is not even noticed.
        cluster.stop()
        cluster.start()
        assert saved_bids(api, sheet) == [FIRST_ROUND["bids"], SECOND_ROUND["bids"]]
        assert "Traceback" not in site.log.read_text()
