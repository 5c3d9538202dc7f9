"""Who has sat with whom in the season so far, in the form that is stored with a draw."""

from datetime import date
from itertools import accumulate, groupby
from operator import itemgetter

from django.db.models import Count, Q

from tournaments.common import limits
from tournaments.models import Event, Person, Season, Seat, Sitting, Stage, values

SOMEONE_ELSE = 0


def so_far(event: Event, stage: Stage, players: list[int]) -> values.Season:
    """The sittings of the season's other nights and of tonight's earlier stages, oldest first.

    People have tonight's start numbers. Sittings in which no two of the `players` played are left
    out, and so are the oldest ones of a season that is too long to store with every draw.
    """
    if event.series_id is None:
        return []
    sittings = _latest(event, stage)
    number_of = _start_numbers(event, set(players))
    seats = (
        Seat.objects.filter(sitting__in=sittings)
        .order_by("sitting_id", "table__number", "position")
        .values_list("sitting_id", "table_id", "player__person_key")
    )
    seatings = {
        sitting: [
            [number_of.get(seat[2], SOMEONE_ELSE) for seat in table]
            for _, table in groupby(rows, itemgetter(1))
        ]
        for sitting, rows in groupby(seats, itemgetter(0))
    }
    in_order = (seatings.get(sitting, []) for sitting in sittings)
    return [one for one in in_order if sum(n != SOMEONE_ELSE for t in one for n in t) > 1]


def _latest(event: Event, stage: Stage) -> list[int]:
    starts = list(Season.objects.filter(series=event.series_id).values_list("starts_on", flat=True))
    first = max((day for day in starts if day <= event.day), default=date.min)
    end = min((day for day in starts if day > event.day), default=date.max)
    nights = Event.objects.filter(series=event.series_id).only("date", "created_at")
    days = {night.pk: night.day for night in nights if first <= night.day < end}
    rows = (
        Sitting.objects.filter(event__in=days)
        .exclude(Q(event=event, stage__number__gte=stage.number))
        .annotate(chairs=Count("seats"))
        .values_list("pk", "event", "number", "chairs")
    )
    newest_first = sorted(rows, key=lambda row: (days[row[1]], row[1], row[2]), reverse=True)
    totals = accumulate(row[3] for row in newest_first)
    kept = zip(newest_first, totals, strict=True)
    return [row[0] for row, total in kept if total <= limits.SEASON_SEATS][::-1]


def _start_numbers(event: Event, players: set[int]) -> dict[str, int]:
    """By the key of each person who plays, and of each one who is merged with them."""
    people = list(Person.objects.filter(series=event.series_id).only("key", "merged_into"))
    merged_into = {person.pk: person.merged_into_id for person in people}
    mains = {}
    for person in people:
        main = person.pk
        while further := merged_into[main]:
            main = further
        mains[person.key] = main
    entered = event.players.values_list("number", "person_key")
    tonight = {mains[key]: number for number, key in entered if number in players and key in mains}
    return {key: tonight[main] for key, main in mains.items() if main in tonight}
