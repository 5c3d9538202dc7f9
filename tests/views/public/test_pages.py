import pytest

from scoring import house_rules
from scoring.sheet import Entry
from tests.support.building import ORGANISER, change, draw, new_event, save
from tests.support.following import WITH_FINAL, played, two_tables
from tests.support.replies import text
from tournaments.draws import clocks
from tournaments.events import finishing
from tournaments.models import SignUpTerms
from tournaments.sheets import adjustments, interruptions, paper
from tournaments.sheets.rounds import record_round
from tournaments.standings.statistics import bidding_in

HOME = "/e/selbu-open/"


def test_the_seating_gives_tables_seats_and_the_seed(visitor, organiser):
    event = new_event(organiser, 4)
    assert "The tables have not been drawn" in text(visitor, f"{HOME}seating/")
    (table,) = draw(event, seed=77)

    page = text(visitor, f"{HOME}seating/")
    assert "Table 1 Sheet " + " ".join(seat.player.name for seat in table.seats.all()) in page
    assert "seed is 77. The same players and seed give the same draw" in page


def test_a_seed_that_would_give_hidden_standings_away_is_kept_back(visitor, organiser):
    stages = [{"sitting_count": 1, "seating": "standing"}]
    draw(new_event(organiser, 4, stages=stages, visibility="hidden"), seed=918273)
    page = text(visitor, f"{HOME}seating/")
    assert "918273" not in page
    assert "seed is shown when all the scores are" in page


@pytest.mark.parametrize(
    "address",
    ["seating/?sitting=2", "sheet/1/3/", f"sheet/{10**30}/1/", "player/9/", "player/9/statistics/"],
)
def test_what_does_not_exist_is_not_found(visitor, organiser, address):
    two_tables(organiser)

    assert visitor.get(HOME + address).status_code == 404
    assert visitor.get("/e/other/").status_code == 404


def test_a_sheet_shows_rounds_rulings_and_adjustments(visitor, organiser):
    event, (table, _) = two_tables(organiser)
    ruled = Entry((1, 0, 0, 0), (0, 1, 0, 0), ruling=True)
    record_round(table, 1, ruled, base_revision=0, reason="Nobody saw it", by=ORGANISER)
    save(table, 2, [2, 0, 1, 1])
    adjustments.adjust(table.sitting, event.players.get(number=3), -5, "Revoke", by=ORGANISER)

    page = text(visitor, f"{HOME}sheet/1/1/")
    assert "1 1 1/0 0 0/1 0 0/0 10 0/0 10 2 2 2/… 0/… 1/… 1/…" in page
    assert "Adjustment −5 Total 0 0 5 10 Place 3 3 2 1" in page
    assert "Ruling in round 1: Nobody saw it" in page
    assert "Adjustment of −5 for Player 3: Revoke" in page
    assert "After round 1: Player 1 0, Player 2 0, Player 3 10, Player 4 10." in page


@pytest.mark.parametrize(
    ("number", "sentence"),
    [
        (1, "Rank 1 Above the cut by 3 on points"),
        (2, "Rank 3 Level at the cut"),
        (7, "Rank 5 Below the cut by 9 on points"),
    ],
)
def test_a_player_sees_the_distance_to_the_cut(visitor, organiser, number, sentence):
    played(organiser, stages=WITH_FINAL)

    assert sentence in text(visitor, f"{HOME}player/{number}/")


def test_the_distance_to_the_cut_is_on_the_measure_that_decides(visitor, organiser):
    played(
        organiser,
        ranking="placement",
        stages=[{"sitting_count": 1}, {"sitting_count": 1, "cut": 5}],
    )

    assert "Above the cut by 8 on placement" in text(visitor, f"{HOME}player/1/")
    assert "Above the cut by 1 on points" in text(visitor, f"{HOME}player/7/")
    assert "Below the cut by 1 on points" in text(visitor, f"{HOME}player/3/")


def test_a_player_sees_their_seat_games_and_statistics(visitor, organiser):
    event, (first, _) = played(organiser)
    table, _ = draw(event, tables=[[5, 3, 4, 8], [1, 2, 6, 7]])
    save(table, 1, [1, 1, 1, 1], [0, 1, 0, 0])

    page = text(visitor, f"{HOME}player/3/")
    assert "Sitting 2: table 1, seat 2 Rank 3 (provisional)" in page
    assert "1 Table 1, seat 3 10 3 2 Table 1, seat 2 Under way 11 1" in page
    page = text(visitor, f"{HOME}player/3/statistics/")
    assert "Bids made 2 of 3 Zero bids made 1 of 1 Overbids: too few tricks 1" in page
    assert "Longest run of bids made 1 Best game 10" in page
    assert "1 2 of 2 100 % 2 0 of 1 0 %" in page
    assert "Sitting 1: rank 6. Sitting 2: rank 3." in page

    save(first, 2, [2, 0, 0, 1], [2, 0, 0, 0])
    assert "Sitting 1: rank 3. Sitting 2: rank 1." in text(visitor, f"{HOME}player/3/statistics/")


def test_the_events_statistics_follow_corrections_and_leave_out_stand_ins(visitor, organiser):
    event, (table, _) = played(organiser)

    page = text(visitor, f"{HOME}statistics/")
    assert "Best game 23 Player 1 Longest run of bids made 2 Player 1, Player 2, Player 5" in page
    assert "Bids made 11 of 16 Zero bids made 7 of 8" in page
    assert "too few tricks 4 Underbids: too many tricks 1" in page

    save(table, 2, [2, 0, 0, 1], [2, 0, 0, 0])
    assert "Bids made 12 of 16" in text(visitor, f"{HOME}statistics/")

    interruptions.leave_game(table, event.players.get(number=1), 1, by=ORGANISER)
    page = text(visitor, f"{HOME}statistics/")
    assert "Best game 21 Player 5" in page
    assert "Bids made 11 of 15" in page
    assert "Left the game 11 –" in text(visitor, f"{HOME}player/1/")


def test_rounds_that_signed_totals_overrule_give_no_statistics(visitor, organiser):
    _event, (table, other) = two_tables(organiser)
    save(other, 1, [1, 0, 1, 0], [1, 0, 0, 0])
    paper.enter_totals(table, [23, 20, 0, 10], [2, 2, 0, 1], by=ORGANISER)
    save(table, 1, [1, 0, 1, 0], [1, 0, 0, 0])
    save(table, 2, [2, 0, 1, 1], [0, 0, 1, 1])

    page = text(visitor, f"{HOME}statistics/")
    assert "Their bids are not counted here. Bids Bids made 3 of 4" in page
    page = text(visitor, f"{HOME}player/4/statistics/")
    assert "Their bids are not counted here." in page
    assert "Bids made" not in page
    assert "Player 4 21" not in page
    assert bidding_in(table.seats.all()).bids == 0


@pytest.mark.parametrize("address", ["player/1/", "statistics/"])
def test_a_page_that_leaves_open_sheets_out_says_so(visitor, organiser, address):
    played(organiser, visibility="confirmed")
    assert "Only confirmed sheets count here." in text(visitor, HOME + address)


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        (
            {},
            ["20 rounds", "up to 4, the four twos", "left of the dealer must", "10 11 13 0 0 0 0"],
            "forehead",
        ),
        (
            {"preset": "v2", "forehead": True},
            ["17 rounds for 3 players", "draw a card", "forehead", "a fist"],
            "four twos",
        ),
        (
            {
                "cards": [3, 2, 1],
                "trump": "spades",
                "changer": "nobody",
                "made": {"per_trick": 0, "per_trick_squared": 1, "zero_bid": 5},
                "missed": {"per_trick_off": -5, "growth": "triangular"},
            },
            ["Spades are trump", "any number", "made scores 5", "5 11 19 −5 −5 −15 −30"],
            "must change",
        ),
        ({"cards": [1, 2]}, ["no trump in any round"], "beats every card"),
        ({"cards": [1, 2]}, ["no trump in any round"], "four twos"),
    ],
)
def test_the_rules_page_explains_this_events_rules(visitor, organiser, rules, said, unsaid):
    new_event(organiser, 0, rules=house_rules.from_data(rules))

    page = text(visitor, f"{HOME}rules/")
    assert [sentence for sentence in said if sentence not in page] == []
    assert unsaid not in page


def test_a_final_with_other_rules_is_explained_by_itself(visitor, organiser):
    final = {"sitting_count": 1, "cut": 4, "rules": house_rules.from_data({"preset": "v2"})}
    new_event(organiser, 0, stages=[{"sitting_count": 2}, final])

    page = text(visitor, f"{HOME}rules/")
    assert "The rules in sittings 1 and 2" in page
    assert "The rules in sitting 3" in page
    assert "in this order: points, wins, bids made, best game." in page


def test_the_front_page_lists_only_listed_events_and_public_winners(visitor, organiser):
    event, _ = played(organiser)
    finishing.finish(event, by=ORGANISER)
    assert "Selbu Open" not in text(visitor, "/")

    change(event, listed=True)
    assert "Past winners Selbu Open Won by Player 1" in text(visitor, "/")

    change(event, visibility="hidden")
    assert text(visitor, "/").endswith("Past winners Selbu Open")


def test_sign_up_is_offered_while_it_is_open(visitor, organiser):
    event = new_event(organiser, 0)
    assert "Sign up" not in text(visitor, HOME)

    SignUpTerms.objects.create(event=event, open=True)
    change(event)
    assert "Sign up" in text(visitor, HOME)


def test_a_game_that_was_ended_without_a_round_says_that_it_does_not_count(visitor, organiser):
    _event, (table, _) = two_tables(organiser)
    interruptions.end_game(table, by=ORGANISER)
    page = text(visitor, f"{HOME}sheet/1/1/")
    assert "ended with no complete round, and counts for nothing" in page
    assert "round 0" not in page


def test_a_finished_game_shows_no_clock(visitor, organiser):
    _event, (table, _) = two_tables(organiser)
    clocks.set_clock(table.sitting, None, 30, by=ORGANISER)
    interruptions.end_game(table, by=ORGANISER)
    shown = ['class="clock"' in visitor.get(f"{HOME}sheet/1/{n}/").text for n in (1, 2)]
    assert shown == [False, True]


def test_the_clock_of_a_sheet_knows_whether_the_game_has_begun(visitor, organiser):
    _event, (table, _) = two_tables(organiser)
    clocks.set_clock(table.sitting, None, 30, by=ORGANISER)
    save(table, 1, (0, 0, 0, 0))
    playing = ["data-playing" in visitor.get(f"{HOME}sheet/1/{n}/").text for n in (1, 2)]
    assert playing == [True, False]
