"""The first organiser at the computer that runs the site."""

import pytest

from tournaments.backups import sticks
from tournaments.common import addresses, networks
from tournaments.laptop import running

# For a test client's requests.
AT_THE_LAPTOP = {"HTTP_HOST": "127.0.0.1:8000", "SERVER_NAME": "127.0.0.1"}
WIFI, CABLE = "192.0.2.7", "198.51.100.4"


@pytest.fixture
def laptop(monkeypatch, data_folder):
    """A server that only notes what it is told, on a computer with two networks and no drives."""
    adapters = [
        networks.ifaddr.Adapter(name, name, [networks.ifaddr.IP(ip, 24, name)])
        for name, ip in (("Wi-Fi", WIFI), ("Ethernet 2", CABLE))
    ]
    monkeypatch.setattr(networks.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(sticks.psutil, "disk_partitions", list)
    monkeypatch.setenv(addresses.LISTENING, "http://127.0.0.1:8000")
    monkeypatch.setattr(running.controls, "move", running.note_move)
    monkeypatch.setattr(running.controls, "stop", lambda: None)


@pytest.fixture
def first(pages, organiser, laptop):
    """The first organiser's signed-in client."""
    organiser.is_superuser = True
    organiser.save()
    pages.defaults.update(AT_THE_LAPTOP)
    return pages
