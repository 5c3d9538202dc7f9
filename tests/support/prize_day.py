"""A small event with clubs, classes and a prize list, worked out by hand."""

from tests.support.building import BY, TRICKS_COUNT, new_event, play_results, player
from tournaments.events.prizes import add_prizes
from tournaments.players.editing import edit

# Club and classes, by start number.
_ENTRIES = {
    1: ("Selbu BK", "Veteran"),
    2: ("Flora", ""),
    3: ("Flora", ""),
    4: ("selbu bk", ""),
    5: ("Tydal", ""),
    6: ("Flora BK", "Veteran, Dame"),
    7: ("", "dame"),
    8: ("Tydal", "Veteran"),
}
PRIZES = [
    {"title": "The cup", "among": "everyone", "name": "", "places": 2},
    {"title": "Best veteran", "among": "class", "name": "Veteran", "places": 1},
    {"title": "Best woman", "among": "class", "name": "Dame", "places": 1},
    {"title": "Best club", "among": "clubs", "name": "", "places": 1},
]


def prize_day(owner, prizes=PRIZES, **options):
    """The ranks by start number are 1, 3, 5, 8, 2, 3, 5, 7. Two players count for a club.

    With one prize each, 1 and 5 take the cup, 6 is the best veteran and 7 the best woman.
    """
    terms = {"club_size": 2, "one_prize_each": True, "language": "en", **options}
    event = new_event(owner, 8, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}], **terms)
    for number, (club, category) in _ENTRIES.items():
        edit(player(event, number), club=club, category=category, **BY)
    add_prizes(event, prizes, **BY)
    play_results(event, {1: 5, 2: 3, 3: 2, 4: 0}, {5: 4, 6: 3, 7: 2, 8: 1})
    return event
