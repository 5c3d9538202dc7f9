"""The fault run with a few kills, and that its audit finds what it is there to find."""

from copy import deepcopy
from functools import cache

import pytest
from django.conf import settings

from benchmarks.crashes.audit import faults
from benchmarks.crashes.killing import after_kills

pytestmark = pytest.mark.database


@pytest.fixture(scope="module")
def run():
    with after_kills(3, 0, settings.POSTGRES_URL) as (server, hall):
        yield hall.acknowledged, cache(lambda path: server.ask("GET", path))


def test_all_that_was_acknowledged_outlives_the_kills(run):
    acknowledged, get = run
    assert sum(map(len, acknowledged.rounds.values())) >= 15
    assert list(faults(acknowledged, get)) == []


@pytest.mark.parametrize(
    ("where", "damage", "finding"),
    [
        ("sheets/", lambda sheet: sheet["rounds"].clear(), "not as it was acknowledged"),
        ("/sittings/", lambda sittings: sittings[0]["tables"].pop(), "sitting 1 is half drawn"),
        ("/sittings/", lambda sittings: sittings.pop(), "draws are not those"),
        ("/standings/", lambda found: found["rows"][0].update(points=-1), "differ from a recount"),
    ],
)
def test_the_audit_finds_damage(run, where, damage, finding):
    acknowledged, get = run

    def damaged(path):
        reply = deepcopy(get(path))
        if where in path:
            damage(reply)
        return reply

    assert any(finding in fault for fault in faults(acknowledged, damaged))
