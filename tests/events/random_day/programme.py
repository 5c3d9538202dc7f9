"""What is done to the programme, and at the door."""

from datetime import time, timedelta

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from tests.events.random_day.organiser import OrganisersDay, any_of, either
from tests.support.building import BY
from tests.support.programmes import SATURDAY, SUNDAY
from tournaments.events import scheduling, timetable
from tournaments.events.format import change_event
from tournaments.events.programme import stored_programme
from tournaments.players.attendance import take_attendance


class ProgrammeDay(OrganisersDay):
    @rule(index=any_of, minutes=st.integers(-30, 600), at_once=either)
    def the_programme_is_made_delayed_or_moved(self, index, minutes, at_once):
        if not (old := stored_programme(self.event)):
            items = timetable.suggest(self.event, SATURDAY, SUNDAY, time(18))
            self.remembered(False, scheduling.set_programme, self.event, items, version=old.version)
        elif index % 4:
            first = old.items[index % len(old.items)].uid
            self.remembered(at_once, scheduling.delay, self.event, first, minutes)
        else:
            self.do(change_event, self.event, date=self.event.date + timedelta(days=21), **BY)

    @rule(index=any_of, at_once=either)
    def everyone_is_here_but_one(self, index, at_once):
        away = {self.player(index).number}
        here = set(self.event.players.values_list("number", flat=True)) - away
        self.remembered(at_once, take_attendance, self.event, here, away)

    @invariant()
    def the_programme_fits_the_format_and_the_days(self):
        self.event.refresh_from_db()
        if programme := stored_programme(self.event):
            numbers = [item.sitting.number for item in programme.items if item.sitting]
            assert numbers == sorted(set(numbers))
            first, last = self.event.date, self.event.end_date or self.event.date
            assert first <= programme.days[0].date <= programme.days[-1].date <= last
