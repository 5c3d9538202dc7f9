"""A laptop's day with the real server. A second loopback address stands for the hall's network."""

import re
import socket
import sys

import httpx
import pytest
from filelock import FileLock

from tests.support.building import PASSWORD
from tests.support.clusters import free_port
from tests.support.replies import ENGLISH
from tests.support.serving import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs 127.0.0.2.")


class Browser(httpx.Client):
    def __init__(self, site):
        super().__init__(base_url=site.url, headers=ENGLISH, follow_redirects=True, timeout=60)

    def press(self, address, **fields):
        return self.post(address, data={"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields})

    def choose_password(self, address, password=PASSWORD, **fields):
        return self.press(address, password=password, password_again=password, **fields)


@pytest.fixture
def opened(installation, tmp_path):
    """Waits for the nth address that the installation has opened in the browser, and gives it."""
    log, program = tmp_path / "opened", tmp_path / "browser"
    log.touch()
    program.write_text(f'#!/bin/sh\necho "$1" >> "{log}"\n')
    program.chmod(0o700)
    installation.env["BROWSER"] = str(program)
    return lambda nth: wait_until(lambda: log.read_text().split()[nth - 1 :])[0]


def first_organiser(site, link):
    browser = Browser(site)
    browser.choose_password(browser.get(link).url, username="kari")
    return browser


def test_from_a_double_click_to_the_stop_button(installation, opened):
    site = installation.start(command="start")
    hall = f"http://127.0.0.2:{site.port}"
    kari = first_organiser(site, opened(1))
    site.api().post("events/", json={"name": "Cup"})
    with pytest.raises(httpx.ConnectError):
        httpx.get(hall)

    # A second start only opens the site, with a link that allows a new password once.
    second = site.run("start")
    assert (second.returncode, second.stdout) == (
        0,
        f"Bondebridge is already running at {site.url}/\n",
    )
    forgetful, late = Browser(site), Browser(site)
    assert forgetful.get(opened(2)).url.path == late.get(opened(2)).url.path == "/sign-in/"
    assert 'name="password"' not in late.get("/new-password/").text
    account = re.search(r'<option value="(\d+)">kari', forgetful.get("/new-password/").text)[1]
    assert (
        forgetful.choose_password("/new-password/", "a new one", account=account).url.path == "/o/"
    )
    assert kari.get("/o/").url.path == "/sign-in/"
    kari = forgetful

    # Shutting out ends a stream and a connection that was kept alive, but not the laptop's own.
    kari.press("/computer/let-in/")
    with (
        httpx.stream("GET", f"{hall}/api/v1/events/cup/stream/", timeout=60) as stream,
        socket.create_connection(("127.0.0.2", site.port), timeout=60) as kept,
    ):
        lines = stream.iter_lines()
        assert next(lines).startswith("id: ")
        kept.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: hall\r\n\r\n")
        assert kept.recv(4096).startswith(b"HTTP/1.1 200")
        session = {"Cookie": f"sessionid={kari.cookies['sessionid']}", "Host": "127.0.0.1"}
        assert "/computer/stop/" not in httpx.get(f"{hall}/computer/", headers=session).text
        assert "/computer/stop/" in httpx.get(f"{site.url}/computer/", headers=session).text
        assert "Phones are shut out." in kari.press("/computer/shut-out/").text
        assert kept.recv(4096) == b""
        with pytest.raises(httpx.TransportError):
            list(lines)
    with pytest.raises(httpx.ConnectError):
        httpx.get(hall)

    # A port that is taken leaves the site where it was.
    kari.press("/computer/let-in/")
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "taken by another" in kari.press("/computer/port/", port=other.getsockname()[1]).text
    assert httpx.get(f"{hall}/healthz").status_code == 200
    site.port = free_port()
    site.url = f"http://127.0.0.1:{site.port}"
    assert f'href="{site.url}/computer/"' in kari.press("/computer/port/", port=site.port).text

    assert "A last backup is made." in kari.press(f"{site.url}/computer/stop/").text
    assert site.process.wait(60) == 0
    assert site.log.read_text().endswith("Ctrl-C stops the server.\n")

    # The next double click lets the phones in by itself, but `serve` means what it did.
    site.start(command="start")
    assert httpx.get(f"http://127.0.0.2:{site.port}/healthz").status_code == 200
    site.kill()
    site.start()
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"http://127.0.0.2:{site.port}")


def test_several_workers_stop_from_the_page_but_keep_their_address(installation, opened):
    site = installation.start("--workers", "2", "--open")
    kari = first_organiser(site, opened(1))
    assert site.run("serve", "--open").stdout.startswith("Bondebridge is already running")
    assert "The options that the site was started with" in kari.press("/computer/let-in/").text
    kari.press("/computer/stop/")
    assert site.process.wait(60) == 0


@pytest.mark.sqlite
def test_a_damaged_database_still_leads_to_the_page_that_restores(installation, opened):
    installation.folder.mkdir()
    (installation.folder / "bondebridge.sqlite3").write_bytes(b"scrambled" * 999)
    site = installation.start(command="start")
    assert "The site began empty" in first_organiser(site, opened(1)).get("/o/").text
    assert [path.stat().st_size for path in site.folder.glob("backups/*-damaged.*")] == [8991]


@pytest.mark.sqlite
def test_nothing_is_migrated_under_a_server_of_the_first_release(installation):
    installation.folder.mkdir()
    # The only lock that it holds.
    with FileLock(installation.folder / "serving.lock"):
        refused = installation.run("start")
    assert (refused.returncode, refused.stderr[:28]) == (1, "Another Bondebridge is using")
    assert list(installation.folder.glob("*.sqlite3")) == []
