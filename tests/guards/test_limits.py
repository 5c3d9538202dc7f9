"""Each limit is a quick refusal that names it, from a server with little memory and time."""

import http.client
import io
import re
import socket
import struct
import sys
import zipfile
import zlib

import httpx
import pytest
from PIL import Image

from tests.support.building import PASSWORD
from tests.support.serving import Installation
from tournaments.common.limits import MB

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It caps a running process.")

MEMORY, PROCESSOR_SECONDS = 512 * MB, 90
EVENT, CSRF = "/api/v1/events/cup/", "c" * 32
CARD = f"{EVENT}sittings/1/tables/1/card/file/"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A client that has both a token and a session."""
    import resource

    server = Installation(tmp_path_factory.mktemp("limits") / "site")
    try:
        server.start()
        client = server.api()
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.prlimit(server.process.pid, resource.RLIMIT_CPU, (PROCESSOR_SECONDS,) * 2)
        client.base_url, client.headers["X-CSRFToken"] = server.url, CSRF
        invitation = re.search(r"/join/\w+/", server.log.read_text())[0]
        account = {"username": "kari", "password": PASSWORD, "password_again": PASSWORD}
        joined = client.post(invitation, data=account, headers={"Cookie": f"csrftoken={CSRF}"})
        client.headers["Cookie"] = f"csrftoken={CSRF}; sessionid={joined.cookies['sessionid']}"
        client.post("/api/v1/events/", json={"name": "Cup"}).raise_for_status()
        for name in ("Aud", "Siv"):
            client.post(f"{EVENT}players/", json={"name": name}).raise_for_status()
        client.post(f"{EVENT}sittings/", json={}).raise_for_status()
        yield client
        assert client.get("/healthz").status_code == 200
        assert "Traceback" not in server.log.read_text()
    finally:
        server.kill()


def sent_raw(site, address, headers, body=b"", *, hang_up=False):
    """A POST that is sent as it is given, true or not. Gives the status and the text."""
    headers = {"Host": "127.0.0.1", "Accept-Encoding": "identity"} | headers
    lines = [f"POST {address} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    with socket.create_connection(("127.0.0.1", site.base_url.port), timeout=30) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode() + body)
        if hang_up:
            connection.shutdown(socket.SHUT_WR)
            return None, connection.recv(100)
        reply = http.client.HTTPResponse(connection)
        reply.begin()
        return reply.status, reply.read().decode()


def signed(site, **more):
    names = ("Authorization", "Cookie", "X-CSRFToken", "Accept-Language")
    own = {name: site.headers[name] for name in names} | {"Content-Type": "application/json"}
    return own | {name.replace("_", "-"): value for name, value in more.items()}


@pytest.mark.parametrize(
    ("address", "megabytes"),
    [
        ("/api/v1/events/", 1),
        ("/o/cup/players/", 1),
        ("/o/cup/print/", 2),
        (f"{EVENT}players/import/", 5),
        ("/o/cup/players/import/", 5),
        (CARD, 5),
        ("/api/v1/archives/", 200),
        ("/load/", 200),
    ],
)
def test_a_body_that_is_too_large_is_refused_before_it_is_sent(site, address, megabytes):
    for length in (megabytes * MB + 1, 10**15):
        status, text = sent_raw(site, address, signed(site, Content_Length=length))
        assert (status, f"larger than {megabytes} MB" in text) == (413, True)


@pytest.mark.parametrize(
    ("address", "status"), [("/load/", 302), ("/o/cup/print/", 302), ("/api/v1/archives/", 401)]
)
def test_a_large_body_is_not_read_from_someone_who_is_not_signed_in(site, address, status):
    form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": 2 * MB}
    assert sent_raw(site, address, form | {"Cookie": f"csrftoken={CSRF}"})[0] == status


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/api/v1/events/", 413, "larger than 1 MB"),
        (f"{EVENT}players/import/", 413, "larger than 5 MB"),
        ("/api/v1/archives/", 411, "Content-Length"),
    ],
)
def test_a_body_without_a_length_or_an_end_is_refused(site, address, status, words):
    chunks = (b"%x\r\n%b\r\n" % (MB, bytes(MB))) * 7
    answer = sent_raw(site, address, signed(site, Transfer_Encoding="chunked"), chunks)
    assert (answer[0], words in answer[1]) == (status, True)


@pytest.mark.parametrize(
    "claim",
    [
        {},
        {"Content_Length": 5},
        {"Content_Length": -1},
        {"Content_Length": "many"},
        {"Content_Length": 15, "Transfer_Encoding": "chunked"},
    ],
    ids=str,
)
def test_a_missing_or_false_length_stores_nothing(site, claim):
    assert sent_raw(site, f"{EVENT}players/", signed(site, **claim), b'{"name": "Per"}')[0] == 400
    assert len(site.get(f"{EVENT}players/").json()) == 2


@pytest.mark.parametrize("padding", [0, 2 * MB])
def test_a_list_that_ends_before_its_length_stores_nothing(site, padding):
    names = b"Name\nOla Lien\nTor Vik\n" + b" " * padding
    form = httpx.Request("POST", site.base_url, files={"file": ("list.csv", names)})
    headers = signed(site, Content_Type=form.headers["Content-Type"])
    headers["Content-Length"] = len(whole := form.read())
    sent_raw(site, f"{EVENT}players/import/", headers, whole[:-45], hang_up=True)
    assert len(site.get(f"{EVENT}players/").json()) == 2


@pytest.fixture(scope="module")
def zip_bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:  # noqa: SIM117
        with book.open("xl/workbook.xml", "w") as part:
            for _megabyte in range(600):
                part.write(bytes(MB))
    return file.getvalue()


@pytest.mark.parametrize("address", [f"{EVENT}players/import/", "/o/cup/players/import/", CARD])
def test_a_zip_bomb_is_never_unpacked(site, zip_bomb, address):
    modest = zip_bomb.replace(struct.pack("<I", 600 * MB), struct.pack("<I", 600))
    assert "larger than 50 MB when unpacked" in site.post(address, files={"file": zip_bomb}).text
    assert "damaged or cut short" in site.post(address, files={"file": modest}).text


def black_png(side, claimed):
    Image.new("1", (side, side)).save(file := io.BytesIO(), "PNG")
    png = file.getvalue()
    heading = b"IHDR" + struct.pack(">II", claimed, claimed) + png[24:29]
    return png[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + png[33:]


def test_a_picture_bomb_is_refused_and_the_largest_logo_fits_in_memory(site):
    for side in (5001, 12_000, 2**31 - 1):
        refused = site.post("/o/cup/print/", files={"logo": black_png(8, side)})
        assert "at most 25 megapixels" in refused.text
    assert site.post("/o/cup/print/", files={"logo": black_png(5000, 5000)}).status_code == 302


@pytest.mark.parametrize("filling", [b"[", b"0,", b"{},", b'"",', b"[],"])
def test_an_archive_that_would_swell_in_memory_is_refused(site, filling):
    archive = site.get(f"{EVENT}archive/").content
    swollen = re.sub(rb'"entrants": ?\[', lambda at: at[0] + filling * 10 * MB + b"0", archive)
    reply = site.post("/api/v1/archives/", content=swollen, headers=signed(site))
    assert (reply.status_code, "archive_damaged" in reply.text) == (400, True)


@pytest.mark.parametrize(
    ("most", "event"),
    [
        (100, lambda count: {"name": "x" * count}),
        (50, lambda count: {"stages": [{"sittings": count}]}),
        (50, lambda count: {"stages": [{"sittings": 1}] * count}),
        (60, lambda count: {"rules": {"cards": [1] * count}}),
    ],
)
def test_an_event_may_reach_each_limit_and_not_pass_it(site, most, event):
    def create(count):
        return site.post("/api/v1/events/", json={"name": "Long"} | event(count))

    assert create(most).status_code == 201
    for count in (most + 1, 5000):
        (error,) = create(count).json()["errors"]
        assert f" {most} " in error["detail"].replace(".", " ")


def test_the_largest_field_takes_no_more_players_and_no_more_rounds(site):
    stages = [{"sittings": 2, "seating": "random"}]
    event = {"name": "Big", "rules": {"cards": [1] * 60}, "table_size": 2, "stages": stages}
    site.post("/api/v1/events/", json=event).raise_for_status()
    big, names = "/api/v1/events/big/", "\n".join(f"Spiller {n}" for n in range(5000))
    site.post(f"{big}players/import/", files={"file": names.encode()}).raise_for_status()

    refused = site.post(f"{big}players/", json={"name": "One more"})
    assert (refused.status_code, "at most 5000 players" in refused.text) == (413, True)

    # 2,500 tables of 60 rounds are 150,000 rounds a sitting.
    site.post(f"{big}sittings/", json={}).raise_for_status()
    refused = site.post(f"{big}sittings/", json={"force": True})
    assert (refused.status_code, "at most 250000 rounds" in refused.text) == (413, True)
    assert site.get(f"{big}sittings/2/").status_code == 404
