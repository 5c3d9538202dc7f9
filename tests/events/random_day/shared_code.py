"""A phone that has scanned the shared code, whatever else happens."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tests.events.random_day.day import Day
from tests.support.building import BY
from tests.support.shared_codes import phone_of, place
from tournaments.models import Seat, SharedCode
from tournaments.series import shared_code


class SharedCodeDay(Day):
    phone = None

    @rule(index=st.integers(0, 20), replaced=st.booleans())
    def a_player_scans_the_shared_code(self, index, replaced):
        if replaced and self.phone:
            self.do(shared_code.replace, self.event, **BY)
            assert place(self.phone)["state"] == "no_code"
        self.event.refresh_from_db()
        if (player := self.player(index)) and not player.anonymised:
            self.phone = phone_of(player)
            self.scanned = player.pk, player.stamp, SharedCode.of(self.event)

    def a_phone_is_led_to_its_own_seat(self):
        if not self.phone:
            return
        pk, stamp, code = self.scanned
        player = self.event.players.filter(pk=pk, stamp=stamp, anonymised=False).first()
        if not player or code != SharedCode.of(self.event):
            return
        found, seats = place(self.phone), Seat.objects.filter(player=player)
        assert found["name"] == player.label
        if seat := found["seat"]:
            own = seats.get(table=seat["id"], position=seat["seat"])
            assert found["address"] == f"/t/{own.table.key}/?me"
        else:
            last = seats.order_by("sitting__number").last()
            assert last is None or last.table.finished
