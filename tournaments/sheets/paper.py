"""Paper cards at the desk: who has one, its signed totals, and its rounds."""

from collections.abc import Collection, Sequence
from typing import Any, Literal

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.sheet import Entry
from tournaments.common import names
from tournaments.common.exceptions import Conflict, Forbidden, Refused
from tournaments.common.formatting import figure
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Change, Event, Seat, Sitting, Table
from tournaments.models.values import RoundState, SignedTotals
from tournaments.sheets import confirming, rounds, table_sheet
from tournaments.sheets.disagreements import Difference, differences, open_disagreements, undecided
from tournaments.sheets.possible_totals import Totals, possible_totals, whatever_was_made
from tournaments.sheets.replace_sheet import replace_sheet, stale_sheet
from tournaments.sheets.state import state_of, version_of
from tournaments.sheets.table_sheet import TableSheet, sheet_of


@changes_event
def set_on_paper(table: Table, on_paper: bool, *, by: Actor) -> None:
    if table.on_paper != on_paper:
        table.on_paper = on_paper
        history.add_to_sheet(table, by, Action.ON_PAPER if on_paper else Action.OFF_PAPER)


@changes_event
def set_all_on_paper(sitting: Sitting, on_paper: bool, *, by: Actor) -> None:
    """Tables that have finished are left as they are."""
    tables = list(sitting.tables.filter(finished=False, on_paper=not on_paper))
    for table in tables:
        table.on_paper = on_paper
    action = Action.ON_PAPER if on_paper else Action.OFF_PAPER
    history.add_to_sheets(sitting.event, by, action, {t: {} for t in tables}, fields=["on_paper"])


@changes_event
def enter_totals(
    table: Table,
    points: Sequence[int],
    made: Sequence[int | None] | None = None,
    *,
    reason: str = "",
    version: str | None = None,
    despite_rounds: bool = False,
    by: Actor,
) -> Change | None:
    """A card's signed totals, without adjustments. They count until the rounds are typed.

    Totals that the saved rounds cannot give are taken only `despite_rounds`. The sheet is then
    open, and waits for `decide`. Bids made may be left out, for everyone or for some, and can be
    added to a confirmed sheet without a reason until the event is finished.
    """
    game = sheet_of(table)
    made = [None] * len(game.seats) if made is None else made
    _check_possible(game, points, made)
    wanted = state_of(game)
    signed = SignedTotals(points=list(points), made=list(made))
    if signed == wanted["signed"]:
        return None
    if found := differences(game, points, made):
        if not despite_rounds:
            raise _rounds_differ(game, found)
    elif game.has_every_round and not wanted["signed"]:
        return None
    completes = _only_adds_made(wanted["signed"], signed)
    wanted["signed"] = signed
    return replace_sheet(
        game,
        wanted,
        Action.TOTALS,
        version=version,
        reason=names.tidy(reason),
        open_if_disputed=True,
        despite_lock=completes and not found and not table.event.finished_at,
        by=by,
    )


def _only_adds_made(old: SignedTotals | None, new: SignedTotals) -> bool:
    if old is None or old["points"] != new["points"]:
        return False
    return all(was in (None, now) for was, now in zip(old["made"], new["made"], strict=True))


@changes_event
def decide(
    table: Table, counts: Literal["signed", "rounds"], *, version: str, by: Actor
) -> Change | None:
    """Settles whether the signed totals or the saved rounds count, and confirms the sheet.

    No round is removed. If the rounds count and are not all there, the signed totals go instead,
    and the game is unfinished.
    """
    game = sheet_of(table)
    wanted = state_of(game)
    if not undecided(game):
        if wanted["signed"] and table.confirmed and table.unchecked == (counts == "signed"):
            return None
        raise Conflict(
            _("There is nothing to decide: the sheet has been corrected or decided already."),
            code="no_disagreement",
        )
    if counts == "rounds" and not game.has_every_round:
        wanted["signed"] = None
    else:
        wanted["signed_stands"], wanted["confirmed"] = counts == "signed", True
    return replace_sheet(game, wanted, Action.DECIDED, version=version, reason="", by=by)


@changes_event
def remove_totals(
    table: Table, *, reason: str = "", version: str | None = None, by: Actor
) -> Change | None:
    game = sheet_of(table)
    wanted = state_of(game)
    wanted["signed"] = None
    reason = names.tidy(reason)
    return replace_sheet(game, wanted, Action.TOTALS_REMOVED, version=version, reason=reason, by=by)


@changes_event
def save_card(
    table: Table,
    entries: Sequence[Entry],
    *,
    version: str,
    first_dealer: int | None = None,
    ended: bool = False,
    confirm: bool = False,
    removing: Collection[int] | None = None,
    reason: str = "",
    by: Actor,
) -> Change | None:
    """Makes the sheet equal to a typed card, whole or not at all. A retry is always safe.

    `ended` says that the game stopped after the last round that has tricks. `removing` holds
    the only saved rounds that may go. With None, `version` alone says what is replaced.
    """
    game, reason = sheet_of(table), names.tidy(reason)
    wanted = state_of(game)
    complete = sum(entry.tricks is not None for entry in entries)
    whole = complete >= len(game.sheet.schedule)
    if ended and not complete and table.ended_after != 0:
        raise Refused(_("Type the rounds that were played before the game ended."), attr="rounds")
    if confirm and not (whole or ended or table.unchecked):
        raise confirming.unfinished()
    wanted["rounds"] = [
        _round_state(game, number, entry, reason, by) for number, entry in enumerate(entries, 1)
    ]
    wanted["first_dealer"] = table.first_dealer if first_dealer is None else first_dealer
    wanted["ended_after"] = complete if ended and not whole else None
    wanted["confirmed"] |= confirm
    change = replace_sheet(
        game,
        wanted,
        Action.CARD,
        version=version,
        reason=reason,
        removing=removing,
        open_if_disputed=not table.confirmed,
        by=by,
    )
    # Last, so that rounds from a phone that the sender has not seen are answered as stale.
    if len(entries) < len(game.rounds) and not by.organises:
        raise Forbidden(
            _("Only an organiser can remove rounds that have been saved."), code="permission_denied"
        )
    return change


@changes_event
def confirm_as_seen(table: Table, *, version: str, by: Actor) -> None:
    if not table.confirmed and version != version_of(sheet_of(table)):
        raise stale_sheet()
    confirming.confirm(table, by=by)


@changes_event
def confirm_all(sitting: Sitting, *, unchecked: bool, seen: int, by: Actor) -> int:
    """Confirms the finished sheets, or those with only signed totals, and says how many.

    A sheet that has changed since the event's revision was `seen` is left open, and so is one
    that the desk is warned about.
    """
    warned = [seat.table_id for seat in untyped_leavers(sitting.event)]
    warned += [found.game.table.pk for found in open_disagreements(sitting.event)]
    tables = sitting.tables.filter(
        finished=True, confirmed_at=None, unchecked=unchecked, revision__lte=seen
    ).exclude(pk__in=warned)
    confirming.confirm_many(sitting.event, tables, by=by)
    return len(tables)


def _round_state(game: TableSheet, number: int, entry: Entry, reason: str, by: Actor) -> RoundState:
    deal = game.sheet.deal(number)
    stored = game.rounds[number - 1] if number <= len(game.rounds) else None
    ruling = rounds.kept_ruling(stored, entry)
    if entry.ruling and not ruling and deal.must_change(entry.bids):
        if not by.organises:
            raise Forbidden(_("Only an organiser can make a ruling."), code="permission_denied")
        if not (ruling := reason):
            raise Refused(_("A ruling needs a reason."), code="blank", attr="reason")
    # A trump that is missing is refused when the whole sheet is checked.
    trump: Any = entry.trump or deal.trump
    return {
        "bids": list(entry.bids),
        "tricks": None if entry.tricks is None else list(entry.tricks),
        "trump": trump and trump.value,
        "ruling": ruling,
    }


def _check_possible(game: TableSheet, points: Sequence[int], made: Sequence[int | None]) -> None:
    players = len(game.seats)
    if not len(points) == len(made) == players:
        raise Refused(
            _("Give a total and the bids made for each of the %(players)d players.")
            % {"players": players},
            code="wrong_player_count",
        )
    possible = possible_totals(game.sheet.rules, players)
    for index, (name, total, count) in enumerate(zip(game.labels, points, made, strict=True)):
        if count is None:
            _check_total_alone(game, index, total, whatever_was_made(possible))
            continue
        if not 0 <= count < len(possible):
            raise Refused(
                _("%(name)s: the bids made must be from 0 to %(rounds)d.")
                % {"name": name, "rounds": len(possible) - 1},
                code="out_of_range",
                attr=f"made.{index}",
            )
        if total not in (reach := possible[count]):
            sentence = ngettext(
                "%(name)s: %(made)d bid made cannot give %(total)d points.",
                "%(name)s: %(made)d bids made cannot give %(total)d points.",
                count,
            )
            if not reach.lowest <= total <= reach.highest and reach.lowest < reach.highest:
                sentence += " " + _("The total must be from %(lowest)d to %(highest)d.")
            raise Refused(
                sentence % {"name": name, "made": count, "total": total, **vars(reach)},
                code="impossible_total",
                attr=f"points.{index}",
            )


def _check_total_alone(game: TableSheet, index: int, total: int, reach: Totals) -> None:
    facts = {"name": game.labels[index], "total": total, **vars(reach)}
    if game.table.sitting.stage.measures[0] == "made":
        sentence = _("%(name)s: give the bids made, since the ranking goes by them first.")
        raise Refused(sentence % facts, code="required", attr=f"made.{index}")
    if total not in reach:
        sentence = _("%(name)s: no game by these rules can give %(total)d points.")
        if not reach.lowest <= total <= reach.highest:
            sentence += " " + _("The total must be from %(lowest)d to %(highest)d.")
        raise Refused(sentence % facts, code="impossible_total", attr=f"points.{index}")


def _rounds_differ(game: TableSheet, found: Sequence[Difference]) -> Conflict:
    sentence = _(
        "%(name)s has %(points)s points and %(made)d made after round %(round)d, "
        "so the card cannot end on %(signed_points)s and %(signed_made)d."
    )
    without_made = _(
        "%(name)s has %(points)s points after round %(round)d, "
        "so the card cannot end on %(signed_points)s."
    )
    seats = [
        (without_made if one.signed_made is None else sentence)
        % {
            **vars(one),
            "name": one.seat.player.label,
            "round": game.sheet.complete,
            "points": figure(one.points),
            "signed_points": figure(one.signed_points),
        }
        for one in found
    ]
    lead = _("These totals do not fit the saved rounds, and are not saved.")
    return Conflict(" ".join([lead, *seats]), code="rounds_differ")


def untyped_leavers(event: Event) -> list[Seat]:
    """Players who left a game with signed totals, after a round that is not typed yet."""
    seats = Seat.objects.filter(
        table__event=event, table__unchecked=True, left_after__gt=F("table__complete")
    )
    return list(table_sheet.with_players(seats))
