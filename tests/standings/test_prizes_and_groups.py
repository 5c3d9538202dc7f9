"""Where prizes, classes and clubs meet groups."""

from tests.support.building import BY, TRICKS_COUNT, draw, new_event, play_results, player
from tests.support.groups import play_to, qualified
from tests.support.replies import text
from tournaments.core.access import VisibleScores
from tournaments.draws import reseating
from tournaments.events import finishing
from tournaments.events.prizes import set_prizes
from tournaments.players import withdrawals
from tournaments.standings.podium import podium
from tournaments.standings.prizes import awards
from tournaments.standings.ranking import standings


def winners(event, group, places):
    set_prizes(event, [{"title": "Cup", "among": "group", "name": group, "places": places}], **BY)
    event.refresh_from_db()
    (award,) = awards(event, VisibleScores.ALL)
    return [(winner.place, winner.player.number) for winner in award.winners]


def scores(event):
    return [(w.player.number, w.score, w.unit, w.remark) for w in podium(standings(event)).winners]


def test_one_who_went_home_after_the_draw_wins_nothing_in_the_group(organiser):
    event = qualified(organiser, 8)
    draw(event)
    withdrawals.set_going_home(player(event, 5), True, **BY)
    reseating.reseat_ahead(event, first=2, **BY)
    play_to(event.tables.filter(sitting__number=2), {n: n for n in range(1, 9)})

    assert winners(event, "B", 4) == [(1, 8), (2, 7), (3, 6)]


def test_a_group_keeps_its_prize_when_a_further_stage_follows(organiser):
    event = qualified(organiser, 8, {"sitting_count": 1, "cut": 3})
    play_to(draw(event), {n: n for n in range(1, 9)})
    play_results(event, {2: 6, 3: 3, 4: 1})

    assert winners(event, "B", 1) == [(1, 8)]
    assert winners(event, "A", 4) == [(1, 2), (2, 3), (3, 4), (4, 1)]


def test_a_place_on_the_podium_from_the_b_final_says_so(visitor, organiser):
    event = qualified(organiser, 6, cut=2)
    play_results(event, {1: 4, 2: 6}, {3: 0, 4: 9, 5: 1, 6: 0})
    finishing.finish(event, **BY)

    assert "4 points 3 Player 4 9 points · B final" in text(visitor, "/e/selbu-open/")


def reasons(event):
    return [place.ahead for place in podium(standings(event)).places]


def test_the_podium_says_what_parts_equal_points(visitor, organiser):
    event = qualified(organiser, 6, cut=3)
    play_results(event, {1: 4, 2: 4, 3: 2}, {4: 2, 5: 4, 6: 4})
    finishing.finish(event, **BY)

    words = "ahead on rank in the stage before, 1 to 2"
    assert reasons(event) == [words, "", ""]
    assert f"4 points {words} 2 Player 2 4 points 3" in text(visitor, "/e/selbu-open/")


def test_the_podium_names_the_placement_that_parts_equal_points(organiser):
    options = {"rules": TRICKS_COUNT, "ranking": "placement", "stages": [{"sitting_count": 1}]}
    event = new_event(organiser, 6, **options)
    play_results(event, {1: 4, 2: 3, 3: 3}, {4: 6, 5: 4, 6: 0})

    assert [reason.partition(",")[0] for reason in reasons(event)] == ["", "ahead on placement", ""]


def test_points_stand_for_a_placement_that_only_repeats_the_place(organiser):
    options = {"rules": TRICKS_COUNT, "ranking": "placement", "stages": [{"sitting_count": 1}]}
    one_table = new_event(organiser, 3, **options)
    two_tables = new_event(organiser, 6, name="Tydal Open", **options)
    play_results(one_table, {1: 7, 2: 2, 3: 1})
    play_results(two_tables, {1: 4, 2: 3, 3: 3}, {4: 5, 5: 5, 6: 0})

    assert scores(one_table) == [
        (1, "7", "points", ""),
        (2, "2", "points", ""),
        (3, "1", "points", ""),
    ]
    assert [score for _number, score, *_rest in scores(two_tables)] == ["12", "9", "9"]
