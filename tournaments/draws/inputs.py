"""What a draw is made from: the field, the wishes and the tables so far."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, cast

from scoring.rules import FEWEST_PLAYERS
from scoring.seating import Seating, Wishes
from tournaments.common.group_letters import group_letter
from tournaments.draws.progress import maybe_reached, progress
from tournaments.models import Event, Player, Seat, Sitting, Stage, values
from tournaments.models.players import IN_PLAY
from tournaments.sheets.table_sheet import IN_SEAT_ORDER


def players_to_seat(event: Event, stage: Stage) -> list[int]:
    """The start numbers to seat in a stage whose cut, if it has one, has been made."""
    return sorted(number for group in groups_to_seat(event, stage).values() for number in group)


def groups_to_seat(event: Event, stage: Stage) -> dict[str, list[int]]:
    """The same by group, where a stage without groups has one with no letter."""
    players = _in_stage(event, stage)
    if not stage.group_entrants:
        return {"": players}
    able = set(players)
    groups = (sorted(able.intersection(group)) for group in stage.group_entrants)
    return {group_letter(i): own for i, own in enumerate(groups) if len(own) >= FEWEST_PLAYERS}


def last_cut(event: Event, stage: Stage) -> Stage | None:
    """The stage whose entrants play this one. None where everyone does."""
    return event.stages.filter(number__range=(2, stage.number), cut__isnull=False).last()


def _in_stage(event: Event, stage: Stage) -> list[int]:
    able = event.players.filter(IN_PLAY)
    if cut := last_cut(event, stage):
        staying = able.exclude(home_after__lt=cut.number).values_list("number", flat=True)
        return sorted(set(staying).intersection(cut.entrants))
    players = dict(able.values_list("number", "checked_in"))
    if event.checked_in_only and not all(players.values()):
        at_the_tables = _at_the_tables(event)
        return [number for number, here in players.items() if here or number in at_the_tables]
    return list(players)


def _at_the_tables(event: Event) -> set[int]:
    """Those who are not checked in, but have played or were given a chair after the draw."""
    state = progress(event)
    reached = state.sittings[: maybe_reached(event, state)]
    drawn = {sitting.pk: set(sitting.basis["players"]) for sitting in reached}
    seats = Seat.objects.filter(sitting__event=event, player__checked_in=False)
    columns = "player__number", "sitting", "table__started", "table__finished"
    return {
        number
        for number, sitting, started, finished in seats.values_list(*columns)
        if started or finished or (sitting in drawn and number not in drawn[sitting])
    }


def seatings(sittings: Sequence[Sitting]) -> list[Seating]:
    seats = (
        Seat.objects.filter(sitting__in=sittings)
        .order_by(*IN_SEAT_ORDER)
        .values_list("sitting_id", "table_id", "player__number")
    )
    return [
        tuple(tuple(seat[2] for seat in table) for _, table in groupby(rows, itemgetter(1)))
        for _, rows in groupby(seats, itemgetter(0))
    ]


def as_seating(tables: Iterable[Iterable[int]]) -> Seating:
    return tuple(tuple(table) for table in tables)


def as_lists(tables: Iterable[Iterable[int]]) -> values.Seating:
    return [list(table) for table in tables]


def wishes_data(event: Event) -> values.Wishes:
    """The wishes in the form that is stored with a draw."""
    players = list(event.players.values_list("number", "fixed_table", "keeps_score", "club"))
    # Pairs are lists, as they are when they have been stored.
    stored: Any = {
        "apart": [[one, other] for one, other in kept_apart(event) if one < other],
        "fixed_tables": [[number, table] for number, table, _, _ in players if table],
        "scorers": [number for number, _, keeps_score, _ in players if keeps_score],
        "clubs": [[n, club.casefold()] for n, _, _, club in players if club and event.clubs_apart],
    }
    return cast(values.Wishes, stored)


def wishes(data: values.Wishes) -> Wishes:
    return Wishes(
        apart=frozenset(frozenset(pair) for pair in data["apart"]),
        fixed_tables=dict(data["fixed_tables"]),
        scorers=frozenset(data["scorers"]),
        clubs=dict(data["clubs"]),
    )


def kept_apart(event: Event) -> list[tuple[int, int]]:
    """Start numbers, with each pair both ways round."""
    pairs = Player.apart.through.objects.filter(from_player__event=event)
    return sorted(pairs.values_list("from_player__number", "to_player__number"))
