"""An event in mid-play, with a real row behind every argument that a route takes."""

from datetime import UTC, datetime

from django.contrib.auth.models import User
from django.core import signing
from django.core.files.base import ContentFile
from django.utils import timezone
from rest_framework.authtoken.models import Token

from tests.support.building import BY, PASSWORD, SHORT, draw, new_event, save
from tests.support.copies import NOWHERE
from tests.support.formats import FINAL
from tests.support.printouts import picture
from tests.support.programmes import plan
from tests.support.seasons import day, import_night
from tournaments.accounts import invitations
from tournaments.archiving.export import export_event
from tournaments.backups import local
from tournaments.backups.folder import Trigger
from tournaments.copies import format as copy_format
from tournaments.copies import lending, links
from tournaments.core.access import Actor
from tournaments.demo import championship
from tournaments.draws import clocks, drawing, reseating
from tournaments.events import finishing, protests
from tournaments.events.details import change_details
from tournaments.events.invitation import change_invitation
from tournaments.events.logos import set_logo
from tournaments.events.prizes import add_prizes
from tournaments.importing.entry_list import read_entry_list
from tournaments.importing.result_list import read_result_list
from tournaments.importing.results_file import read_results
from tournaments.models import (
    Event,
    Guest,
    Likeness,
    Member,
    Player,
    Role,
    SeriesMember,
    SharedCode,
)
from tournaments.players import editing, entering, sign_ups, withdrawals
from tournaments.players.list_comparison import compare
from tournaments.qualifiers.selection import Terms, select
from tournaments.qualifiers.sources import from_list
from tournaments.series import people, results_import
from tournaments.series.details import create_series
from tournaments.series.events import set_series
from tournaments.series.seasons import add_season
from tournaments.sheets import adjustments, confirming, hosting, interruptions, paper
from tournaments.sheets.state import version_of
from tournaments.sheets.table_sheet import sheet_of

AT_THE_DESK = Actor("desk", Role.DESK)
# Bids and tricks for each round of SHORT. The totals are 36, 30, 0, 0.
GAME = [([cards, 0, 1, 1], [cards, 0, 0, 0]) for cards in (1, 2, 3)]
ENTRY_LIST = "Name,Club\nSiv Moen,Flora\n"
RESULTS = "date,name,points\n2026-01-01,Siv Moen,7\n2026-01-01,Eva Moe,5\n"
CARD_FILE = "round,player,bid,tricks\n" + "".join(
    f"1,Player {seat + 1},{GAME[0][0][seat]},{GAME[0][1][seat]}\n" for seat in range(4)
)
NOTE, CONTACT = "Owes 200 kroner", "ask for Gudrun"


class Scene(dict):
    """Facts by name, for a call's "{name}". Sitting 1 is over, 2 is in play and 3 is drafted.

    In sitting 2, tables 1 to 3 have played a round, table 4 has signed totals and 5 is waiting.
    Whatever a page might list is more plentiful when there are more players.
    """

    def __init__(self, name="Selbu Open", count=20):
        self.owner, self.co_organiser, self.desk = (
            _account(f"{role} of {name}") for role in ("owner", "co-organiser", "desk")
        )
        Guest.objects.create(user=self.desk)
        stages = [{"sitting_count": 4}, FINAL]
        self.event = event = new_event(self.owner, count, name=name, rules=SHORT, stages=stages)
        self.update(slug=event.slug, stage=event.stages.last().pk, password=PASSWORD)
        self._invite()
        self._plan()
        self._register(count)
        self._play(count)
        self["shared_key"] = SharedCode.objects.create(event=event).key
        self["stamp"] = drawing.make_draft(event, force=True, seed=1).stamp
        self["digest"] = compare(event, read_entry_list(ENTRY_LIST.encode())).digest
        made, knock = links.make_link(self.owner, "spare"), copy_format.heading(event)
        self.update(copy_link=made.pk, copy_key=made.key, knock=copy_format.encode(knock))
        loan = event.loans.create(is_out=False, kept=b"")
        knock = copy_format.heading(Event(home_secret=loan.secret))
        self.update(loan_key=loan.key + "0" * 16, late_knock=copy_format.encode(knock))
        self["phone_key"] = signing.Signer(salt="phone test", sep=".").sign("1234")

    def _invite(self):
        Member.objects.create(event=self.event, user=self.co_organiser, role=Role.ORGANISER)
        self["member"] = Member.objects.create(event=self.event, user=self.desk, role=Role.DESK).pk
        for name, event in (("invitation", self.event), ("site_invitation", None)):
            invitation = invitations.invite(event)
            self.update({name: invitation.pk, f"{name}_key": invitation.key})

    def _plan(self):
        programme = plan(self.event)
        change_invitation(self.event, description="Welcome", fee="200", payment="Vipps", **BY)
        self.update(programme_version=programme.version, programme_item=programme.items[-1].uid)

    def _register(self, count):
        event, far_off = self.event, datetime(2999, 1, 1, tzinfo=UTC)
        set_logo(event, picture(), **BY)
        for player in event.players.all()[::10]:
            details = {"club": f"Club {player.number}", "category": f"Class {player.number}"}
            editing.edit(player, note=NOTE, apart=[player.number + 4], **details, **BY)
        change_details(event, club_size=1, **BY)
        add_prizes(
            event, [{"title": "Cup", "places": 3}, {"title": "Club", "among": "clubs"}], **BY
        )
        self["prize"] = event.prizes.first().pk
        sign_ups.set_terms(event, open=True, closes_at=far_off, cap=1, **BY)
        for number in range(count // 10):
            key = f"{event.pk}-{number}-".ljust(22, "x")
            made = sign_ups.sign_up(event, f"Guest {number}", "", CONTACT, key=key, address=key)
        self.update(sign_up=made.pk, sign_up_key=made.key)

    def _play(self, count):
        event = self.event
        seating = [list(range(first, first + 4)) for first in range(1, count, 4)]
        for table in (over := draw(event, tables=seating, seed=1)):
            for number, entry in enumerate(GAME, 1):
                save(table, number, *entry)
        confirming.confirm(over[0], **BY)
        self.tables = tables = draw(event, tables=seating, seed=1)
        self.sitting = tables[0].sitting
        for start in range(0, len(tables), 5):
            playing, left, ended, signed, _waiting = tables[start : start + 5]
            for table in (playing, left, ended):
                save(table, 1, *GAME[0])
            hosting.call_organiser(playing, **BY)
            self["protest"] = protests.open_on_table(left, NOTE, **BY).number
            offender, leaver = playing.seats.first().player, left.seats.last().player
            self["adjustment"] = adjustments.adjust(self.sitting, offender, -5, "Revoke", **BY).pk
            self["seat"] = interruptions.leave_game(left, leaver, **BY).pk
            interruptions.end_game(ended, **BY)
            paper.set_on_paper(signed, True, **BY)
            paper.enter_totals(signed, [10, 10, 0, 0], [1, 1, 0, 0], **BY)
        clocks.set_clock(self.sitting, None, 45, **BY)
        entering.enter(event, [Player(name="Late", number=900)], in_the_hall=False, **BY)
        self["undo"] = editing.replace(self.player(900), "Tor Vik", by=AT_THE_DESK).pk
        save(tables[0], 1, [1, 0, 0, 1], [1, 0, 0, 0])
        tables[0].refresh_from_db()
        self.update(
            key=tables[0].key,
            code=tables[0].code,
            finished_key=over[1].key,
            waiting_key=tables[4].key,
            ended_table=tables[2].pk,
            change=tables[0].changes.last().pk,
            version=version_of(sheet_of(tables[0])),
            confirmed_version=version_of(sheet_of(event.tables.get(pk=over[0].pk))),
            finished_version=version_of(sheet_of(event.tables.get(pk=over[1].pk))),
            waiting_version=version_of(sheet_of(event.tables.get(pk=tables[4].pk))),
            late=self.player(900).pk,
            about=f"table-{tables[0].pk}",
            reseated=[*seating[:4], seating[4][::-1], *seating[5:]],
            logo=ContentFile(picture((8, 8)), "logo.png"),
            entry_list=ContentFile(ENTRY_LIST.encode(), "list.csv"),
            results_file=ContentFile(RESULTS.encode(), "results.csv"),
            card_file=ContentFile(CARD_FILE.encode(), "card.csv"),
        )

    def player(self, number):
        return self.event.players.get(number=number)

    # What some calls need to have happened first. Each gives any new facts.

    def time_up(self):
        time_up = interruptions.end_games(self.sitting, **BY)
        for waiting in self.sitting.tables.filter(finished=False):
            interruptions.end_game(waiting, **BY)
        return {"time_up": time_up.pk}

    def finished(self):
        """Players 5 and 9 are among those who share first place."""
        self.time_up()
        finishing.finish(self.event, **BY)

    def settled(self):
        self.finished()
        finishing.settle_first_place(self.event, 5, **BY)

    def decided(self):
        protests.close(self.event.protests.get(number=self["protest"]), "Play on", **BY)

    def ahead(self):
        drawing.draw_sitting(self.event, force=True, **BY)

    def on_paper(self):
        paper.set_on_paper(self.tables[0], True, **BY)

    def disputed(self):
        paper.enter_totals(self.tables[0], [0] * 4, [0] * 4, despite_rounds=True, **BY)
        return {"version": version_of(sheet_of(self.tables[0]))}

    def swapped(self):
        return {"swap": reseating.swap(self.sitting, self.player(17), self.player(18), **BY).pk}

    def withdrawn(self):
        withdrawals.set_withdrawn(self.player(900), True, **BY)

    def disqualified(self):
        withdrawals.set_disqualified(self.player(900), True, reason="Marked cards", **BY)

    def unseated(self):
        self.time_up()
        self.ahead()
        Player.objects.filter(event=self.event, number=17).update(withdrawn=True)

    def undrawn(self):
        self.event.sittings.all().delete()

    def as_demo(self):
        self.undrawn()
        self.event.players.all().delete()
        field = [Player(name=f"Player {n}", number=0) for n in range(championship.PLAYERS)]
        entering.enter(self.event, field, **BY)
        Event.objects.filter(pk=self.event.pk).update(demo=True)

    def in_series(self):
        """It has the event's slug. Persons 1 and 2 have close names, and 3 is merged into 4."""
        series = create_series(self.owner, "Selbu BK", slug=self["slug"])
        SeriesMember.objects.create(series=series, user=self.co_organiser)
        for number, name in enumerate(("Vigdis Vold", "Vigdis Wold", "Ola Lien", "Ola Lie"), 1):
            import_night(series, number, {name: 5})
        people.merge(series, 3, 4, **BY)
        set_series(self.event, series, **BY)
        return {
            "event": self.event.pk,
            "series_invitation": invitations.invite(None, series=series).pk,
            "question": Likeness.objects.get(newcomer__series=series).pk,
            "season": add_season(series, day(2)).pk,
            "imported_night": series.imported_nights.first().pk,
            "series_member": series.members.last().pk,
        }

    def with_results_previewed(self):
        facts, series = self.in_series(), self.event.series
        return facts | {"plan": results_import.plan(series, read_results(RESULTS.encode())).digest}

    def with_reserve(self):
        source = from_list(read_result_list(RESULTS.encode()), "results.csv")
        reserve = self.event.reserves.create(name="Ida Ro", qualified_from="Tydal Cup")
        return {"reserve": reserve.pk, "selection": select(self.event, source, Terms(1)).digest}

    def beside_series(self):
        create_series(self.owner, "Selbu BK", slug=self["slug"])
        return {"event": self.event.pk}

    def archived(self):
        content = export_event(Event.objects.get(pk=self.event.pk))
        return {"archive": content, "archive_file": ContentFile(content, "event.json")}

    def followed(self):
        """The owner runs the site, and has given it a link."""
        User.objects.filter(pk=self.owner.pk).update(is_superuser=True)
        given = links.address_of(NOWHERE, "spare", "GIVEN")
        follower = self.event.followers.create(link=given, kind="spare", paused="restored")
        return {
            "follower": follower.pk,
            "link": links.address_of(NOWHERE, "public", "another"),
        }

    def lent(self):
        """It is in the hall, and its file has been loaded on two laptops."""
        event = Event.objects.get(pk=self.event.pk)
        lending.download_for_the_hall(event, NOWHERE, **BY)
        event.loans.filter(is_out=True).update(holder="1" * 16, rival="2" * 16)

    def borrowed(self):
        Event.objects.filter(pk=self.event.pk).update(home_secret="s" * 22)
        self.event.followers.create(link=links.address_of(NOWHERE, "origin", "key"), kind="public")

    def returning(self):
        self.borrowed()
        Event.objects.filter(pk=self.event.pk).update(copy="return")

    def as_spare(self):
        Event.objects.filter(pk=self.event.pk).update(copy="spare")
        given = {"kind": "spare", "key": "FOLLOWING", "heard_at": timezone.now()}
        self.owner.copy_links.get_or_create(event=self.event, defaults=given)

    def as_former_home(self):
        facts = self.followed()
        Event.objects.filter(pk=self.event.pk).update(copy="former")
        return facts

    def backed_up(self):
        return {"backup": local.back_up(Trigger.ASKED).name}


def _account(name):
    user = User.objects.create_user(name, password=PASSWORD)
    Token.objects.create(user=user)
    return user
