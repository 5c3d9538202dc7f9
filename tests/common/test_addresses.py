import ifaddr
import pytest

from tournaments.common import addresses


@pytest.fixture(autouse=True)
def _networks(monkeypatch):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
        for name, ip in [
            ("lo", "127.0.0.1"),
            ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
            ("docker0", "172.17.0.1"),
            ("eth1", "169.254.3.4"),
            ("wlan0", ("fe80::1", 0, 0)),
            ("wlan0", "10.0.0.7"),
        ]
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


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
