"""Events in which everything has happened, so that every column of every row has been used."""

from datetime import UTC, date, datetime
from io import BytesIO

from PIL import Image

from scoring import house_rules
from scoring.sheet import Entry
from tests.support.building import (
    BY,
    SHORT,
    TRICKS_COUNT,
    draw,
    new_event,
    play,
    play_results,
    save,
)
from tournaments.core.cache import Version
from tournaments.draws import clocks, drafts, drawing, reseating
from tournaments.events import finishing, hall, prizes, protests, scheduling, screens
from tournaments.events.format import change_event
from tournaments.events.invitation import change_invitation
from tournaments.events.logos import set_logo
from tournaments.events.programme import Item, stored_programme
from tournaments.importing.result_list import read_result_list
from tournaments.players import clubs, editing, entering, privacy, sign_ups, withdrawals
from tournaments.printing.printed_cards import note_printed
from tournaments.qualifiers.selection import Terms
from tournaments.qualifiers.sources import from_list
from tournaments.qualifiers.taking import take
from tournaments.series.details import create_series
from tournaments.series.events import set_series
from tournaments.sheets import adjustments, confirming, corrections, hosting, interruptions, paper
from tournaments.sheets.rounds import record_round

PRINTED = "http://192.168.1.20:8000"
SECRETS = (
    "Owes 200 kroner",
    "ask for Gudrun",
    "Misheard at the table",
    PRINTED,
    "Played on",
    "Saw a card",
)


def build_all(owner):
    return [under_way(owner), at_the_cut(owner), finished(owner), in_groups(owner)]


def under_way(owner):
    """Sitting 1 is over, sitting 2 is being played, and sitting 3 is drafted."""
    event = new_event(
        owner,
        16,
        rules=SHORT,
        ranking="placement",
        table_size=3,
        stages=[{"sitting_count": 3}, {"sitting_count": 1, "seating": "standing", "cut": 4}],
        date=date(2027, 3, 6),
        venue="Selbu samfunnshus",
        language="en",
        clubs_apart=True,
        visibility="confirmed",
        listed=True,
    )
    _invite(event)
    _register(event)
    _first_sitting(event)
    playing, waiting, *_ = draw(event, force=True, table_count=5)
    note_printed(event, event.tables.all(), PRINTED, seen=Version.of(event), **BY)
    play(playing, 1)
    save(playing, 2, [2] * playing.seats.count())
    hosting.call_organiser(playing, **BY)
    reseating.swap(waiting.sitting, *(seat.player for seat in waiting.seats.all()[:2]), **BY)
    protests.close(
        protests.open_on_table(waiting, SECRETS[-1], from_call=True, **BY), SECRETS[-2], **BY
    )
    protests.open_on_player(event.players.get(number=1), SECRETS[-1], **BY)
    clocks.set_clock(playing.sitting, None, 45, **BY)
    clocks.pause(playing.sitting, **BY)
    hall.announce(event, "Coffee at three", **BY)
    screens.steer(event, 2, "table", 1, **BY)
    privacy.anonymise(event.players.get(number=9), **BY)
    withdrawals.set_withdrawn(event.players.get(number=10), True, **BY)
    withdrawals.set_disqualified(event.players.get(number=11), True, reason="Marked cards", **BY)
    drafts.swap_players(event, drawing.make_draft(event, force=True).stamp, [1, 2])
    event.refresh_from_db()
    return event


def at_the_cut(owner):
    """The final is drafted, after a lot between players 2 and 3."""
    final = {"sitting_count": 1, "seating": "snake", "cut": 2, "carry_over": True}
    final |= {"rules": house_rules.from_data({"cards": [2]}), "ranking": ["made"], "table_size": 2}
    event = new_event(
        owner, 4, name="Tydal", demo=True, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}, final]
    )
    play_results(event, {1: 5, 2: 2, 3: 2, 4: 1})
    drawing.make_draft(event, lot=True, seed=2**63 - 1)
    return event


def finished(owner):
    """After a tie at the cut, a play-off for first place and the ceremony."""
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 3}]
    event = new_event(
        owner, 4, name="Røros", rules=TRICKS_COUNT, stages=stages, checked_in_only=True
    )
    play_results(event, {1: 4, 2: 4, 3: 1, 4: 1})
    play_results(event, {1: 4, 2: 4, 3: 2})
    change_event(event, ranking="placement", **BY)
    finishing.settle_first_place(event, 2, **BY)
    finishing.finish(event, **BY)
    hall.show_podium(event, 2, **BY)
    set_series(event, create_series(owner, "Trøndercupen"), **BY)
    screens.hold_result(event, True, **BY)
    return event


def in_groups(owner):
    """A semi-final in groups is played, and the final's are drafted. Lots settled both."""
    semi = {"sitting_count": 1, "cut": 2, "groups": [3, None], "group_per_table": True}
    stages = [{"sitting_count": 1}, semi, {"sitting_count": 1, "cut": 2, "groups": [5]}]
    event = new_event(owner, 9, name="Meråker", rules=TRICKS_COUNT, stages=stages)
    play_results(event, {1: 10, 2: 0, 3: 0, 4: 0}, {5: 10, 6: 0, 7: 0, 8: 0, 9: 0})
    withdrawals.set_going_home(event.players.get(number=9), True, **BY)
    for table in draw(event, seed=3):
        size = table.seats.count()
        save(table, 1, [10] * size, [10] + [0] * (size - 1))
    drawing.make_draft(event, seed=3)
    return event


def _invite(event):
    change_invitation(
        event, description="Cards\nand coffee", fee="200", payment="Vipps 12345", **BY
    )
    old, ten = stored_programme(event), datetime(2027, 3, 6, 9, tzinfo=UTC)
    items = [Item(ten, 60, old.sittings[0]), Item(ten.replace(day=7), 30, name="Lunch")]
    scheduling.set_programme(event, items, version=old.version, **BY)


def _register(event):
    one = event.players.get(number=1)
    details = {"club": "Tydal BK", "category": "Junior", "paid": True, "checked_in": True}
    wishes = {"keeps_score": True, "fixed_table": 1, "apart": [2]}
    editing.edit(one, name="Åse Ødegård", note=SECRETS[0], **details, **wishes, **BY)
    result = "Rank,Name,Club,Class\n1,Åse Ødegård,Tydal BK,\n2,Ida Ro,Flora,Dame"
    take(event, from_list(read_result_list(result.encode()), "Tydal Cup.csv"), Terms(1), **BY)
    entering.add_player(event, "Åse Ødegård", "Selbu BK", number=77, **BY)
    entering.add_player(event, "Liv Aas", "Selbu", number=78, withdrawn=True, **BY)
    clubs.merge_clubs(event, "Selbu", "Selbu BK", **BY)
    change_event(event, classes="Junior, Dame", club_size=1, one_prize_each=True, **BY)
    junior = {"title": "Best junior", "among": "class", "name": "Junior", "places": 2}
    prizes.add_prizes(event, [junior, {"title": "Best club", "among": "clubs"}], **BY)
    sign_ups.set_terms(event, open=True, closes_at=datetime(2999, 1, 1, tzinfo=UTC), cap=18, **BY)
    for name in ("Ola Lien", "Siv Moen", "Tor Vik"):
        key = name.replace(" ", "-").ljust(22, "x")
        last = sign_ups.sign_up(
            event, name, "Flora", SECRETS[1], category="Dame", key=key, address="127.0.0.1"
        )
    sign_ups.cancel(last)
    Image.new("RGB", (3, 2), "green").save(logo := BytesIO(), "PNG")
    set_logo(event, logo.getvalue(), **BY)


def _first_sitting(event):
    ruled, left, signed, ended, reset, *others = tables = draw(event, seed=7)
    hosting.name_first_dealer(ruled, 2, **BY)
    ruling = Entry((1, 0, 0), (1, 0, 0), ruling=True)
    record_round(ruled, 1, ruling, base_revision=0, reason="Nobody noticed", **BY)
    play(left, 1)
    interruptions.leave_game(left, leaver := left.seats.first().player, **BY)
    adjustments.adjust(left.sitting, leaver, -5, "Revoke", **BY)
    paper.set_on_paper(signed, True, **BY)
    paper.enter_totals(signed, [11, 10, 0], [1, 1, None], **BY)
    save(ended, 1, [1, 1, 0], [1, 0, 0])
    save(ended, 1, [1, 1, 0], [0, 1, 0], reason=SECRETS[2], **BY)
    play(reset, 2)
    corrections.reset_sheet(reset, reason="The wrong table", **BY)
    for table in (ruled, left, reset, *others):
        play(table)
    interruptions.end_games(tables[0].sitting, **BY)
    confirming.confirm(ruled, **BY)
