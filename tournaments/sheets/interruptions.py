"""Games that are not played out as drawn: a player leaves, or time is up."""

from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Change, Event, Player, Seat, Sitting, Table, facts
from tournaments.sheets.recount import recount
from tournaments.sheets.table_sheet import TableSheet, sheet_of, sheets_of

# The columns that ending or resuming a game can change.
_ENDING = ("ended_after", "finished", "unchecked", "confirmed_at")


@changes_event
def leave_game(table: Table, player: Player, after: int | None = None, *, by: Actor) -> Seat:
    """A stand-in plays the seat from the round after `after`, or after the last complete one."""
    game = sheet_of(table)
    last = table.ended_after if table.ended_after is not None else len(game.sheet.schedule)
    if after is None and (table.on_paper or table.unchecked):
        raise Refused(
            _("This game is kept on paper. Give the last round that the player finished."),
            code="required",
            attr="after",
        )
    after = table.complete if after is None else after
    if not 0 <= after < last:
        raise Refused(
            _("This game ends with round %(last)d. Give the last round that the player finished.")
            % {"last": last},
            attr="after",
        )
    return _set_left(game, player, after, by)


@changes_event
def stay_in_game(table: Table, player: Player, *, by: Actor) -> None:
    """Undoes `leave_game`."""
    _set_left(sheet_of(table), player, None, by)


@changes_event
def end_game(table: Table, *, by: Actor) -> None:
    """Ends an unfinished game after its last complete round."""
    if table.finished:
        return
    if table.on_paper:
        raise Conflict(
            _(
                "Table %(table)d is on paper. Enter its signed totals, or type its card and tick "
                "that the game was ended."
            )
            % {"table": table.number},
            code="card_awaited",
        )
    _end(table.event, [sheet_of(table)], by)


@changes_event
def end_games(sitting: Sitting, *, by: Actor) -> Change:
    """Ends the games in play. Those on paper or with no complete round may have rounds to come."""
    games = sheets_of(sitting.tables.filter(finished=False, on_paper=False, complete__gt=0))
    if not games:
        raise Conflict(
            _("No unfinished game in sitting %(number)d has a complete round, so none was ended.")
            % {"number": sitting.number},
            code="nothing_to_end",
        )
    _end(sitting.event, games, by)
    numbers = [game.table.number for game in games]
    return history.add(
        sitting.event, by, Action.TIME_UP, facts.TimeUp(sitting=sitting.number, tables=numbers)
    )


@changes_event
def resume_game(table: Table, *, by: Actor) -> None:
    """Undoes `end_game`."""
    if table.ended_after is not None:
        _resume(table.event, [sheet_of(table)], by)


@changes_event
def resume_games(time_up: Change, *, by: Actor) -> None:
    """Undoes `end_games`."""
    ended: facts.TimeUp = time_up.facts
    tables = time_up.event.tables.filter(
        sitting__number=ended["sitting"], number__in=ended["tables"]
    )
    _resume(time_up.event, sheets_of(tables.exclude(ended_after=None)), by)


def _end(event: Event, games: list[TableSheet], by: Actor) -> None:
    ended = {game.table: facts.Ended(after_round=game.table.complete) for game in games}
    for game in games:
        game.table.event, game.table.ended_after = event, game.table.complete
        recount(game)
    history.add_to_sheets(event, by, Action.ENDED, ended, fields=_ENDING)


def _resume(event: Event, games: list[TableSheet], by: Actor) -> None:
    for game in games:
        game.table.event, game.table.ended_after = event, None
        recount(game)
    resumed = {game.table: facts.Nothing() for game in games}
    history.add_to_sheets(event, by, Action.GAME_RESUMED, resumed, fields=_ENDING)


def _set_left(game: TableSheet, player: Player, after: int | None, by: Actor) -> Seat:
    seat = next((seat for seat in game.seats if seat.player_id == player.pk), None)
    if seat is None:
        raise Refused(
            _("%(name)s does not sit at table %(table)d.")
            % {"name": player.label, "table": game.table.number},
            attr="player",
        )
    if seat.left_after != after:
        seat.left_after = after
        seat.save(update_fields=["left_after"])
        recount(game)
        action = Action.STAYED if after is None else Action.LEFT
        history.add_to_sheet(
            game.table, by, action, facts.Left(player=player.number, after_round=after)
        )
    return seat
