"""Events with awkward names, in every state that changes how a page looks."""

from datetime import date
from itertools import cycle, product

from django.utils import timezone

from scoring import house_rules
from scoring.rules import V1, V2
from tests.support.building import (
    ORGANISER,
    SHORT,
    TRICKS_COUNT,
    draw,
    play,
    play_results,
    play_sitting,
)
from tests.support.programmes import SATURDAY, plan
from tests.support.seasons import held_night, import_night
from tournaments.draws import clocks, drawing
from tournaments.events import details, finishing, hall, protests
from tournaments.events.invitation import change_invitation
from tournaments.events.prizes import add_prizes
from tournaments.models import Event, Player
from tournaments.players import editing, entering, privacy, sign_ups, withdrawals
from tournaments.series.details import create_series
from tournaments.series.events import next_night, set_series
from tournaments.series.seasons import add_season
from tournaments.sheets import adjustments, confirming, hosting, paper

BY = {"by": ORGANISER}
LONGEST = (
    "Anne-Margrethe Wilhelmine Kristiansdatter "
    "Løvenskiold-Munthe-Kaas av Nedre Øverbygdsmyrmoengrendstua"
)
SIGN_UP_KEY = "Siv-Moen".ljust(22, "x")

_FIRST = ("Åse", "Bjørn", "Ingrid", "Torbjørn", "Solveig", "Per Øyvind")
_LAST = ("Ødegård", "Lien", "Kvernmo", "Aftret")
_CLUBS = ("Selbu BK", "Tydal kortlag", "", "Stjørdal og omegn bondebridgeklubb")


def under_way(owner):
    """Sitting 2 of 3: a call, a finished table, one on paper and one that has not begun."""
    event = _event(owner, "NM i bondebridge 2027", 17, rules=V1, stages=_with_final(3), listed=True)
    plan(event)
    first = play_sitting(event, seed=1)[0]
    adjustments.adjust(first.sitting, first.seats.first().player, -10, "Fargesvikt", **BY)
    nothing = [0] * first.seats.count()
    paper.enter_totals(first, nothing, nothing, despite_rounds=True, **BY)
    tables = [[1, 2, 3, 4, 5], [6, 7, 8, 9], [10, 11, 12, 13], [14, 15, 16, 17]]
    calling, done, on_paper, _waiting = draw(event, tables=tables)
    play(calling, 8)
    hosting.call_organiser(calling, **BY)
    play(done)
    confirming.confirm(done, **BY)
    paper.set_on_paper(on_paper, True, **BY)
    clocks.set_clock(calling.sitting, None, 75, **BY)
    withdrawals.set_withdrawn(event.players.get(number=17), True, **BY)
    hall.announce(event, "Kaffe og vafler i kantina klokka 15", **BY)
    return event


def drafted(owner):
    """Before the first sitting, with half checked in and the sign-up form open."""
    event = _event(
        owner, "Klubbkveld i Selbu", 7, rules=V2, stages=[{"sitting_count": 2}], listed=True
    )
    for player in event.players.all()[:4]:
        editing.edit(player, checked_in=True, paid=True, keeps_score=True, **BY)
    plan(event, last=SATURDAY)
    change_invitation(event, description="Velkommen!", fee="50 kr", payment="Vipps 12345", **BY)
    sign_ups.set_terms(event, open=True, closes_at=None, cap=7, **BY)
    sign_ups.sign_up(event, "Siv Moen", "Flora", "", key=SIGN_UP_KEY, address="127.0.0.1")
    drawing.make_draft(event, seed=1)
    return event


def empty(owner):
    return _event(owner, LONGEST, 0)


def tied(owner):
    """Two players are level at the cut."""
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 2}]
    event = _event(owner, "Tydalsmesterskapet", 4, rules=TRICKS_COUNT, stages=stages)
    play_results(event, {1: 2, 2: 5, 3: 2, 4: 1})
    return event


def protested(owner):
    """At the cut, with a call, cases of each kind and a tie that waits for bids made."""
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 3}]
    event = _event(owner, "Meråker Open", 6, rules=SHORT, stages=stages)
    one, two = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    paper.enter_totals(one, [22, 12, 0], **BY)
    paper.enter_totals(two, [23, 12, 10], [2, 1, 1], **BY)
    hosting.call_organiser(two, **BY)
    protests.open_on_table(one, "Uenighet om fargesvikt i runde 3.", from_call=True, **BY)
    decided = protests.open_on_player(event.players.get(number=1), "Så på kortene.", **BY)
    protests.close(decided, "Advarsel, ingen poengtrekk.", **BY)
    return event


def seated(owner):
    """Drawn on another computer and not begun, with hidden standings and a card to reprint."""
    event = _event(owner, "Florakvelden", 4, rules=SHORT, visibility="hidden")
    editing.edit(event.players.get(number=4), club="ชมรม", **BY)
    draw(event, seed=1)
    Event.objects.filter(pk=event.pk).update(printed_address="http://192.168.1.20:8000")
    event.tables.update(reprint=True)
    return event


def played_out(owner):
    """Its only game is over and not confirmed, and player 4 has been anonymised."""
    event = _event(owner, "Ett spill", 4, rules=SHORT, stages=[{"sitting_count": 1}])
    play_sitting(event, seed=1)
    one, *_others, four = event.players.all()
    editing.edit(one, note=f"Kjører med {four.name.split()[0]}", **BY)
    privacy.anonymise(four, **BY)
    return event


def in_the_final(owner):
    rules = house_rules.from_data({"cards": [1, 2, 3], "trump": "drawn"})
    qualifying, final = _with_final(1, 5)
    stages = [qualifying, final | {"carry_over": True}]
    event = _event(owner, "Røros Open", 5, rules=rules, stages=stages)
    play_sitting(event, seed=1)
    play(draw(event, lot=True)[0], 2)
    return event


def in_groups(owner):
    """A semi-final in groups is over, and the final's groups are drafted."""
    semi = {"sitting_count": 1, "cut": 3, "groups": [None]}
    stages = [{"sitting_count": 1}, semi, semi | {"groups": [2], "seating": "standing"}]
    event = _event(owner, "Meråker Open", 7, rules=SHORT, stages=stages)
    play_sitting(event, seed=1)
    play_sitting(event, lot=True, seed=1)
    drawing.make_draft(event, lot=True, seed=1)
    return event


def finished(owner):
    """After the final, with the podium on the hall screen."""
    event = _event(owner, "Selbu Open 2026", 8, rules=SHORT, stages=_with_final(1), listed=True)
    play_sitting(event, seed=1)
    play_sitting(event, lot=True, seed=1)
    finishing.finish(event, **BY)
    hall.show_podium(event, 3, **BY)
    return event


def to_qualify_for(owner):
    return _event(owner, "Klubbmesterskapets finale", 2)


def club(owner):
    """A series in its second season, with tonight's event and a question about a new name."""
    series = create_series(owner, "Selbu og omegn bondebridgeklubb", best=1)
    for number in (6, 13):
        import_night(series, number, {LONGEST: 90, "Åse Ødegård": 70 + number})
    add_season(series, date(2026, 1, 10))
    played = _event(owner, "Klubbkveld i mars", 4, rules=SHORT, stages=[{"sitting_count": 1}])
    play_sitting(played, seed=1)
    finishing.finish(played, **BY)
    set_series(played, series, **BY)
    held_night(owner, series, 20, {"Åse Ødegård": 6, "Eli Sand": 4}, visibility="hidden")
    tonight = next_night(series, timezone.localdate(), **BY)
    entering.add_player(tonight, "Ola Nordgaard", **BY)
    editing.set_for_all(tonight, [1, 2, 3], "checked_in", True, **BY)
    return series, tonight


def awarded(owner):
    """With a prize list whose ceremony is over, and a club that is spelt in two ways."""
    stages, terms = [{"sitting_count": 1}], {"club_size": 2, "one_prize_each": True}
    event = _event(owner, "Trøndersk mesterskap", 8, rules=TRICKS_COUNT, stages=stages, **terms)
    editing.edit(event.players.get(number=7), club="Selbu", **BY)
    editing.set_for_all(event, [1, 4], "category", "Veteran, Dame", **BY)
    play_results(event, {1: 5, 2: 3, 3: 2, 4: 0}, {5: 4, 6: 3, 7: 2, 8: 1})
    prizes = [
        {"title": "Trøndersk mester", "places": 5},
        {"title": "Beste veteran", "among": "class", "name": "Veteran"},
        {"title": "Klubbkamp", "among": "clubs"},
    ]
    add_prizes(event, prizes, **BY)
    finishing.finish(event, **BY)
    hall.show_podium(event, 99, **BY)
    return event


def _with_final(sittings, finalists=4):
    return [
        {"sitting_count": sittings},
        {"sitting_count": 1, "seating": "standing", "cut": finalists},
    ]


def _event(owner, name, count, **options):
    """Player 1 has the longest name allowed, and players 2 and 3 are namesakes."""
    event = details.create_event(
        owner, name, date=date(2027, 3, 6), venue="Selbu samfunnshus", **options
    )
    others = [f"{first} {last}" for last, first in product(_LAST, _FIRST)]
    names = [LONGEST, "Ola Nordgård", "Ola Nordgård", *others][:count]
    entrants = [Player(name=name, club=club, number=0) for name, club in zip(names, cycle(_CLUBS))]
    entering.enter(event, entrants, **BY)
    return event
