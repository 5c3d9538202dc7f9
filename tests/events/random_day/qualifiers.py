"""Qualifiers and reserves who come in at any time of the day."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tests.events.random_day.day import CONTROL, Day
from tests.support.building import BY
from tournaments.importing.result_list import read_result_list
from tournaments.qualifiers import reserves
from tournaments.qualifiers.selection import Terms
from tournaments.qualifiers.sources import from_list
from tournaments.qualifiers.taking import take

RESULT = "Rank,Name,Club\n1,Eva Moe\n3,Jon Ro\n4,Siv Lie\n5,Ida Vik"


class QualifiersDay(Day):
    @rule(count=st.integers(1, 3), pass_down=st.booleans(), calls_in=st.booleans())
    def qualifiers_are_taken(self, count, pass_down, calls_in):
        entered = self.event.players.filter(anonymised=False, number__lte=8)[:1]
        result = RESULT + "".join(f"\n2,{one.name},{one.club}" for one in entered)
        source = from_list(read_result_list(result.encode()), "Tydal Cup.csv")
        terms = Terms(count, pass_down=pass_down)
        if not (taken := self.do(take, self.event, source, terms, **BY)):
            return
        if taken.undo:
            self.undos.append(f"{CONTROL}undo/{taken.undo.pk}/")
        once = self.everything()
        assert take(self.event, source, terms, **BY).undo is None
        assert self.everything() == once
        for reserve in reserves.waiting(self.event)[:calls_in]:
            self.do(reserves.call_in, self.event, reserve.pk, **BY)
