from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from tournaments.common import addresses, networks, notes
from tournaments.events import readiness


@pytest.fixture(autouse=True)
def _networks(monkeypatch, data_folder):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
        for name, ip in [
            ("lo", "127.0.0.1"),
            ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
            ("docker0", "172.17.0.1"),
            ("eth1", "169.254.3.4"),
            ("wlan0", ("fe80::1", 0, 0)),
            ("wlan0", "10.0.0.7"),
            ("Ethernet", "192.168.1.20"),
        ]
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(networks, "_reached_since_start", set())
    unplug(monkeypatch, "Ethernet")


def unplug(monkeypatch, *names):
    down = dict.fromkeys(names, SimpleNamespace(isup=False))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: down)


def test_a_real_network_comes_before_virtual_ones():
    assert addresses.hall_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize(
    ("configured", "listening", "visited", "carried"),
    [
        ("", "http://127.0.0.1:8000", "localhost:8000", "http://localhost:8000"),
        ("", "http://0.0.0.0:8000", "localhost:8000", "http://10.0.0.7:8000"),
        ("", "http://[::]:8001", "[::1]:8001", "http://10.0.0.7:8001"),
        ("", "http://0.0.0.0:8000", "192.168.56.1:8000", "http://192.168.56.1:8000"),
        ("https://example.org", "http://0.0.0.0:8000", "localhost", "https://example.org"),
    ],
)
def test_what_links_carry(rf, settings, monkeypatch, configured, listening, visited, carried):
    settings.SITE_URL = configured
    monkeypatch.setenv(addresses.LISTENING, listening)
    assert addresses.site_address(rf.get("/", headers={"Host": visited})) == carried


@pytest.mark.parametrize("host", ["localhost", "cup.localhost", "127.0.0.2", "[::1]", "0.0.0.0"])
def test_no_phone_opens_this_computers_own_names(host):
    assert not addresses.reaches_phones(f"http://{host}:8000")


def test_the_first_address_that_a_phone_reaches_is_preferred_while_it_is_up(monkeypatch):
    unplug(monkeypatch)
    assert addresses.hall_addresses()[0] == "192.168.1.20"
    networks.note_reached("10.0.0.7")
    networks.note_reached("192.168.1.20")
    assert addresses.hall_addresses()[0] == "10.0.0.7"
    unplug(monkeypatch, "wlan0")
    assert addresses.hall_addresses()[0] == "192.168.1.20"


def test_the_chosen_address_goes_before_all_but_the_variable(rf, settings, monkeypatch):
    monkeypatch.setenv(addresses.LISTENING, "http://0.0.0.0:8000")
    networks.note_reached("10.0.0.7")
    notes.write("hall-address", "172.17.0.1")
    visit = rf.get("/", headers={"Host": "10.0.0.7:8000"})
    assert addresses.site_address(visit) == "http://172.17.0.1:8000"
    unplug(monkeypatch, "docker0")
    assert addresses.site_address(visit) == "http://10.0.0.7:8000"
    settings.SITE_URL = "http://cup.test"
    assert addresses.site_address(visit) == "http://cup.test"


def test_a_virtual_adapter_is_not_in_order_until_a_phone_has_reached_it():
    assert readiness._address("http://192.168.56.1:8000").level == "warning"
    networks.note_reached("192.168.56.1")
    assert readiness._address("http://192.168.56.1:8000").level == "success"
