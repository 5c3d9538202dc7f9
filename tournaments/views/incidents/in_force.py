"""What has happened on the day, still holds, and can be undone."""

from collections.abc import Iterator

from django.db.models import Model
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.common.formatting import joined_by_and, with_sign
from tournaments.draws import earlier_seatings, inputs
from tournaments.events.finishing import settlings
from tournaments.models import Action, Change, Event, Player, Seat, Undo, values
from tournaments.models.tables import BEGUN
from tournaments.standings.ranking import standings
from tournaments.standings.settled_ties import is_first_place_settled
from tournaments.views.incidents.scope import Scope


def in_force(scope: Scope) -> list[tuple[str, str]]:
    """What has been done that can be undone: a sentence and an address for each."""
    return [
        (text, reverse("undo_incident", args=[scope.event.slug, kind.value, row.pk]))
        for text, kind, row in _in_force(scope)
    ]


def _in_force(scope: Scope) -> Iterator[tuple[str, Undo.Kind, Model]]:
    event, concerned = scope.event, {player.pk: player for player in scope.players}
    if event.first_place and scope.is_whole_event and is_first_place_settled(standings(event)):
        winner = event.players.get(number=event.first_place["winner"])
        said = [_("First place has been settled."), _("%(name)s is the winner.") % {"name": winner}]
        yield " ".join(said), Undo.Kind.FIRST_PLACE, settlings(event).last() or event
    for adjustment in event.adjustments.select_related("sitting"):
        if player := concerned.get(adjustment.player_id):
            text = _("Sitting %(sitting)d: %(name)s was adjusted by %(points)s (%(reason)s).")
            facts = vars(adjustment) | {"sitting": adjustment.sitting.number, "name": player}
            facts["points"] = with_sign(adjustment.points)
            yield text % facts, Undo.Kind.ADJUSTMENT, adjustment
    left = Seat.objects.filter(sitting__event=event).exclude(left_after=None)
    for seat in left.select_related("sitting"):
        if player := concerned.get(seat.player_id):
            text = _("Sitting %(sitting)d: %(name)s left after round %(round)d.")
            if seat.left_after == 0:
                text = _("Sitting %(sitting)d: a stand-in plays for %(name)s from the start.")
            facts = {"sitting": seat.sitting.number, "name": player, "round": seat.left_after}
            yield text % facts, Undo.Kind.LEAVING, seat
    for table in scope.tables:
        if table.ended_after is not None:
            text = _("The game at table %(number)d was ended after round %(ended_after)d.")
            if table.ended_after == 0:
                text = _("The game at table %(number)d was ended with no complete round.")
            yield text % vars(table), Undo.Kind.ENDING, table
    if changed := _last_move(scope):
        text = _("Sitting %(sitting)d: the seating was changed for %(names)s.")
        line, moved = changed
        yield (
            text % {"sitting": line.facts["sitting"], "names": joined_by_and(moved)},
            Undo.Kind.RESEATING,
            line,
        )
    late = _late_entries(event)
    for player in scope.players:
        if player.number in late:
            yield _("%(name)s was entered late.") % {"name": player}, Undo.Kind.ENTRY, player
        if player.goes_home:
            text = _("%(name)s goes home after qualifying.")
            yield text % {"name": player}, Undo.Kind.GOING_HOME, player
        if player.withdrawn:
            yield _("%(name)s has withdrawn.") % {"name": player}, Undo.Kind.WITHDRAWAL, player
        if player.disqualified:
            yield (
                _("%(name)s is disqualified.") % {"name": player},
                Undo.Kind.DISQUALIFICATION,
                player,
            )


def _late_entries(event: Event) -> set[int]:
    """Those who were entered after the first draw, and have not begun to play."""
    lines = event.changes.filter(table=None)
    if not (first_draw := lines.filter(action=Action.DREW, facts__sitting=1).only("pk").last()):
        return set()
    entered = lines.filter(action=Action.ENTERED)
    playing = Seat.objects.filter(table__in=event.tables.filter(BEGUN))
    late = {n for line in entered if line.pk > first_draw.pk for n in line.facts["players"]}
    # Undoing a removal enters the player a second time.
    late -= {n for line in entered if line.pk < first_draw.pk for n in line.facts["players"]}
    return late.difference(
        playing.filter(player__number__in=late).values_list("player__number", flat=True)
    )


def _last_move(scope: Scope) -> tuple[Change, list[Player]] | None:
    """The change by hand that gave the sitting its seating, and whom it moved."""
    if not scope.sitting or not scope.waiting_tables:
        return None
    now = inputs.as_lists(inputs.seatings([scope.sitting])[0])
    # The first line to name this seating made it, or left it as drawn. Later ones came back to it.
    lines = reversed(earlier_seatings.reseatings(scope.sitting))
    line = next((one for one in lines if now in (one.facts["before"], one.facts["after"])), None)
    if line is None or line.facts["before"] == now or line.facts.get("automatic"):
        return None
    old, new = _chairs(line.facts["before"]), _chairs(now)
    differ = {
        n: (old.get(n, (0, 0))[0], new.get(n, (0, 0))[0])
        for n in old | new
        if old.get(n) != new.get(n)
    }
    begun = set(range(1, len(now) + 1)) - {table.number for table in scope.waiting_tables}
    if any(begun.intersection(tables) for tables in differ.values()):
        return None
    # Those who only slid along to the next seat are not worth naming.
    numbers = {n for n, (was, to) in differ.items() if was != to} or differ.keys()
    moved = [player for player in scope.players_and_unseated if player.number in numbers]
    return (line, moved) if moved else None


def _chairs(tables: values.Seating) -> dict[int, tuple[int, int]]:
    return {
        player: (number, seat)
        for number, table in enumerate(tables, 1)
        for seat, player in enumerate(table, 1)
    }
