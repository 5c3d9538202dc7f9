"""Whatever happens in whatever order, the standings equal a recount from the rounds."""

import random
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from scoring import house_rules
from scoring.errors import Refusal
from scoring.play import play_game
from tests.support.building import ORGANISER, draw, new_event, play, save
from tournaments.draws import publishing, reseating
from tournaments.models import Seat
from tournaments.players import entering, withdrawals
from tournaments.sheets import adjustments, corrections, interruptions
from tournaments.standings.ranking import standings

RULES = house_rules.from_data({"cards": [2, 1], "missed": {"per_trick_off": -2}})
STAGES = [
    {"sitting_count": 2},
    {"sitting_count": 2, "seating": "swiss", "cut": 6, "carry_over": True},
]
any_of = st.integers(0, 1000)


def recount(event, last_stage):
    """Each player's points, wins, made, best game and placement, worked out without `scoring`."""
    earned = defaultdict(lambda: {"points": 0, "wins": 0, "made": 0, "games": [], "placement": 0})
    adjusted = list(event.adjustments.values_list("sitting", "player", "points"))
    tables = event.tables.filter(sitting__stage__number__lte=last_stage)
    for table in tables.prefetch_related("rounds", "seats__player"):
        rounds = [row for row in table.rounds.all() if row.tricks]
        seats = list(table.seats.all()) if rounds else []
        off = [[abs(row.bids[i] - row.tricks[i]) for row in rounds] for i in range(len(seats))]

        def score(i, through, off=off, rounds=rounds, seats=seats, table=table):
            more = sum(a[2] for a in adjusted if a[:2] == (table.sitting_id, seats[i].player_id))
            played = zip(off[i][:through], rounds, strict=False)
            return more + sum(-2 * miss if miss else 10 + row.tricks[i] for miss, row in played)

        totals = [score(i, None) for i in range(len(seats))]
        for i, seat in enumerate(seats):
            mine, others = earned[seat.player.number], totals[:i] + totals[i + 1 :]
            mine["points"] += score(i, seat.left_after)
            mine["made"] += off[i][: seat.left_after].count(0)
            if seat.left_after is not None:
                continue
            beaten = sum(total < totals[i] for total in others)
            mine["placement"] += Fraction(12 * beaten + 6 * others.count(totals[i]), len(others))
            if len(rounds) == 2 or table.ended_after is not None:
                mine["games"].append(totals[i])
                mine["wins"] += Fraction(totals[i] >= max(others), totals.count(totals[i]))
    return defaultdict(
        lambda: (0, 0, 0, 0, 0),
        {
            number: (e["points"], e["wins"], e["made"], max(e["games"], default=0), e["placement"])
            for number, e in earned.items()
        },
    )


class Day(RuleBasedStateMachine):
    owner = None
    stages_reached = set()

    def __init__(self):
        super().__init__()
        self.start = transaction.savepoint()
        self.event = new_event(self.owner, 8, rules=RULES, stages=STAGES)
        self.undos = []
        play(draw(self.event, seed=1)[0])

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    def pick(self, rows, index):
        rows = list(rows.order_by("pk"))
        return rows[index % len(rows)]

    def seat(self, index):
        return self.pick(Seat.objects.filter(sitting__event=self.event), index)

    def do(self, service, *arguments, undo=None, **options):
        with suppress(Refusal):
            result = service(*arguments, **options, by=ORGANISER)
            if undo:
                self.undos.append(lambda: undo(result))

    @rule()
    def someone_enters(self):
        self.do(entering.add_player, self.event, f"Latecomer {self.event.players.count()}")

    @rule(index=any_of, service=st.sampled_from(["set_withdrawn", "set_disqualified"]))
    def someone_is_out(self, index, service):
        player, service = self.pick(self.event.players, index), getattr(withdrawals, service)
        self.do(service, player, True, undo=lambda _: self.do(service, player, False))

    @rule(seed=any_of, finish=st.booleans())
    def the_next_sitting_is_drawn(self, seed, finish):
        for table in self.event.tables.filter(finished=False) if finish else ():
            play(table, seed=seed)
        with suppress(Refusal):
            sitting = draw(self.event, seed=seed, force=True, lot=True)[0].sitting
            self.undos.append(lambda: self.do(publishing.take_back, sitting))

    @rule(index=any_of, number=st.integers(1, 2), seed=any_of, bids_only=st.booleans())
    def a_round_is_entered_or_corrected(self, index, number, seed, bids_only):
        table = self.seat(index).table
        entry = list(play_game(RULES, table.seats.count(), random.Random(seed)))[number - 1]
        self.do(save, table, number, entry.bids, None if bids_only else entry.tricks)

    @rule(index=any_of, points=st.sampled_from([-10, -1, 2]))
    def points_are_adjusted(self, index, points):
        seat = self.seat(index)
        arguments = seat.sitting, seat.player, points, "Revoke"
        undo = adjustments.remove_adjustment
        self.do(adjustments.adjust, *arguments, undo=lambda row: self.do(undo, row))

    @rule(index=any_of, after=st.sampled_from([None, 0, 1]))
    def someone_leaves_a_game(self, index, after):
        seat = self.seat(index)
        where, undo = (seat.table, seat.player), interruptions.stay_in_game
        self.do(interruptions.leave_game, *where, after, undo=lambda _: self.do(undo, *where))

    @rule(index=any_of)
    def time_is_up(self, index):
        table, undo = self.seat(index).table, interruptions.resume_game
        self.do(interruptions.end_game, table, undo=lambda _: self.do(undo, table))

    @rule(index=any_of)
    def a_sheet_is_reset(self, index):
        self.do(corrections.reset_sheet, self.seat(index).table, reason="The wrong table")

    @rule(index=any_of, to=st.sampled_from([None, 1, 2]))
    def someone_is_moved(self, index, to):
        arguments = self.event.sittings.last(), self.pick(self.event.players, index), to
        undo = reseating.undo_reseating
        self.do(reseating.move, *arguments, undo=lambda change: change and self.do(undo, change))

    @rule(index=any_of)
    def something_is_undone(self, index):
        if self.undos:
            self.undos.pop(index % len(self.undos))()

    @invariant()
    def the_standings_equal_a_recount(self):
        self.event.refresh_from_db()
        found = standings(self.event)
        assert sorted(row.player for row in found.result) == sorted(found.players)
        before = {}
        for stage, rows in enumerate(found.by_stage, 1):
            self.stages_reached.add(stage)
            counted = recount(self.event, stage)
            order = {
                row.player: (*counted[row.player][:4], -(before.get(row.player) or len(before) + 1))
                for row in rows
                if row.rank
            }
            for player, rank, shown, *_ in rows:
                figures = shown.points, shown.wins, shown.made, shown.best_game, shown.placement
                assert figures == counted[player]
                games = self.event.tables.filter(
                    sitting__stage__number__lte=stage, rounds__tricks__isnull=False
                )
                seats = found.players[player].seats.filter(table__in=games).exclude(left_after=0)
                if rank:
                    assert seats.exists()
                    assert rank == 1 + sum(other > order[player] for other in order.values())
                else:
                    assert found.players[player].disqualified or not seats.exists()
            before = {row.player: row.rank for row in rows}


def test_the_standings_always_equal_a_recount(organiser):
    Day.owner = organiser
    run_state_machine_as_test(Day, settings=settings(max_examples=25, stateful_step_count=30))
    assert Day.stages_reached == {1, 2}
