"""Classes, clubs and prizes on a day when anything may happen."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from tests.events.random_day.organiser import OrganisersDay, any_of, either
from tests.support.building import BY
from tournaments.events import details, hall, prizes
from tournaments.players import classes, clubs, editing

API = "/api/v1/events/selbu-open/"
CLUBS = ("Selbu", "Selbu BK", "Flora")
PRIZES = [
    {"title": "The cup", "places": 2},
    {"title": "Veterans", "among": "class", "name": "Veteran", "places": 2},
    {"title": "The B final", "among": "group", "name": "B"},
    {"title": "Clubs", "among": "clubs"},
]


class PrizesDay(OrganisersDay):
    @initialize(one_each=either)
    def there_are_prizes(self, one_each):
        for index, club in enumerate(CLUBS):
            editing.set_for_all(self.event, range(1 + index, 9, 3), "club", club, **BY)
        classes.set_in_class(self.event, [1, 2, 5, 6], "Dame, Veteran", True, **BY)
        details.change_details(self.event, club_size=2, one_prize_each=one_each, **BY)
        prizes.add_prizes(self.event, PRIZES, **BY)

    @rule(index=any_of, member=either, at_once=either)
    def a_class_is_changed(self, index, member, at_once):
        if (player := self.player(index)).is_in("Veteran") != member:
            change = [player.number], "Veteran", member
            self.remembered(at_once, classes.set_in_class, self.event, *change)

    @rule(pair=st.permutations(CLUBS), at_once=either)
    def two_clubs_are_merged(self, pair, at_once):
        self.remembered(at_once, clubs.merge_clubs, self.event, *pair[:2])

    @rule(index=any_of, position=st.integers(0, 4), at_once=either)
    def a_prize_is_moved_or_removed(self, index, position, at_once):
        if (prize := self.pick(self.event.prizes, index)) and position:
            self.do(prizes.move_prize, prize, position, **BY)
        elif prize:
            self.remembered(at_once, prizes.remove_prize, prize)

    @rule(step=st.none() | st.integers(0, 10))
    def the_ceremony_is_moved(self, step):
        self.do(hall.show_podium, self.event, step, **BY)

    def clubs_and_prizes_follow_the_result(self):
        rows = [row for row in self.api.get(f"{API}standings/").json()["rows"] if row["rank"]]
        best = {}
        for row in rows:
            best.setdefault(row["club"], []).append(row["rank"])
        keys = {c: (r[0] + r[1], r[0]) for c, r in best.items() if c and len(r) > 1}
        ranks = {c: 1 + sum(other < key for other in keys.values()) for c, key in keys.items()}
        table = self.api.get(f"{API}clubs/").json()["rows"]
        assert {row["club"]: row["rank"] for row in table if row["rank"]} == ranks

        for prize in self.api.get(f"{API}prizes/winners/").json()["prizes"]:
            if prize["among"] == "clubs":
                assert {one["club"] for one in prize["winners"]} == {
                    c for c in ranks if ranks[c] == 1
                }
                continue
            able = [row for row in rows if prize["name"] in ("", row["group"], *row["categories"])]
            placed = {r["number"]: 1 + sum(o["rank"] < r["rank"] for o in able) for r in able}
            won = {number: place for number, place in placed.items() if place <= prize["places"]}
            assert {one["number"]: one["place"] for one in prize["winners"]} == won
            if self.event.one_prize_each:
                rows = [row for row in rows if row["number"] not in won]
