"""What a series does with the day's event."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from scoring.series import shares
from tests.events.random_day.day import Day
from tests.support.building import BY
from tests.support.seasons import current_table, people_of
from tournaments.models import Series
from tournaments.series.details import create_series
from tournaments.series.events import set_series
from tournaments.standings.ranking import standings


class SeriesDay(Day):
    @rule(joins=st.sampled_from([True, True, False]))
    def the_event_joins_or_leaves_a_series(self, joins):
        series = Series.objects.first() or create_series(self.owner, "Selbu BK")
        self.do(set_series, self.event, series if joins else None, **BY)

    def the_series_follows(self):
        if not (series := self.event.series):
            return
        persons = people_of(self.event)
        listed = {number: (one.name, one.anonymised) for number, one in persons.items()}
        assert listed == {
            one.number: (one.name, one.anonymised) for one in self.event.players.all()
        }
        assert series.people.count() == len(set(persons.values())) == len(persons)

        found = standings(self.event)
        ranks = {
            persons[row.player].number: row.rank
            for row in found.result
            if self.event.finished_at and row.rank and not found.players[row.player].disqualified
        }
        rows = current_table(series, held=True).rows
        assert {row.person: row.score for row in rows} == shares(ranks)
