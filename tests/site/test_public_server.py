"""The settings of a server behind an HTTPS proxy. The tests send what the proxy would."""

import re

import httpx
import pytest

from tests.support.building import PASSWORD
from tests.support.serving import Installation

PUBLIC = "https://cup.example.org"
PROXIED = {"Host": "cup.example.org", "X-Forwarded-Proto": "https", "Accept-Language": "en"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("site"), BONDEBRIDGE_URL=PUBLIC)
    site.run("token", "kari")
    site.run("password", "kari", input=f"{PASSWORD}\n{PASSWORD}\n")
    yield site.start()
    site.kill()


def sign_in(site, password=PASSWORD, **headers):
    form = httpx.get(f"{site.url}/sign-in/", headers=PROXIED, timeout=60)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', form.text)[1]
    filled = {"username": "kari", "password": password, "csrfmiddlewaretoken": token}
    sent = PROXIED | {"Origin": PUBLIC, "Cookie": form.headers["Set-Cookie"].split(";")[0]}
    return httpx.post(f"{site.url}/sign-in/", data=filled, headers=sent | headers, timeout=60)


def test_djangos_deployment_check_is_clean(site):
    done = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert (done.returncode, done.stderr) == (0, "")


def test_cookies_are_for_https_only_and_browsers_are_told_to_stay_there(site):
    reply = sign_in(site)
    assert reply.status_code == 302
    assert ["Secure" in cookie for cookie in reply.headers.get_list("Set-Cookie")] == [True, True]
    assert reply.headers["Strict-Transport-Security"].startswith("max-age=31536000")


def test_other_hosts_and_origins_are_refused(site):
    assert sign_in(site, Origin="https://other.example.org").status_code == 403
    assert sign_in(site, Host="other.example.org").status_code == 400


def test_plain_http_is_sent_to_https_except_on_the_server_itself(site):
    plain = httpx.get(f"{site.url}/t/", headers={"Host": "cup.example.org"}, timeout=60)
    assert (plain.status_code, plain.headers["Location"]) == (301, f"{PUBLIC}/t/")
    assert httpx.get(f"{site.url}/t/", timeout=60).status_code == 200


def test_a_lockout_is_for_the_visitors_address_and_not_the_proxys(site):
    for number in range(5):
        # Only the last address is the proxy's word. The visitor may have sent the others.
        sign_in(site, "wrong", **{"X-Forwarded-For": f"198.51.100.{number}, 192.0.2.1"})
    assert sign_in(site, **{"X-Forwarded-For": "192.0.2.1"}).status_code != 302
    assert sign_in(site, **{"X-Forwarded-For": "192.0.2.2"}).status_code == 302


def test_a_short_secret_key_is_refused(tmp_path):
    done = Installation(tmp_path, BONDEBRIDGE_SECRET_KEY="short").run("token", "kari")
    assert (done.returncode, "BONDEBRIDGE_SECRET_KEY must" in done.stderr) == (1, True)
