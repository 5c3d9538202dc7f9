"""A real TLS server on loopback, with a certificate that the test makes."""

import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.building import new_event
from tests.support.replies import ENGLISH, words
from tournaments.copies import format, line, links, sending
from tournaments.models import Follower


@pytest.fixture
def certificate(tmp_path):
    """With its key. It is made out to 127.0.0.1, and nobody trusts it."""
    file = tmp_path / "certificate.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    command += " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command += " -addext keyUsage=digitalSignature,keyCertSign -keyout -"
    file.write_bytes(subprocess.run(command.split(), capture_output=True, check=True).stdout)
    line._trust.cache_clear()
    yield file
    line._trust.cache_clear()


@pytest.fixture
def secure(certificate):
    """A server that takes every sending, and keeps them in `received`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.received.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.wfile.write(b'HTTP/1.0 200 OK\r\n\r\n{"generation":0,"proof":"","slug":"cup"}')

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket, server.received = context.wrap_socket(server.socket, server_side=True), []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def send(organiser, host, server):
    link = links.address_of(f"https://{host}:{server.server_port}", "public", "key")
    sending.update(Follower.objects.create(event=new_event(organiser, 4), link=link, kind="public"))
    return Follower.objects.get()


def test_a_trusted_server_is_sent_the_event(organiser, secure, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    follower = send(organiser, "127.0.0.1", secure)
    assert (follower.fault, follower.slug) == ("", "cup")
    assert b"Player 4" in bytes(format.decode(secure.received[0]).whole.archive)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_an_unknown_or_misnamed_certificate_costs_a_line(
    organiser, secure, certificate, monkeypatch, client, host
):
    if host == "localhost":
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    follower = send(organiser, host, secure)
    assert (secure.received, follower.event.copy) == ([], "")
    client.force_login(organiser)
    page = client.get(f"/o/{follower.event.slug}/", headers=ENGLISH)
    assert "certificate is not trusted" in words(page.text)


def test_there_are_roots_where_python_finds_none(monkeypatch, tmp_path):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "nothing"))
    assert "ISRG Root X1" in str(line._trust.__wrapped__().get_ca_certs())
