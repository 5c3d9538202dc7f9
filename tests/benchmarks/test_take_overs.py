"""The fault run with one take-over, and that its audit finds what it is there to find."""

from copy import deepcopy
from dataclasses import replace

import pytest
from django.conf import settings

from benchmarks.crashes.audit import faults_in_copies
from benchmarks.crashes.take_overs import four_sites

pytestmark = pytest.mark.database


@pytest.fixture(scope="module")
def outcome():
    with four_sites(0, settings.POSTGRES_URL) as sites:
        return sites.play("cup", "Line cut")


def test_the_pages_send_the_new_home_what_it_lacks(outcome):
    assert sum(page.tally["Rounds sent again"] for page in outcome.pages) > 0
    assert [len(page.acknowledged) for page in outcome.pages] == [4] * 10
    assert list(faults_in_copies(outcome)) == []


def lose_a_round(archive, standings):
    archive["sittings"][0]["tables"][3]["rounds"].pop()


def miscount(archive, standings):
    standings["rows"][0]["points"] += 1


def double_a_save(archive, standings):
    archive["history"].append(archive["history"][-1])


def lose_a_line(archive, standings):
    archive["history"].pop()


def test_the_audit_finds_damage(outcome):
    def found(site, damage):
        damaged = replace(outcome, sites=deepcopy(outcome.sites))
        damage(*damaged.sites[site])
        return list(faults_in_copies(damaged))

    for site in ("new home", "spare", "public copy"):
        where = f"cup on the {site}"
        assert found(site, lose_a_round) == [f"{where}: a sheet is not as it was acknowledged"]
        assert found(site, miscount) == [f"{where}: the standings differ from a recount"]
    assert "cup on the new home: a save is in the history twice" in found("new home", double_a_save)
    assert found("spare", lose_a_line) == ["cup: the spare's history is not the home's"]
