"""What only an organiser does to a sheet: reopen it, reset it, go back, or replace its key."""

from typing import Any, cast

from django.utils.translation import gettext as _

from tournaments.backups.folder import Trigger
from tournaments.backups.local import backed_up_first
from tournaments.common import names
from tournaments.common.exceptions import Conflict, Forbidden, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Change, Table
from tournaments.models.history import WHOLE_SHEET
from tournaments.models.tables import new_code, new_key
from tournaments.models.values import SheetState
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
    table: Table, change: Change, *, reason: str = "", version: str | None = None, by: Actor
) -> Change | None:
    """Gives back the value that a line of the table's history replaced, and leaves the rest."""
    _check_organises(by)
    if change.table_id != table.pk or not can_put_back(change):
        raise Conflict(_("This change has no earlier value to put back."), code="no_earlier_value")
    game, earlier = sheet_of(table), change.facts["before"]
    wanted = state_of(game)
    if change.action in WHOLE_SHEET:
        wanted = _taken_back(wanted, earlier, change.facts["after"])
    else:
        # Players change only while the sheet is empty, so the line that emptied it names them.
        later = table.changes.filter(pk__gt=change.pk, action__in=WHOLE_SHEET).first()
        wanted["players"] = later.facts["before"]["players"] if later else wanted["players"]
        number = change.facts["round"]
        if number > len(wanted["rounds"]) + 1:
            raise Conflict(
                _("Round %(round)d cannot be put back until the rounds before it are there.")
                % {"round": number},
                code="round_out_of_order",
            )
        wanted["rounds"][number - 1 : number] = [earlier]
    return replace_sheet(
        game, wanted, Action.PUT_BACK, version=version, reason=names.tidy(reason), by=by
    )


def can_put_back(change: Change) -> bool:
    return change.action in (*WHOLE_SHEET, Action.ROUND) and bool(change.facts.get("before"))


@changes_event
def replace_key(table: Table, *, by: Actor) -> None:
    """The old link and code stop working at once. The rounds stay."""
    _check_organises(by)
    table.key, table.code, table.reprint = new_key(), new_code(), True
    history.add_to_sheet(table, by, Action.KEY_REPLACED)


def _taken_back(now: Any, before: Any, after: Any) -> SheetState:
    wanted = {key: before[key] if before[key] != after[key] else now[key] for key in now}
    wanted["players"] = before["players"]
    old, new, current = before["rounds"], after["rounds"], now["rounds"]
    if old != new:
        shared = [
            current[index] if one == other and index < len(current) else one
            for index, (one, other) in enumerate(zip(old, new, strict=False))
        ]
        wanted["rounds"] = shared + (current if len(old) == len(new) else old)[len(shared) :]
    return cast(SheetState, wanted)


def _check_organises(by: Actor) -> None:
    if not by.organises:
        raise Forbidden(_("Only an organiser can do this."), code="permission_denied")
