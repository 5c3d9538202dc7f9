import re
import signal
import socket
import sys
from queue import Queue

import httpx
import pytest
import zxingcpp
from django.core.management import CommandError
from PIL import Image, ImageOps

from tests.support.building import PASSWORD
from tests.support.commands import printed
from tournaments.common import addresses
from tournaments.management import accepting, server, serving


def scanned(text):
    """What a camera reads from white blocks on a black screen. A line holds two rows."""
    lines = re.findall("[█▀▄ ]{20,}", text)
    pixels = bytes(255 * (char in lit) for line in lines for lit in ("█▀", "█▄") for char in line)
    picture = Image.frombytes("L", (len(lines[0]), 2 * len(lines)), pixels)
    (code,) = zxingcpp.read_barcodes(ImageOps.scale(picture, 8, Image.Resampling.NEAREST))
    return code.text


@pytest.fixture
def banner(transactional_db, monkeypatch):
    """Runs `serve` up to the point of serving, on loopback whatever it asks for."""
    asked = []

    def listen(host, port):
        asked.append(host)
        return socket.create_server(("127.0.0.1", 0))

    def run(*arguments):
        text = printed("serve", *arguments)
        return asked.pop(), text

    monkeypatch.setenv(addresses.LISTENING, "")
    monkeypatch.setattr(accepting, "listen", listen)
    monkeypatch.setattr(server, "serve", lambda listener, workers: None)
    monkeypatch.setattr(addresses, "hall_addresses", lambda: ["192.0.2.7"])
    return run


def test_only_this_computer_is_served_by_default(banner):
    host, text = banner()
    assert host == "127.0.0.1"
    assert "Only this computer can open it." in text


def test_lan_prints_the_hall_address_with_its_code(banner):
    host, text = banner("--lan")
    assert host == "0.0.0.0"
    assert scanned(text) == re.search(r"http://192\.0\.2\.7:\d+/", text)[0]


def test_lan_without_a_network_says_so(banner, monkeypatch):
    monkeypatch.setattr(addresses, "hall_addresses", list)
    assert "no network that phones can reach" in banner("--lan")[1]


def test_each_start_prints_a_new_link_until_someone_can_sign_in(banner, visitor):
    printed("token", "kari")
    old, new = (re.search(r"/join/\w+/", banner()[1])[0] for _ in range(2))
    assert visitor.get(old).status_code == 404
    visitor.post(
        new,
        {"username": "kari", "password": PASSWORD, "password_again": PASSWORD},
        format="multipart",
    )
    assert "/join/" not in banner()[1]


def test_open_shows_the_first_link_in_the_browser(banner, monkeypatch):
    opened = Queue()
    monkeypatch.setattr(serving.webbrowser, "open", opened.put)
    text = banner("--open")[1]
    assert opened.get(timeout=30) == re.search(r"http\S+/join/\w+/", text)[0]


@pytest.mark.parametrize("arguments", [("--port", "65536"), ("--port", "x"), ("--workers", "0")])
def test_impossible_numbers_are_refused(banner, arguments):
    with pytest.raises(CommandError, match="must be a whole number from"):
        banner(*arguments)


def test_a_port_in_use_gets_one_sentence(installation):
    with socket.create_server(("127.0.0.1", installation.port)):
        done = installation.run("serve", "--port", installation.port)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == (
        f"Port {installation.port} is in use: stop the program that has it, which may be "
        "Bondebridge itself, or choose another with --port.\n"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_stops_cleanly_with_a_stream_open(installation, workers):
    installation.start("--workers", workers)
    api = installation.api()
    api.post("events/", json={"name": "Cup"})
    with api.stream("GET", "events/cup/stream/") as stream:
        lines = stream.iter_lines()
        assert next(lines).startswith("id: ")
        installation.process.send_signal(signal.SIGINT)
        assert installation.process.wait(60) == 0
    # uvicorn logs an error whenever it has had to wait for a reply.
    assert installation.log.read_text().endswith("Ctrl-C stops the server.\n")
    with pytest.raises(httpx.ConnectError):
        httpx.get(installation.url)
