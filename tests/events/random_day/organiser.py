"""What the organiser does."""

from dataclasses import replace
from itertools import islice, product

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from tests.events.random_day.day import CONTROL, RULES, Day
from tests.support.building import BY, play
from tournaments.core.cache import Version
from tournaments.draws import clocks, drafts, drawing, publishing, reseating
from tournaments.draws.progress import progress
from tournaments.events import details, finishing, screens
from tournaments.events.format import change_event, change_stage
from tournaments.importing.entry_list import read_entry_list
from tournaments.models import Screen
from tournaments.players import editing, entry_lists, privacy, removing
from tournaments.players.list_comparison import Decisions
from tournaments.printing.printed_cards import note_printed
from tournaments.standings.ranking import standings

any_of, either = st.integers(0, 1000), st.booleans()
finals = st.sampled_from(
    [
        {"cut": 4, "groups": [], "seating": "swiss"},
        {"cut": 4, "groups": [None], "seating": "swiss"},
        {"cut": 4, "groups": [], "seating": "swiss"},
        {"cut": 2, "groups": [2, None], "seating": "spread"},
        {"cut": 2, "groups": [None], "group_per_table": True, "seating": "spread"},
        {"cut": 3, "groups": [3], "seating": "standing"},
    ]
)


class OrganisersDay(Day):
    def remembered(self, at_once, service, *arguments, **options):
        def action():
            result = self.do(service, *arguments, **options, **BY)
            undo = getattr(result, "undo", result)
            return undo and f"{CONTROL}undo/{undo.pk}/"

        self.undoable(action, at_once)

    def current(self):
        return progress(self.event).current

    @initialize(
        absent=st.integers(0, 2), played=st.integers(0, 3), ahead=either, seed=any_of, final=finals
    )
    def the_day_begins(self, absent, played, ahead, seed, final):
        """Somewhere in it, so that a short run also reaches the final and the end."""
        self.the_groups_are_changed(final)
        editing.set_for_all(self.event, range(1, 9 - absent), "checked_in", True, **BY)
        details.change_details(self.event, checked_in_only=bool(absent), **BY)
        for _sitting in range(played + 1):
            self.the_next_sitting_is_drawn(seed, finish=True, ahead=ahead)

    @rule(seed=any_of, finish=either, ahead=either)
    def the_next_sitting_is_drawn(self, seed, finish, ahead):
        if finish:
            self.the_sitting_is_played_out(seed)
        draft = self.do(drawing.make_draft, self.event, seed=seed, lot=True, force=True, **BY)
        if draft:
            self.check_draft(draft)
            whole = ahead and draft.stage.seating == "spread"
            self.do(drafts.publish_draft, self.event, draft.stamp, whole_stage=whole, **BY)

    @rule(seed=any_of, index=any_of)
    def a_draft_is_left_waiting(self, seed, index):
        if draft := self.do(drawing.make_draft, self.event, seed=seed, lot=True, force=True, **BY):
            pair = [draft.tables[0][0], draft.tables[index % len(draft.tables)][-1]]
            self.do(drafts.swap_players, self.event, draft.stamp, pair)

    def check_draft(self, draft):
        page = self.pages.get(f"{CONTROL}draft/").text
        for player in self.event.players.all():
            assert player.out or player.label in page
        if draft.tie:
            self.seen.add("a lot at the cut")
        if draft.stage.groups and not draft.stage.sittings.exists():
            self.check_groups(draft)

    def check_groups(self, draft):
        """Nobody is in a higher group than one who qualified better, unless a lot says so."""
        ranks = {row.player: row.rank for row in standings(self.event).by_stage[0]}
        able = self.event.players.filter(withdrawn=False, disqualified_in=None, home_after=None)
        waiting = {number for number in able.values_list("number", flat=True) if ranks.get(number)}
        lots = [set(tie["tied"]) for tie in (draft.tie, *draft.border_ties) if tie]
        seated = iter(number for table in draft.tables for number in table)
        for _group, size in draft.basis["groups"]:
            own = set(islice(seated, size))
            assert size > 1
            assert own <= waiting
            waiting -= own
            for one, other in product(own, waiting):
                assert ranks[one] < ranks[other] or any({one, other} <= lot for lot in lots)
        assert len(waiting) < 2 or None not in draft.stage.groups

    @rule(seed=any_of)
    def the_sitting_is_played_out(self, seed):
        """With few seeds, tables often end alike, which gives ties."""
        for table in self.event.tables.filter(finished=False, sitting=self.current()):
            self.do(play, table, seed=seed % 3)

    @rule(index=any_of)
    def a_draw_is_taken_back(self, index):
        if sitting := self.pick(self.event.sittings, index):
            self.do(publishing.take_back, sitting, **BY)

    @rule()
    def the_seating_is_mended(self):
        if sitting := self.current():
            self.do(reseating.reseat_ahead, self.event, first=sitting.number, **BY)

    @rule()
    def the_cards_are_printed(self):
        tables, seen = self.event.tables.all(), Version.of(self.event)
        self.do(note_printed, self.event, tables, "http://testserver", seen=seen, **BY)

    @rule(index=any_of)
    def a_clock_is_started(self, index):
        if sitting := self.pick(self.event.sittings, index):
            self.do(clocks.set_clock, sitting, None, 45, **BY)

    @rule(
        change=st.sampled_from(
            [
                *({"ranking": ranking} for ranking in ("points", "placement")),
                *({"visibility": scores} for scores in ("live", "confirmed", "hidden")),
                *({"checked_in_only": only} for only in (True, False)),
            ]
        )
    )
    def a_setting_is_changed(self, change):
        self.do(change_event, self.event, **change, **BY)

    @rule(index=any_of, count=st.integers(1, 3), shorter=either)
    def the_format_is_changed(self, index, count, shorter):
        rules = replace(RULES, cards=(1,)) if shorter else None
        self.do(
            change_stage,
            self.pick(self.event.stages, index),
            sitting_count=count,
            rules=rules,
            **BY,
        )

    @rule(final=finals)
    def the_groups_are_changed(self, final):
        self.do(change_stage, self.event.stages.last(), **final, **BY)

    @rule(index=any_of, at_once=either)
    def someone_goes_home(self, index, at_once):
        self.incident("home", None, at_once, player=self.player(index).number)

    @rule(seed=any_of, drop=either, lot=either, at_once=either)
    def the_event_is_finished(self, seed, drop, lot, at_once):
        self.the_sitting_is_played_out(seed)
        self.do(finishing.finish, self.event, drop_unplayed=drop, **BY)
        if lot:
            self.incident("first", None, at_once, winner="none")

    @rule(view=st.sampled_from(Screen.View.values), table=st.integers(1, 3), held=either)
    def the_second_screen_is_steered(self, view, table, held):
        self.event.refresh_from_db()
        layout = self.event.structure_revision
        self.do(screens.steer, self.event, 2, view, table, **BY)
        self.event.refresh_from_db()
        assert self.event.structure_revision == layout
        self.do(screens.hold_result, self.event, held, **BY)

    @rule()
    def the_event_is_opened_again(self):
        self.do(finishing.resume, self.event, **BY)

    @rule(index=any_of, field=st.sampled_from(["checked_in", "paid"]), to=either, at_once=either)
    def a_box_is_ticked(self, index, field, to, at_once):
        if getattr(player := self.player(index), field) != to:
            self.remembered(at_once, editing.set_for_all, self.event, [player.number], field, to)

    @rule(at_once=either)
    def a_list_is_imported(self, at_once):
        listed = read_entry_list(f"Name,Club,Paid\n{self.new_name()},Flora,Yes\n".encode())
        self.remembered(at_once, entry_lists.import_list, self.event, listed)

    @rule(index=any_of, at_once=either)
    def a_list_cancels_someone(self, index, at_once):
        player = self.player(index)
        rows = (
            f"Name,Club,Status\n{player.name},{player.club},Cancelled\n{self.new_name()},Flora,\n"
        )
        listed, decisions = read_entry_list(rows.encode()), Decisions(leavers={player.pk})
        self.remembered(at_once, entry_lists.import_list, self.event, listed, decisions)

    @rule(index=any_of, at_once=either)
    def someone_is_renamed(self, index, at_once):
        self.remembered(at_once, editing.edit, self.player(index), name=self.new_name())

    @rule(index=any_of, at_once=either)
    def someone_is_removed(self, index, at_once):
        self.remembered(at_once, removing.remove, self.event, [self.player(index).number])

    @rule(index=any_of, at_once=either)
    def a_place_is_handed_over(self, index, at_once):
        self.remembered(at_once, editing.replace, self.player(index), self.new_name())

    @rule(index=any_of)
    def someone_is_anonymised(self, index):
        self.do(privacy.anonymise, self.player(index), **BY)

    @rule(at_once=either)
    def someone_enters_late(self, at_once):
        self.incident("enter", None, at_once, name=self.new_name())

    @rule(index=any_of, kind=st.sampled_from(["withdraw", "disqualify"]), at_once=either)
    def someone_is_out(self, index, kind, at_once):
        self.incident(kind, None, at_once, player=self.player(index).number, reason="Marked cards")

    @rule(index=any_of, points=st.sampled_from([-10, -1, 2]), at_once=either)
    def points_are_adjusted(self, index, points, at_once):
        if seat := self.seat(index):
            values = {"player": seat.player.number, "points": points, "reason": "Revoke"}
            self.incident("adjust", seat.sitting, at_once, **values)

    @rule(index=any_of, after=st.sampled_from(["", 0, 1]), withdraw=either, at_once=either)
    def someone_leaves_a_game(self, index, after, withdraw, at_once):
        if seat := self.seat(index):
            values = {"player": seat.player.number, "after": after, "withdraw": "on" * withdraw}
            self.incident("leave", seat.sitting, at_once, **values)

    @rule(index=any_of, everywhere=either, at_once=either)
    def time_is_up(self, index, everywhere, at_once):
        if table := self.table(index):
            if index % 2 and not table.counts:
                self.do(play, table, rounds=1)
            self.incident(
                "end", table.sitting, at_once, table="none" if everywhere else table.number
            )

    @rule(index=any_of, who=any_of, to=st.sampled_from(["none", 1, 2]), at_once=either)
    def someone_is_moved(self, index, who, to, at_once):
        if table := self.table(index):
            self.incident("move", table.sitting, at_once, player=self.player(who).number, table=to)

    @rule(index=any_of, other=any_of, at_once=either)
    def two_change_places(self, index, other, at_once):
        if seat := self.seat(index):
            pair = {"one": seat.player.number, "other": self.player(other).number}
            self.incident("swap", seat.sitting, at_once, **pair)

    @rule(index=any_of)
    def something_is_undone_later(self, index):
        if self.undos:
            address = self.undos.pop(index % len(self.undos))
            # The button of a change at the desk names the rounds of that change.
            self.named = self.undo_names.pop(address, set())
            self.undo(address)
