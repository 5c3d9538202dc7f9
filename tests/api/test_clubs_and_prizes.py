from tests.support.building import BY, TRICKS_COUNT, change, new_event, play_results, player
from tests.support.prize_day import PRIZES, prize_day
from tests.support.replies import refusal
from tournaments.players.withdrawals import set_disqualified, set_withdrawn

EVENT = "/api/v1/events/selbu-open/"


def clubs(client):
    rows = client.get(f"{EVENT}clubs/").json()["rows"]
    return [(row["rank"], row["club"], row["score"], row["players"]) for row in rows]


def winners(client):
    prizes = client.get(f"{EVENT}prizes/winners/").json()["prizes"]
    return [[(one["place"], one["number"] or one["club"]) for one in p["winners"]] for p in prizes]


def test_a_row_lists_the_players_classes(visitor, organiser):
    prize_day(organiser)
    rows = {row["number"]: row for row in visitor.get(f"{EVENT}standings/").json()["rows"]}
    assert (rows[6]["category"], rows[6]["categories"]) == ("Veteran, Dame", ["Veteran", "Dame"])
    assert rows[2]["categories"] == []


def test_the_club_table_follows_the_result_the_size_and_a_merge(api, visitor, organiser):
    event = prize_day(organiser)
    assert clubs(visitor) == [
        (1, "Flora", 8, [2, 3]),
        (2, "Selbu BK", 9, [1, 4]),
        (3, "Tydal", 9, [5, 8]),
        (None, "Flora BK", None, [6]),
    ]

    merge = {"club": "Flora BK", "into": "Flora"}
    assert api.post(f"{EVENT}clubs/merge/", merge).status_code == 204
    assert refusal(api.post(f"{EVENT}clubs/merge/", merge)) == (409, "no_such_club")
    assert api.patch(EVENT, {"club_size": 3}).json()["club_size"] == 3
    assert clubs(visitor)[:2] == [(1, "Flora", 11, [2, 6, 3]), (None, "Selbu BK", None, [1, 4])]
    assert api.patch(EVENT, {"club_size": 0}).status_code == 400

    set_withdrawn(player(event, 2), True, **BY)
    assert clubs(visitor)[0] == (1, "Flora", 11, [2, 6, 3])
    set_disqualified(player(event, 3), True, reason="Marked cards", **BY)
    assert clubs(visitor)[0] == (None, "Flora", None, [2, 6])


def test_hidden_standings_hide_the_clubs_and_the_winners(api, visitor, organiser):
    change(prize_day(organiser), visibility="hidden")
    for route in ("clubs/", "prizes/winners/"):
        assert refusal(visitor.get(EVENT + route)) == (403, "standings_hidden")
        assert api.get(EVENT + route).status_code == 200


def test_the_winners_follow_the_list_and_its_terms(api, visitor, organiser):
    event = prize_day(organiser)
    assert api.get(f"{EVENT}prizes/").json() == {"prizes": PRIZES}
    assert winners(visitor) == [[(1, 1), (2, 5)], [(1, 6)], [(1, 7)], [(1, "Flora")]]

    api.put(f"{EVENT}prizes/", {"prizes": PRIZES[::-1]})
    assert winners(visitor) == [[(1, "Flora")], [(1, 6)], [(1, 1)], [(1, 5), (2, 2)]]

    api.patch(EVENT, {"one_prize_each": False})
    set_disqualified(player(event, 1), True, reason="Marked cards", **BY)
    assert winners(visitor)[1:] == [[(1, 6)], [(1, 6)], [(1, 5), (2, 2), (2, 6)]]


def test_a_faulty_list_is_refused_whole(api, organiser):
    prize_day(organiser)
    cup = {"title": "Cup"}
    for faulty, expected in [
        ([cup, {"title": "X", "among": "class"}], (400, "invalid")),
        ([{"title": "X", "among": "class", "name": "Junior, Dame"}], (400, "invalid")),
        ([{"title": "X", "among": "group", "name": "2"}], (400, "invalid")),
        ([{"title": "X", "among": "clubs", "name": "Flora"}], (400, "invalid")),
        ([{"title": "\u200b"}], (400, "blank")),
        ([cup | {"places": 101}], (400, "max_value")),
        ([cup, cup], (409, "duplicate_prize")),
        ([{"title": f"Prize {n}"} for n in range(51)], (413, "too_large")),
    ]:
        assert refusal(api.put(f"{EVENT}prizes/", {"prizes": faulty})) == expected
    assert api.get(f"{EVENT}prizes/").json() == {"prizes": PRIZES}


def test_a_groups_prize_goes_to_its_best_whatever_the_others_score(api, organiser):
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 3, "groups": [None]}]
    event = new_event(organiser, 6, rules=TRICKS_COUNT, stages=stages)
    prizes = [{"title": f"{name} final", "among": "group", "name": name} for name in "ABC"]
    api.put(f"{EVENT}prizes/", {"prizes": prizes})
    play_results(event, {1: 7, 2: 3, 3: 0}, {4: 8, 5: 1, 6: 1})
    assert winners(api) == [[], [], []]

    play_results(event, {1: 3, 2: 4, 4: 3}, {3: 9, 5: 1, 6: 0})
    assert winners(api) == [[(1, 2)], [(1, 3)], []]


def test_a_copy_has_the_prize_list_and_its_terms(api, organiser):
    prize_day(organiser, classes="Veteran, Dame")
    copy = api.post(f"{EVENT}copy/", {"name": "Next"}).json()
    assert (copy["classes"], copy["club_size"], copy["one_prize_each"]) == (
        "Veteran, Dame",
        2,
        True,
    )
    assert api.get("/api/v1/events/next/prizes/").json() == {"prizes": PRIZES}


def test_an_archive_states_the_clubs_and_winners_and_is_held_to_them(api, organiser):
    prize_day(organiser)
    for query in ("", "?public=true"):
        archive = api.get(f"{EVENT}archive/{query}").json()
        results = archive["results"]
        assert results["clubs"][0] == {"rank": 1, "club": "Flora", "score": 8, "players": [2, 3]}
        assert results["prizes"][2:] == [
            [{"place": 1, "number": 7}],
            [{"place": 1, "club": "Flora"}],
        ]
        assert api.post("/api/v1/archives/", archive).status_code == 201

    results["clubs"][1]["score"] = 7
    results["prizes"][1][0]["number"] = 8
    detail = api.post("/api/v1/archives/", archive).json()["errors"][0]["detail"]
    assert "the row of “Selbu BK”" in detail
    assert "The prize “Best veteran”" in detail

    archive["prizes"][1]["name"] = ""
    assert "prizes[1]" in api.post("/api/v1/archives/", archive).json()["errors"][0]["detail"]
