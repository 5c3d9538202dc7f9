"""What only an organiser does to a sheet: reopen it, reset it, go back, or replace its key."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.backups.folder import Trigger
from tournaments.backups.local import backed_up_first
from tournaments.common import names
from tournaments.common.exceptions import Conflict, Forbidden, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Change, Event, Table, facts
from tournaments.models.history import WHOLE_SHEET
from tournaments.models.tables import new_code, new_key
from tournaments.sheets.earlier_values import earlier_sheet, has_earlier_value
from tournaments.sheets.removals import removed_rounds
from tournaments.sheets.replace_sheet import replace_sheet
from tournaments.sheets.state import state_of
from tournaments.sheets.table_sheet import sheet_of


@changes_event
def reopen(table: Table, *, reason: str, by: Actor) -> None:
    """Lets the host change a confirmed sheet again."""
    _check_organises(by)
    if not (reason := names.tidy(reason)):
        raise Refused(_("Say why the sheet is reopened."), code="blank", attr="reason")
    if table.confirmed:
        table.confirmed_at = None
        history.add_to_sheet(table, by, Action.REOPENED, reason=reason)


@backed_up_first(Trigger.RESET)
@changes_event
def reset_sheet(
    table: Table, *, reason: str, version: str | None = None, by: Actor
) -> Change | None:
    """Empties the sheet. Adjustments stay, and so does who has left."""
    _check_organises(by)
    game = sheet_of(table)
    empty = state_of(game)
    empty.update({"rounds": [], "ended_after": None, "signed": None, "confirmed": False})
    return replace_sheet(
        game, empty, Action.RESET, version=version, reason=names.tidy(reason), by=by
    )


@changes_event
def put_back(
    table: Table,
    change: Change,
    *,
    reason: str = "",
    version: str | None = None,
    removing: Collection[int] = (),
    by: Actor,
) -> Change | None:
    """Gives back what a line of the table's history replaced. None if that is already there.

    A round that the line does not name goes only if `removing` names it.
    """
    _check_organises(by)
    if change.table_id != table.pk or not has_earlier_value(change):
        raise Conflict(_("This change has no earlier value to put back."), code="no_earlier_value")
    game = sheet_of(table)
    earlier = earlier_sheet(now := state_of(game), change)
    in_full = bool(removing) or earlier.sparing == now
    wanted = earlier.in_full if in_full else earlier.sparing
    if change.action == Action.ROUND:
        # Players change only while the sheet is empty, so the line that emptied it names them.
        later = table.changes.filter(pk__gt=change.pk, action__in=WHOLE_SHEET).first()
        wanted["players"] = later.facts["before"]["players"] if later else wanted["players"]
    return replace_sheet(
        game,
        wanted,
        Action.PUT_BACK,
        version=version,
        reason=names.tidy(reason),
        removing={*removing, *earlier.kept, *removed_rounds(now, earlier.sparing)},
        by=by,
    )


@changes_event
def replace_key(table: Table, *, by: Actor) -> None:
    """The old link and code stop working at once. The rounds stay."""
    _check_organises(by)
    table.key, table.code, table.reprint = new_key(), new_code(), True
    history.add_to_sheet(table, by, Action.KEY_REPLACED)


@changes_event
def replace_open_keys(event: Event, *, by: Actor) -> None:
    """As `replace_key` for each unconfirmed sheet. The caller records a change of structure."""
    _check_organises(by)
    tables = list(event.tables.filter(confirmed_at=None))
    for table in tables:
        table.key, table.code = new_key(), new_code()
        table.reprint = table.reprint or bool(table.printed_address)
    fields = ["key", "code", "reprint"]
    lines = dict.fromkeys(tables, facts.Nothing())
    history.add_to_sheets(event, by, Action.KEY_REPLACED, lines, fields=fields)


def _check_organises(by: Actor) -> None:
    if not by.organises:
        raise Forbidden(_("Only an organiser can do this."), code="permission_denied")
