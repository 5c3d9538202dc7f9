import json
import os
import subprocess
import sys

import pytest

from tests.support.commands import printed
from tests.support.folders import ROOT

LIST = "Nr;Navn;Lag;Klasse\n7;Åse Moe;Selbu;Åpen\n;Ola Lie\n;åse moe;Selbu\n"


@pytest.fixture
def players(tmp_path):
    def run(*arguments):
        (tmp_path / "list.csv").write_text(LIST, encoding="utf-8")
        return printed("players", tmp_path / "list.csv", *arguments)

    return run


def test_json_has_the_players_and_the_skipped_rows(players):
    assert json.loads(players("--json", "--column=3=ignored")) == {
        "players": [
            {"name": "Åse Moe", "club": "", "number": 7},
            {"name": "Ola Lie", "club": "", "number": None},
        ],
        "skipped": [{"row": 4, "reason": "Åse Moe is already in row 2."}],
    }


def test_the_encoding_can_be_named_and_a_garbled_row_is_doubtful(tmp_path):
    (file := tmp_path / "list.csv").write_bytes("Navn\nBjørn Li".encode("cp850"))

    right = json.loads(printed("players", file, "--json", "--encoding=cp850"))
    wrong = json.loads(printed("players", file, "--json", "--encoding=cp1252"))

    assert [player["name"] for player in right["players"]] == ["Bjørn Li"]
    assert (wrong["players"], wrong["skipped"][0]["doubtful"]) == ([], True)


def test_the_table_shows_what_each_column_was_read_as(players):
    assert players().splitlines() == [
        "Column  Heading  Read as",
        "     1  Nr       number",
        "     2  Navn     name",
        "     3  Lag      club",
        "     4  Klasse   category",
        "",
        "Row  Number  Name     Club   Class",
        "  2       7  Åse Moe  Selbu  Åpen",
        "  3          Ola Lie",
        "",
        "Players: 2. Skipped rows: 1.",
        "Row 4: Åse Moe is already in row 2.",
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["-"], 0, "Åse Moe"),
        (["missing.csv"], 1, "Cannot read missing.csv"),
        (["-", "--column", "navn"], 2, "write it like 2=name"),
    ],
)
def test_exit_status(tmp_path, arguments, status, said):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "players", *arguments],
        input=LIST,
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
        env=os.environ
        | {"BONDEBRIDGE_DATA": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)},
    )

    assert done.returncode == status
    assert said in (done.stderr if status else done.stdout)
    assert "Traceback" not in done.stderr
