import json
from itertools import product

import pytest
from django.core.management import CommandError, call_command

from tests.support import eventful
from tests.support.building import SHORT, draw, new_event, save
from tournaments.archiving.export import export_event


@pytest.fixture
def archive(organiser):
    """Player 1 has 11 points, and player 2 none."""
    event = new_event(organiser, 2, rules=SHORT)
    save(draw(event, tables=[[1, 2]])[0], 1, [1, 1], [1, 0])
    return json.loads(export_event(event))


def differences(archive, tmp_path):
    (path := tmp_path / "archive.json").write_text(json.dumps(archive))
    with pytest.raises(CommandError) as refusal:
        call_command("verify", path)
    return str(refusal.value).splitlines()


def test_what_the_site_writes_is_verified_without_a_query(
    organiser, tmp_path, capsys, django_assert_num_queries
):
    for event, public in product(eventful.build_all(organiser), (False, True)):
        (path := tmp_path / "archive.json").write_bytes(export_event(event, public=public))
        with django_assert_num_queries(0):
            call_command("verify", path)

    report = capsys.readouterr().out
    assert "Røros: the results follow from the rounds. Players: 4. Games: 2. Rounds: 2." in report
    assert report.count("Games with signed totals only, taken on trust: 1.") == 2


def test_a_changed_round_is_traced_from_its_table_to_the_result(archive, tmp_path):
    archive["sittings"][0]["tables"][0]["rounds"][0]["tricks"] = [0, 1]

    found = differences(archive, tmp_path)

    assert found[0] == "Sitting 1, table 1, Player 1: “points” is 11, but the rounds give 0."
    assert "Stage 1, Player 2: “placement” is 0.0, but the rounds give 12.0." in found
    assert "The final result, Player 2: “rank” is 2, but the rounds give 1." in found
    assert found[-1] == "Differences: 20."


def test_an_added_adjustment_is_a_difference(archive, tmp_path):
    archive["adjustments"] = [{"sitting": 1, "player": 2, "points": 3, "reason": "A gift"}]
    assert differences(archive, tmp_path)[0] == (
        "Stage 1, Player 2: “points” is 0, but the rounds give 3."
    )


def test_missing_extra_and_shuffled_rows_are_named(archive, tmp_path):
    archive["results"]["final"].reverse()
    archive["results"]["stages"][0][1]["number"] = 8

    assert differences(archive, tmp_path) == [
        "Stage 1: Player 2 is missing.",
        "Stage 1: #8 does not belong there.",
        "The final result: the rows are repeated or out of order.",
        "Differences: 3.",
    ]


def test_the_command_exits_1_on_a_difference_and_makes_no_database(archive, installation, tmp_path):
    archive["results"]["final"][0]["points"] = 12
    (path := tmp_path / "archive.json").write_text(json.dumps(archive))

    done = installation.run("verify", path)

    assert done.returncode == 1
    assert done.stderr.startswith("The final result, Player 1: “points” is 12, but the rounds give")
    assert list(installation.folder.iterdir()) == []


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("verify", tmp_path / "nothing.json")
