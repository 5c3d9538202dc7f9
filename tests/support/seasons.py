"""Series and their nights for tests, built through the services."""

from datetime import date

from tests.support.building import BY, TRICKS_COUNT, play_results
from tournaments.events import details, finishing
from tournaments.models import Player, Series
from tournaments.players import editing, entering
from tournaments.players.roster import Roster
from tournaments.series import imported
from tournaments.series.events import set_series
from tournaments.series.nights import calendar
from tournaments.series.table import table_of

ANNE, BERIT, CATO, VIGDIS = "Anne Lien", "Berit Aas", "Cato Moen", "Vigdis Vold"


def day(number):
    return date(2026, 1, number)


def new_night(owner, series, number, names, **options):
    """An event of one game of TRICKS_COUNT on that day of January 2026, in the series if any."""
    format_ = {"rules": TRICKS_COUNT, "stages": [{"sitting_count": 1}]}
    event = details.create_event(owner, f"Night {number}", date=day(number), **format_ | options)
    entering.enter(event, [Player(name=name, number=0) for name in names], **BY)
    set_series(event, series, **BY)
    return event


def play_night(event, tricks):
    """Checks in those who have `tricks`, which add up to 10, plays their game and finishes."""
    numbers = {event.players.get(name=name).number: own for name, own in tricks.items()}
    editing.set_for_all(event, list(numbers), "checked_in", True, **BY)
    play_results(event, numbers)
    finishing.finish(event, **BY)
    return event


def held_night(owner, series, number, tricks, **options):
    return play_night(new_night(owner, series, number, tricks, **options), tricks)


def import_night(series, number, points):
    results = [imported.Result(name, "", own) for name, own in points.items()]
    return imported.store_nights(series, {day(number): results})


def current_table(series, *, held=False):
    found = calendar(Series.objects.get(pk=series.pk))
    return table_of(found, found.current, held=held)


def people_of(event):
    """By start number, whom each player's night counts for."""
    listed = Roster(event.series_id)
    return {one.number: listed.main(listed.by_key[one.person_key]) for one in event.players.all()}


def scores(series, **options):
    """The current season's table, as (rank, name, score)."""
    table = current_table(series, **options)
    return [(row.rank, table.labels[row.person], row.score) for row in table.rows]


def number_of(series, name):
    return series.people.get(name=name).number


def roster(series):
    return sorted(series.people.filter(merged_into=None).values_list("name", flat=True))
