"""Whatever the organiser, the desk and the phones do, in whatever order, these things hold.

`Day` also holds each action to its undo. THOROUGH=10 plays ten times as many days.
"""

import os
import re
import sys

from django.db.models import Q
from django.test import Client
from hypothesis import Phase, seed, settings
from hypothesis.stateful import invariant, run_state_machine_as_test

from tests.events.random_day.copies import Mirror
from tests.events.random_day.day import CONTROL, Day
from tests.events.random_day.moving import MovingDay
from tests.events.random_day.prizes import PrizesDay
from tests.events.random_day.programme import ProgrammeDay
from tests.events.random_day.qualifiers import QualifiersDay
from tests.events.random_day.recount import Earned, groups_by_seat, recount
from tests.events.random_day.series import SeriesDay
from tests.events.random_day.shared_code import SharedCodeDay
from tests.events.random_day.tables import TablesDay
from tests.support.replies import ENGLISH, words
from tournaments.archiving.export import export_event
from tournaments.archiving.parsing import parse_archive
from tournaments.archiving.unpacking import unpack
from tournaments.archiving.verifying import differences
from tournaments.core.access import public_scores
from tournaments.draws.progress import progress
from tournaments.live.table_feed import TableFeed
from tournaments.printing import results
from tournaments.sheets.data import host_sheet, next_seats
from tournaments.sheets.table_sheet import sheets_of
from tournaments.standings.ranking import measured, standings

PUBLIC = "/e/selbu-open/"
BATCHES, DAYS_A_BATCH = 3 * int(os.environ.get("THOROUGH") or 1), 10
MUST_HAPPEN = {
    *("stage 2", "finish", "undone at once", "named in a warning", "enter_totals"),
    *("save_card", "put_back", "adjust", "leave", "end", "move", "swap", "withdraw", "enter"),
    *("home", "group B", "group C", "handed back", "sent on"),
}


class WholeDay(
    QualifiersDay, SharedCodeDay, SeriesDay, ProgrammeDay, PrizesDay, TablesDay, MovingDay
):
    checked = feed = mirror = None

    def teardown(self):
        try:
            # A day that has failed is reported as it is.
            if self.checked and not sys.exception():
                self.the_event_moves()
                self.the_standings_equal_a_recount()
        finally:
            super().teardown()

    @invariant()
    def all_is_well(self):
        self.event.refresh_from_db()
        self.no_round_goes_unless_it_was_named()
        if self.checked != self.event.stamp:
            self.checked = self.event.stamp
            self.the_standings_equal_a_recount()
            self.everyone_is_seated_or_named()
            self.the_series_follows()
            self.a_phone_is_led_to_its_own_seat()
            self.every_protest_stays_and_an_open_one_warns()
            self.every_page_gives_the_same_ranks()
            self.clubs_and_prizes_follow_the_result()
            self.hosts_hear_of_all_that_their_sheets_show()
            self.the_archive_verifies()
            self.a_copy_can_follow()
            self.the_spare_may_fall_behind()

    def a_copy_can_follow(self):
        # One kind a day, since each takes its time.
        kind = ("spare", "public")[self.event.revision % 2]
        self.mirror = self.mirror or Mirror(self.event, kind)
        self.mirror.follow()

    def no_round_goes_unless_it_was_named(self):
        now = self.rounds()
        assert {part[:2] for part in self.saved - now} <= self.named
        self.saved, self.named = now, set()

    def the_standings_equal_a_recount(self):
        found, before = standings(self.event), {}
        for stage, rows in zip(found.stages, found.by_stage, strict=False):
            self.seen.add(f"stage {stage.number}")
            counted = recount(self.event, stage.number)
            seated = groups_by_seat(self.event, stage.number)
            # One who is left alone in a group has no seat.
            groups = {
                row.player: seated.get(row.player, found.group_of(row)) or None for row in rows
            }
            assert groups == {row.player: found.group_of(row) for row in rows}
            self.seen.update(f"group {group}" for group in groups.values())
            order = {
                row.player: (
                    -ord(groups[row.player] or "A"),
                    *(getattr(counted[row.player], measure) for measure in stage.measures),
                    -(before.get(row.player) or len(before) + 1),
                )
                for row in rows
                if row.rank
            }
            if "made" in stage.measures:
                at = 1 + stage.measures.index("made")
                unknown = {key[:at] for key in order.values() if key[at] is None}
                order = {n: key[:at] if key[:at] in unknown else key for n, key in order.items()}
            settled = rows and rows[0].ahead_on == "play_off"
            for player, rank, shown, *_ in rows:
                assert Earned(*(measured(shown, m) for m in Earned._fields)) == counted.get(
                    player, Earned()
                )
                if rank:
                    better = sum(other > order[player] for other in order.values())
                    assert rank == (2 if settled and not better and rank != 1 else 1 + better)
                else:
                    assert found.players[player].disqualified or not self.has_played(player, stage)
            before = {row.player: row.rank for row in rows}
        ranks = [row.rank for row in found.result]
        assert ranks == sorted(ranks, key=lambda rank: rank or len(ranks) + 1)

    def every_protest_stays_and_an_open_one_warns(self):
        assert list(self.event.protests.values_list()) == list(self.cases)
        if self.cases:
            warned = bool(re.search("protests? (is|are) still open", self.pages.get(CONTROL).text))
            assert warned == self.event.protests.filter(closed_at=None).exists()

    def the_archive_verifies(self):
        archive = export_event(self.event, public=bool(self.event.revision % 2))
        assert list(differences(unpack(parse_archive(archive)))) == []

    def has_played(self, number, stage):
        tables = self.event.tables.filter(sitting__stage__number__lte=stage.number)
        own = tables.filter(seats__player__number=number, seats__left_after=None)
        return any(table.counts for table in own)

    def everyone_is_seated_or_named(self):
        if not (unfinished := progress(self.event).unfinished):
            return
        sitting = unfinished[0]
        others = self.event.players.exclude(seats__sitting=sitting)
        if sitting.stage.cut:
            # Those who went out at the cut need no warning.
            others = others.filter(Q(seats=None) | Q(number__in=sitting.stage.entrants))
        if unseated := [
            player.label
            for player in others
            if not player.out and not (sitting.stage.cut and player.goes_home)
        ]:
            notices = re.findall(
                r'(?s)class="notice.*?</(?:div|details)>', self.pages.get(CONTROL).text
            )
            for label in unseated:
                assert re.search(rf"{re.escape(label)}(?!\w)", words(" ".join(notices)))
            self.seen.add("named in a warning")

    def every_page_gives_the_same_ranks(self):
        visitor, current = Client(headers=ENGLISH), progress(self.event).current
        reply, hall = (
            visitor.get("/api/v1/events/selbu-open/standings/"),
            visitor.get(f"{PUBLIC}hall/", {"seen": current.number - 1 if current else 0}).text,
        )
        self.the_screens_keep_secrets(visitor, hall, hidden=reply.status_code == 403)
        if reply.status_code == 403:
            assert ranks_in(hall) == ranks_in(visitor.get(PUBLIC).text) == []
            return
        rows = reply.json()["rows"]
        ranks = [(row["number"], row["rank"]) for row in rows]
        if not any(rank for _number, rank in ranks):
            assert not any(
                rank for _number, rank in ranks_in(hall) + ranks_in(visitor.get(PUBLIC).text)
            )
            return
        assert ranks_in(visitor.get(PUBLIC).text) == ranks
        if 'data-scene="standings"' in hall:
            assert ranks_in(hall) == ranks
        elif 'data-scene="final"' in hall:
            self.check_underlined(hall, dict(ranks))

        printed = results.results(self.event, public_scores(self.event)).pages[0].body
        cells = re.findall(r'<td class="deciding">(.*?)</td><td>(.*?)</td>', printed)
        labels = dict(self.event.players.values_list("number", "label"))
        names = [(str(rank or "–"), labels[number]) for number, rank in ranks]
        assert [(rank, words(name)) for rank, name in cells] == names

        number, rank = ranks[self.event.revision % len(ranks)]
        own = re.search(
            r'data-own="rank">(?:Rank (\d+))?', visitor.get(f"{PUBLIC}player/{number}/").text
        )
        assert (own and own[1] and int(own[1])) == rank

    def hosts_hear_of_all_that_their_sheets_show(self):
        if not self.feed:
            self.feed, self.heard = TableFeed(), {}
        self.feed.update(self.event)
        for game in sheets_of(self.event.tables.all()):
            own, sheet = self.feed.own(game.table.pk), host_sheet(game) | {"layout": 0}
            said = own["revision"], own["layout"]
            assert self.heard.setdefault((game.table.pk, said), sheet) == sheet
            if game.table.number == 1:
                assert own["next"] == next_seats(game.table)

    def the_screens_keep_secrets(self, visitor, main, hidden):
        screens = [main]
        if self.event.screens.exists():
            second = visitor.get(f"{PUBLIC}hall/", {"screen": 2})
            assert second.status_code == 200
            screens.append(second.text)
        keys = self.event.tables.values_list("key", flat=True)
        for page in screens:
            assert not any(key in page for key in keys)
            if hidden or self.event.result_held:
                assert not re.search(r'class="rank"|<tfoot>|data-board="[^"]', page)

    def check_underlined(self, hall, ranks):
        """Whoever is underlined at the final table leads the standings."""
        seats = progress(self.event).current.seats.filter(table__number=1)
        for row in re.findall(r"<tr>.*?</tr>", hall.partition("<tfoot>")[2]):
            for seat, cell in zip(seats, re.findall(r"<td(.*?)>", row), strict=True):
                if "lead" in cell:
                    assert ranks[seat.player.number] == 1
                    self.seen.add("a leader at the final table")


def ranks_in(page):
    rows = re.findall(r'<tr id="p(\d+)".*?<td class="rank">(\d*)', page)
    return [(int(number), int(rank) if rank else None) for number, rank in rows]


def test_a_day_at_random(organiser, pages, api, data_folder, wire):
    Day.owner, Day.pages, Day.api = organiser, pages, api
    # Shrinking a day would take minutes. The steps that are printed repeat the failure.
    days = settings(max_examples=DAYS_A_BATCH, stateful_step_count=25, phases=[Phase.generate])
    # A new rule deals all the days anew, so they go on until all that matters has happened.
    for batch in range(3 * BATCHES):
        if batch >= BATCHES and Day.seen >= MUST_HAPPEN:
            break
        run_state_machine_as_test(seed(batch)(WholeDay), settings=days)
    assert Day.seen >= MUST_HAPPEN
