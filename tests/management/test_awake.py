import sys

import pytest

from tournaments.management import awake

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows needs no program for it.")


@pytest.fixture
def inhibitor(monkeypatch):
    def use(*command):
        for system in ("_MACOS", "_LINUX"):
            monkeypatch.setattr(awake, system, list(command))

    return use


def test_sleep_is_held_off_until_the_serving_ends(inhibitor, tmp_path):
    ended = tmp_path / "ended"
    inhibitor("sh", "-c", 'cat; touch "$0"', str(ended))
    with awake.kept_awake() as agreed:
        assert (agreed, ended.exists()) == (True, False)
    assert ended.exists()


def test_a_system_without_the_program_is_served_all_the_same(inhibitor, tmp_path):
    inhibitor(str(tmp_path / "missing"))
    with awake.kept_awake() as agreed:
        assert agreed is False
