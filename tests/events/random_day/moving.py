"""How a random day may end: a spare that was left behind takes over, or a hall borrows it."""

import json

from tests.events.random_day.day import Day
from tests.support.hand_over import hand_back, lock, on_a_laptop
from tests.support.parting import Parting
from tournaments.archiving.export import export_event
from tournaments.copies.filling_in import take_offer
from tournaments.copies.offer import Taken
from tournaments.models import Event

# In one database the laptop holds the keys, so the server gives out new ones.
_DIFFER = {"written_at", "history", "revision", "key", "code", "reprint", "printed_address"}


class MovingDay(Day):
    parting = None

    def the_spare_may_fall_behind(self):
        if not self.parting and self.event.revision % 4 == 0:
            self.parting = Parting(self.event)

    def the_event_moves(self):
        if self.event.revision % 4 == 0:
            self.it_goes_to_the_hall_and_comes_back_the_same()
        elif self.parting:
            self.the_spare_takes_over_and_is_sent_the_rest()

    def it_goes_to_the_hall_and_comes_back_the_same(self):
        before = _contents(self.event)
        hand_back(on_a_laptop(lock(self.event)), unfinished=True)
        self.event.refresh_from_db()
        assert _contents(self.event) == before
        self.seen.add("handed back")

    def the_spare_takes_over_and_is_sent_the_rest(self):
        """Nothing there is overwritten, and each round arrives or its sheet is listed."""
        offer = self.parting.take_over()
        there = self.rounds_by_place()
        taken = take_offer(self.event, offer)
        once, now = self.everything(), self.rounds_by_place()
        assert there <= now
        offered = {
            (sitting, table.number, row.number, part, str(list(getattr(row, part))))
            for sitting, table in offer.tables
            for row in table.rounds
            for part in ("bids", "tricks")
            if getattr(row, part)
        }
        listed = {(one.sitting, one.table) for one in taken.left_out}
        assert {one[:2] for one in offered - now} <= listed
        again = take_offer(self.event, offer)
        assert (again, self.everything()) == (Taken(0, 0, again.left_out), once)
        self.seen.update(["sent on"][: taken.others])

    def rounds_by_place(self):
        place = "sitting__number", "number", "rounds__number"
        return {
            (*row[:3], part, str(row[3]))
            for part in ("bids", "tricks")
            for row in self.event.tables.values_list(*place, f"rounds__{part}")
            if row[3]
        }


def _contents(event):
    return json.loads(
        export_event(Event.objects.get(pk=event.pk)),
        object_hook=lambda record: {name: record[name] for name in record.keys() - _DIFFER},
    )
