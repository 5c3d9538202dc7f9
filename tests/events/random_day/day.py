"""An event that anything may happen to, and what every action is held to."""

import re
from contextlib import suppress

from django.db import transaction
from hypothesis.stateful import RuleBasedStateMachine

from scoring import house_rules
from scoring.errors import Refusal
from tests.support.building import new_event
from tests.support.incidents import INCIDENTS, report, say_yes
from tournaments.models import Round, Seat

# Misses cost points, so that 0 can be a good total.
RULES = house_rules.from_data({"cards": [2, 1], "missed": {"per_trick_off": -2}})
STAGES = [
    {"sitting_count": 2},
    {"sitting_count": 2, "seating": "swiss", "cut": 4, "carry_over": True},
]
CONTROL = "/o/selbu-open/"


class Day(RuleBasedStateMachine):
    """`pages` and `api` are the organiser's. `seen` collects what all days have come to do."""

    owner = pages = api = None
    seen = set()

    def __init__(self):
        super().__init__()
        self.start = transaction.savepoint()
        self.event = new_event(self.owner, 8, rules=RULES, stages=STAGES)
        self.undos, self.undo_names, self.entered = [], {}, 0
        # The rounds as they were after the last action, and those that the next one has named.
        self.saved, self.named = set(), set()

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    def pick(self, rows, index):
        rows = list(rows.order_by("pk"))
        return rows[index % len(rows)] if rows else None

    def player(self, index):
        return self.pick(self.event.players, index)

    def table(self, index):
        """Most often one of the sitting that is being played."""
        playing = self.event.tables.filter(finished=False).order_by("sitting__number").first()
        near = self.event.tables.filter(sitting=playing.sitting) if playing and index % 3 else None
        return self.pick(near or self.event.tables, index // 3)

    def seat(self, index):
        return self.pick(Seat.objects.filter(table=self.table(index)), index // 7)

    def new_name(self):
        self.entered += 1
        return f"Latecomer {self.entered}"

    def rounds(self):
        """Each round's bids, and its tricks, are things that can be lost."""
        rows = Round.objects.filter(table__event=self.event).values_list(
            "table", "number", "tricks"
        )
        return {
            (t, n, part) for t, n, tricks in rows for part in ("bids", "tricks")[: 1 + bool(tricks)]
        }

    def do(self, service, *arguments, **options):
        """What the service returns, or None if it refuses. A refusal must change nothing."""
        before = self.everything()
        with suppress(Refusal):
            result = service(*arguments, **options)
            self.seen.add(service.__name__)
            return result
        assert self.everything() == before
        return None

    def undo(self, address):
        """Says yes where it asks about rounds that would go."""
        saved, page = self.rounds(), self.pages.post(address, follow=True).text
        if asked := re.search(r'(?s)id="undoing".*?name="removing" value="([\d ]+)"', page):
            assert self.rounds() == saved
            page = self.pages.post(address, {"removing": asked[1]}, follow=True).text
        return page

    def undoable(self, action, at_once):
        """`action` returns the address of its Undo button, if it has one."""
        before = self.everything()
        if not (address := action()):
            return
        if not at_once:
            self.undos.append(address)
        elif "That has been undone." in (reply := self.undo(address)):
            assert self.everything() == before
            self.seen.add("undone at once")
        else:
            assert "Not all of it could be undone." in reply

    def incident(self, kind, sitting, at_once, **values):
        def action():
            address = f"{INCIDENTS}{sitting.number}/" if sitting else INCIDENTS
            before, reply = self.everything(), report(self.pages, kind, address, **values)
            while 'id="question"' in reply.text:
                assert self.everything() == before
                reply = say_yes(self.pages, reply)
            if undo := re.search(r'action="(/o/selbu-open/undo/\d+/)"', reply.text):
                self.seen.add(kind)
                return undo[1]
            assert self.everything() == before
            return None

        self.undoable(action, at_once)

    def everything(self):
        """All that people can see or that a card rests on. Ids and counters may change."""
        event = self.event
        event.refresh_from_db()
        place = "table__sitting__number", "table__number"
        parts = {
            "players": event.players.values_list(
                *("number", "name", "club", "checked_in", "paid", "withdrawn", "disqualified_in")
            ),
            "going home": event.players.values_list("number", "home_after"),
            "stages": event.stages.values_list("number", "entrants", "group_entrants", "ranking"),
            "groups": event.tables.values_list("key", "group"),
            "classes": event.players.values_list("number", "category", "merged_club"),
            "origins": event.players.values_list("number", "qualified_from", "qualified_rank"),
            "reserves": event.reserves.values_list("name", "qualified_from", "qualified_rank"),
            "prizes": event.prizes.values_list("position", "title", "among", "name", "places"),
            "sittings": event.sittings.values_list("number", "by_hand", "rules"),
            "tables": event.tables.values_list(
                *("sitting__number", "number", "key", "first_dealer", "reprint", "on_paper"),
                *("ended_after", "finished", "unchecked"),
            ),
            "confirmed": event.tables.exclude(confirmed_at=None).values_list("key"),
            "seats": Seat.objects.filter(sitting__event=event).values_list(
                *(*place, "position", "player__number", "left_after", "signed_points", "points")
            ),
            "rounds": Round.objects.filter(table__event=event).values_list(
                *(*place, "number", "bids", "tricks")
            ),
            "programme": event.programme_items.values_list("uid", "starts_at", "minutes"),
            "adjustments": event.adjustments.values_list("sitting", "player", "points"),
        }
        stored = {name: sorted(map(repr, rows)) for name, rows in parts.items()}
        return stored | {"event": (event.first_place, bool(event.finished_at))}
