"""What the phones and the score desk do."""

import random
from itertools import zip_longest

from hypothesis import strategies as st
from hypothesis.stateful import rule

from scoring.play import play_game
from scoring.sheet import Sheet
from tests.events.random_day.day import Day
from tests.support.building import BY, ORGANISER, save
from tournaments.core.access import ANYONE
from tournaments.events import protests
from tournaments.sheets import corrections, hosting, paper
from tournaments.sheets.state import version_of
from tournaments.sheets.table_sheet import sheet_of
from tournaments.views.desk.addresses import undo_address

any_of, either = st.integers(0, 1000), st.booleans()


def a_game(table, seed):
    """One of a few ways in which the table's game may have gone."""
    sheet = sheet_of(table).sheet
    entries = play_game(sheet.rules, sheet.players, random.Random(seed % 4), sheet.first_dealer)
    return Sheet(sheet.rules, sheet.players, sheet.first_dealer, tuple(entries))


class TablesDay(Day):
    cases = ()

    def at_the_desk(self, at_once, service, table, *arguments, **options):
        def action():
            before = self.rounds()
            change = self.do(service, table, *arguments, **options, **BY)
            if address := change and undo_address(table, change, ORGANISER):
                self.undo_names[address] = {part[:2] for part in self.rounds() - before}
            return address

        self.undoable(action, at_once)

    @rule(index=any_of, number=st.integers(1, 2), seed=any_of, bids_only=either)
    def a_phone_saves_a_round(self, index, number, seed, bids_only):
        if table := self.table(index):
            for entry in a_game(table, seed).entries[number - 1 : number]:
                self.named = {(table.pk, number)}
                self.do(save, table, number, entry.bids, None if bids_only else entry.tricks)

    @rule(index=any_of)
    def a_phone_confirms(self, index):
        if table := self.table(index):
            self.do(hosting.confirm_totals, table, sheet_of(table).totals, by=ANYONE)

    @rule(index=any_of)
    def a_phone_names_the_dealer_and_calls(self, index):
        if table := self.table(index):
            self.do(hosting.name_first_dealer, table, 2, epoch=table.epoch, by=ANYONE)
            self.do(
                hosting.end_call if table.calling_since else hosting.call_organiser,
                table,
                by=ANYONE,
            )

    @rule(index=any_of, on_table=either)
    def a_protest_is_opened_decided_or_reopened(self, index, on_table):
        if (case := self.pick(self.event.protests, index)) and index % 3:
            if case.is_open:
                self.do(protests.close, case, "Play on", **BY)
            else:
                self.do(protests.reopen, case, **BY)
        elif on_table and (table := self.table(index)):
            calling = table.calling_since is not None
            self.do(protests.open_on_table, table, "A revoke", from_call=calling, **BY)
        elif player := self.player(index):
            self.do(protests.open_on_player, player, "Signals", **BY)
        self.cases = list(self.event.protests.values_list())

    @rule(index=any_of, on_paper=either)
    def a_table_changes_to_or_from_paper(self, index, on_paper):
        if table := self.table(index):
            self.do(paper.set_on_paper, table, on_paper, **BY)

    @rule(index=any_of, seed=any_of, insist=either, at_once=either)
    def signed_totals_come_in(self, index, seed, insist, at_once):
        if table := self.table(index):
            card = a_game(table, seed)
            options = {"despite_rounds": insist, "reason": "The card"}
            # Now and then the first seats' bids made are left out.
            made = [None if seat < seed % 9 - 4 else n for seat, n in enumerate(card.made())]
            self.at_the_desk(at_once, paper.enter_totals, table, card.totals(), made, **options)

    @rule(index=any_of, at_once=either)
    def signed_totals_are_removed(self, index, at_once):
        if table := self.table(index):
            self.at_the_desk(at_once, paper.remove_totals, table, reason="The wrong card")

    @rule(index=any_of, counts=st.sampled_from(["signed", "rounds"]), at_once=either)
    def the_desk_decides(self, index, counts, at_once):
        if table := self.pick(self.event.tables.filter(unchecked=True, complete__gt=0), index):
            self.at_the_desk(
                at_once, paper.decide, table, counts, version=version_of(sheet_of(table))
            )

    @rule(index=any_of, seed=any_of, typed=st.integers(0, 2), agreed=either, at_once=either)
    def a_card_is_typed(self, index, seed, typed, agreed, at_once):
        if table := self.table(index):
            removing = range(typed + 1, 3) if agreed else ()
            self.named = {(table.pk, number) for number in removing}
            options = {"version": version_of(sheet_of(table)), "reason": "The card"}
            entries = a_game(table, seed).entries[:typed]
            self.at_the_desk(at_once, paper.save_card, table, entries, removing=removing, **options)

    @rule(index=any_of, at_once=either)
    def a_sheet_is_reset(self, index, at_once):
        if table := self.table(index):
            self.named = {(table.pk, 1), (table.pk, 2)}
            self.at_the_desk(at_once, corrections.reset_sheet, table, reason="The wrong table")

    @rule(which=any_of, at_once=either)
    def a_line_is_put_back(self, which, at_once):
        if which % 2:
            # Most lines have nothing to put back, so this gives one that has.
            self.a_sheet_is_reset(0, False)
            which = 0
        with_rounds = self.event.changes.filter(facts__has_key="after").exclude(table=None)
        if line := self.pick(with_rounds, -1 - which):
            table = line.table
            before, after = (line.facts.get(side) for side in ("before", "after"))
            numbers = [line.facts["round"]] if "round" in line.facts else []
            if isinstance(after, dict) and "rounds" in after:
                pairs = enumerate(zip_longest(before["rounds"], after["rounds"]), 1)
                numbers = [number for number, (old, new) in pairs if old != new]
            self.named |= {(table.pk, number) for number in numbers}
            self.at_the_desk(at_once, corrections.put_back, table, line, reason="A mistake")

    @rule(index=any_of, unchecked=either)
    def the_desk_confirms_all(self, index, unchecked):
        if table := self.table(index):
            self.do(
                paper.confirm_all,
                table.sitting,
                unchecked=unchecked,
                seen=self.event.revision,
                **BY,
            )

    @rule(index=any_of, new_key=either)
    def a_sheet_is_reopened_or_gets_a_new_key(self, index, new_key):
        if (table := self.table(index)) and new_key:
            self.do(corrections.replace_key, table, **BY)
        elif table:
            self.do(corrections.reopen, table, reason="A complaint", **BY)
