import json

import pytest

from tests.importing.lists import read, refusal
from tests.support.folders import LISTS
from tournaments.importing.entry_list import ColumnsUnclear

EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [name for name in EXPECTED if "players" in EXPECTED[name]])
def test_each_example_gives_its_players_and_skipped_rows(name):
    found = read((LISTS / name).read_bytes())

    players = [{"name": one.name, "club": one.club, "number": one.number} for one in found.entrants]
    assert players == EXPECTED[name]["players"]
    assert [one.row for one in found.skipped] == EXPECTED[name].get("skipped_rows", [])


def test_a_list_without_names_is_refused_with_its_headings():
    refused = refusal((LISTS / "no-name-column.csv").read_bytes(), ColumnsUnclear)

    assert refused.detail == (
        "No column holds names. The headings found are “Dato”, “Beløp”, “Referanse”."
    )


def test_a_start_number_used_twice_is_refused_with_its_rows():
    refused = refusal((LISTS / "same-start-number.csv").read_bytes())

    assert refused.detail == "Start number 2 stands in rows 3 and 4."
