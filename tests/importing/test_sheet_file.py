import pytest

from scoring.cards import Trump
from scoring.house_rules import from_data
from scoring.rules import V1, V2
from scoring.sheet import Entry
from tests.importing.lists import xlsx
from tournaments.common.exceptions import Refused
from tournaments.importing.sheet_file import SheetFaults, read_sheet_file

HEAD = "round,player,bid,tricks\n"
GAME = "1,Åse,1,1\n1,Ola,1,0\n2,Åse,0,0\n2,Ola,1,2\n3,Åse,2,2\n3,Ola,2,1\n"
ENTRIES = (
    Entry((1, 1), (1, 0), Trump.NONE),
    Entry((0, 1), (0, 2), Trump.NONE),
    Entry((2, 2), (2, 1), Trump.NONE),
)
DRAWN = from_data({"cards": [1, 2], "trump": "drawn"})


def read(file, rules=V1, **options):
    return read_sheet_file(file.encode() if isinstance(file, str) else file, rules, **options)


def faults(file, rules=V1, **options):
    with pytest.raises(SheetFaults) as caught:
        read(file, rules, **options)
    return list(caught.value.faults)


@pytest.mark.parametrize(
    "file",
    [
        HEAD + GAME,
        ("Bord 7\n\nRUNDE;Spiller;Melding;Stikk\n" + GAME.replace(",", ";")).encode("cp1252"),
        HEAD + "1,Åse,1,1\n,Ola,1,0\nRunde 2,Åse,0,0\n,Ola,1.0,2\n3\n,Åse,2,2\n,Ola,2,1\n",
        HEAD + "1,Åse,1,1\n2, åse ,0,0\n3,ÅSE,2,2\n" + HEAD + "3,Ola,2,1\n2,Ola,1,2\n1,Ola,1,0",
        HEAD + GAME + "4,Åse,,\n4,Ola,,\nSum,Åse,,33\n",
        xlsx(Info=[["Bord 7"]], Game=[line.split(",") for line in (HEAD + GAME).split()]),
    ],
    ids=["plain", "norwegian", "merged cells", "by player", "unplayed rounds", "xlsx"],
)
def test_the_same_game_in_many_shapes(file):
    game = read(file)

    assert game.players == ("Åse", "Ola")
    assert game.sheet.entries == ENTRIES
    assert game.sheet.totals() == (11 + 10 + 12, 0)


def test_the_last_round_may_lack_tricks():
    assert read(HEAD + GAME + "4,Åse,1,\n4,Ola,0,").sheet.entries[3] == Entry(
        (1, 0), None, Trump.CLUBS
    )


def test_a_seat_column_orders_the_players_and_tells_namesakes_apart():
    game = read("round,seat,player,bid,tricks\n1,3,Ola,0,0\n1,1,Ola,1,1\n1,2,Åse,1,0")

    assert game.players == ("Ola", "Åse", "Ola")
    assert game.sheet.entries[0].bids == (1, 1, 0)


@pytest.mark.parametrize(
    ("first", "second", "trump"),
    [
        ("Kløver", "clubs", "clubs"),
        ("", "♥️", "hearts"),
        ("grand", "", "none"),
        ("spar", "-", "spades"),
    ],
)
def test_a_drawn_trump_may_stand_on_any_row_in_either_language(first, second, trump):
    text = f"runde,spiller,melding,stikk,trumf\n1,Åse,1,1,{first}\n1,Ola,1,0,{second}"

    assert read(text, DRAWN).sheet.entries[0].trump == trump


def test_every_fault_is_reported_in_the_order_of_the_rounds():
    text = HEAD + (
        "21,Åse,0,0\n1,Åse,en,1\n1,Ola,2,1\n2,Åse,1,1\n2,Ola,1,1\n3,Åse,0,\n3,Ola,0,\n"
        "5,Åse,0,9\n6,Åse,0,6\n6,Ola,0,0\n6,Ola,0,0\n7,Åse,,7\n7,Ola,7,\n7,,0,0\nsju,Ola,0,0\n"
    )

    assert faults(text) == [
        "Round 1: the bid of Åse is “en”, which is not a whole number.",
        "Round 1: Ola bid 2 with 1 card in hand.",
        "Round 1: the tricks add up to 2, but must add up to 1.",
        "Round 2: the bids add up to the cards (2), so Åse must change.",
        "Round 3: the tricks are missing, and a later round has been entered.",
        "Round 4: it is missing, and a later round is there.",
        "Round 5: Ola has no row.",
        "Round 5: Åse took 9 tricks with 5 cards in hand.",
        "Round 6: Ola has more than one row (11, 12). Namesakes need a seat column.",
        "Round 7: row 15 has no player.",
        "Row 16 (Ola): “sju” is not the number of a round.",
        "Round 7: Åse has no bid.",
        "Round 7: the tricks of Ola are missing.",
        "Round 21: this game ends with round 20.",
    ]


def test_a_misspelt_name_is_a_fault_in_its_own_round_only():
    assert faults(HEAD + GAME.replace("2,Ola", "2,Olla")) == [
        "Round 2: Olla (row 5) is in no other round. Is the name misspelt?",
        "Round 2: Ola has no row.",
    ]


@pytest.mark.parametrize(
    ("rules", "first", "second", "fault"),
    [
        (DRAWN, "", "", "the trump is drawn, so it must be entered."),
        (DRAWN, "spar", "ruter", "the rows disagree about the trump: spar, ruter."),
        (DRAWN, "rød", "rød", "the trump “rød” is not clubs, diamonds, hearts, spades or none."),
        (V1, "spar", "", "the rules fix this round's trump: no trump."),
    ],
)
def test_faults_of_the_trump(rules, first, second, fault):
    text = f"round,player,bid,tricks,trump\n1,Åse,1,1,{first}\n1,Ola,1,0,{second}"

    assert faults(text, rules) == [f"Round 1: {fault}"]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        (
            "1,Åse,1,1,1\n1,Ola,1,0,3",
            "The seats must be numbered from 1 without a gap, but are 1, 3.",
        ),
        (
            "1,Åse,1,1,1\n1,Ola,1,0,2\n1,Per,0,0,2",
            "Round 1: Per (row 4) has seat 2, which is another player's.",
        ),
        (
            "1,Åse,1,1,1\n1,Ola,1,0,2\n1,Per,0,0,N",
            "Round 1: Per (row 4) has “N” where a seat's number should be.",
        ),
        ("1,Åse,1,1,", "These rules are for 2 to 5 players at a table, not 1. The sheet has: Åse."),
        ("", "The sheet has no rounds."),
    ],
)
def test_faults_of_the_seating(rows, fault):
    assert faults(f"round,player,bid,tricks,seat\n{rows}") == [fault]


def test_the_first_dealer_decides_who_must_change():
    text = HEAD + "1,Åse,1,1\n1,Ola,0,0"

    assert "Ola must change" in faults(text)[0]
    assert "Åse must change" in faults(text, first_dealer=2)[0]
    assert faults(text, first_dealer=3) == ["The first dealer must be a seat from 1 to 2."]


def test_a_ruling_stays_with_the_rounds_that_need_it_and_waives_nothing_else():
    game = read(HEAD + GAME.replace("1,Ola,1", "1,Ola,0"), ruling=True)

    assert [entry.ruling for entry in game.sheet.entries] == [True, False, False]
    assert faults(HEAD + "1,Åse,1,1\n1,Ola,0,1", ruling=True) == [
        "Round 1: the tricks add up to 2, but must add up to 1."
    ]


def test_version_2_deals_by_the_number_of_players():
    game = read("round,player,bid,tricks,trump\n1,Åse,20,20,ruter\n1,Ola,5,6,", V2)

    assert game.sheet.totals() == (30, 0)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("round,player,bid\n1,Åse,1", "Missing: tricks. Found: “round”, “player”, “bid”."),
        ("round,player,bid,bid,tricks\n", "More than one column could hold the same thing: bid."),
        (xlsx(**{name: [HEAD.split(","), [1, "Åse", 0, 0]] for name in "AB"}), "both hold a game"),
    ],
    ids=["missing", "doubled", "two games"],
)
def test_a_file_that_is_not_one_sheet_is_refused(file, cause):
    with pytest.raises(Refused) as caught:
        read(file)

    assert cause in caught.value.detail
