"""A phone that an earlier release's page left with rounds waiting."""

import json

import pytest
from django.core.management import call_command

from tests.journeys.host.game import stored
from tests.support.folders import DATA
from tests.support.tapping import expect_saved
from tournaments.models import Table

PHONES = sorted(DATA.glob("releases/*/phone.json"))


@pytest.mark.parametrize("file", PHONES, ids=lambda file: file.parent.name)
def test_its_rounds_are_sent_after_an_upgrade(server, data_folder, new_phone, link, file):
    kept = json.loads(file.read_text("utf-8"))
    call_command("restore", file.with_name("database.sqlite3"))
    table = Table.objects.get(key=kept["key"])
    assert stored(table) == []
    phone = new_phone()
    phone.goto(link(table).removesuffix(f"{table.key}/"))
    phone.evaluate("items => Object.assign(localStorage, items)", kept["storage"])

    phone.goto(link(table))

    expect_saved(phone)
    assert stored(table) == [([1, 1, 0], [1, 0, 0]), ([2, 2, 0], None)]
    assert phone.locator('[data-seat="1"] [aria-pressed="true"]').inner_text() == "2"
