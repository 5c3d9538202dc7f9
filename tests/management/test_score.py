import json

import pytest
from django.core.management import CommandError

from tests.support.commands import printed

GAME = "round,player,bid,tricks\n1,Åse,1,1\n1,Ola,1,0\n2,Åse,0,\n2,Ola,1,\n"


@pytest.fixture
def score(tmp_path):
    def run(text, *arguments, rules=None):
        (tmp_path / "game.csv").write_text(text, encoding="utf-8")
        if rules is not None:
            (tmp_path / "rules.json").write_text(rules, encoding="utf-8-sig")
            arguments = (*arguments, "--rules", tmp_path / "rules.json")
        return printed("score", tmp_path / "game.csv", *arguments)

    return run


def test_json_has_every_round_and_null_where_tricks_are_missing(score):
    assert json.loads(score(GAME, "--json")) == {
        "players": ["Åse", "Ola"],
        "totals": [11, 0],
        "places": [1, 2],
        "finished": False,
        "rounds": [
            {"number": 1, "cards": 1, "trump": "none", "dealer": 1,
             "bids": [1, 1], "tricks": [1, 0], "points": [11, 0]},
            {"number": 2, "cards": 2, "trump": "none", "dealer": 2,
             "bids": [0, 1], "tricks": None, "points": None},
        ],
    }  # fmt: skip


def test_a_garbled_name_is_scored_with_a_warning(tmp_path, capsys):
    (file := tmp_path / "game.csv").write_bytes(GAME.replace("Åse", "Bjørn").encode("mac_roman"))

    assert "Bjørn" in printed("score", file, "--encoding=macintosh")
    assert capsys.readouterr().err == ""
    assert json.loads(printed("score", file, "--json", "--encoding=cp1252"))["totals"] == [11, 0]
    assert capsys.readouterr().err == "These names look garbled: Bj¿rn. Try --encoding.\n"


def test_the_table_shows_rounds_totals_and_places(score):
    assert score(GAME).splitlines() == [
        "Round  Cards  Trump      Åse      Ola",
        "    1      1  none   1/1  11  1/0   0",
        "    2      2  none   0/-      1/-",
        "Total                     11        0",
        "Place                      1        2",
        "",
        "Unfinished: 1 of 20 rounds played. Each cell is bid/tricks, then points.",
    ]


def test_house_rules_come_from_a_file(score):
    rules = '{"cards": [1], "made": {"base": 5}, "missed": {"per_trick_off": -2}}'

    game = json.loads(score(GAME.split("2,")[0], "--json", "--first-dealer=2", rules=rules))

    assert (game["totals"], game["finished"], game["rounds"][0]["dealer"]) == ([6, -2], True, 2)


def test_faults_are_listed_in_english(score):
    with pytest.raises(CommandError) as caught:
        score(GAME, "--rules", "v2")

    assert str(caught.value).splitlines() == [
        "The sheet has 3 faults:",
        "Round 1: the trump is drawn, so it must be entered.",
        "Round 1: the tricks add up to 1, but must add up to 26.",
        "Round 2: the trump is drawn, so it must be entered.",
    ]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"card": 1}', "no field “card”"),
    ],
    ids=["cut short", "nested", "unknown field"],
)
def test_bad_rules_are_refused_by_their_cause(score, rules, cause):
    with pytest.raises(CommandError, match=cause):
        score(GAME, rules=rules)


def test_an_unknown_preset_is_refused(score):
    with pytest.raises(CommandError, match="must be v1, v2 or a JSON file, not v3"):
        score(GAME, "--rules", "v3")
