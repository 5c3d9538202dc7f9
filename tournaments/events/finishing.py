"""An event's end: finishing, settling first place, taking it up again, and deleting it."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.backups.folder import Trigger
from tournaments.backups.local import backed_up_first
from tournaments.common.exceptions import Conflict, Refused
from tournaments.common.lots import by_lot, new_seed
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event, even_on_a_copy, wipe_free_space
from tournaments.draws import publishing
from tournaments.draws.progress import Progress, not_begun, progress
from tournaments.events.attention import shared_first_place
from tournaments.events.changed_winners import finishing_facts
from tournaments.models import Action, Change, Draft, Event, Sitting
from tournaments.models.values import FirstPlace
from tournaments.players import roster
from tournaments.sheets.confirming import confirm_many
from tournaments.sheets.disagreements import open_disagreements
from tournaments.standings.ranking import compute


@changes_event
def finish(event: Event, *, drop_unplayed: bool = False, by: Actor) -> None:
    """Makes the standings the result, and locks every sheet. Undrawn sittings are not played.

    `drop_unplayed` first takes back the published sittings that have not begun.
    """
    if event.finished_at:
        return
    if unplayed := unplayed_at_the_end(event, progress(event)):
        if not drop_unplayed:
            raise Conflict(
                _(
                    "Sitting %(number)d is published, but has not begun. Play it, or finish early "
                    "and drop what is unplayed."
                )
                % {"number": unplayed[0].number},
                code="sitting_unfinished",
            )
        publishing.take_back(unplayed[0], by=by)
    state = progress(event)
    if not state.sittings or state.unfinished:
        raise Conflict(
            _("The event can be finished when every game has been played or ended."),
            code="sitting_unfinished",
        )
    if undecided := open_disagreements(event):
        table = undecided[0].game.table
        raise Conflict(
            _(
                "At table %(table)d in sitting %(sitting)d, the rounds and the signed totals "
                "differ. The score desk must decide which count before the event is finished."
            )
            % {"table": table.number, "sitting": table.sitting.number},
            code="totals_disagree",
        )
    confirm_many(event, event.tables.filter(confirmed_at=None), by=by)
    Draft.objects.filter(event=event).delete()
    event.tables.exclude(calling_since=None).update(calling_since=None)
    event.finished_at = timezone.now()
    # A club's ordinary night has no ceremony to wait for.
    event.result_held = event.series_id is None or event.prizes.exists()
    event.save(update_fields=["finished_at", "result_held"])
    history.add(event, by, Action.FINISHED, finishing_facts(compute(event)))


def unplayed_at_the_end(event: Event, state: Progress) -> Sequence[Sitting]:
    """The published sittings that have not begun, if those alone keep the event from finishing."""
    unplayed = not_begun(event, state)
    return unplayed if list(unplayed) == state.unfinished != state.sittings else ()


@changes_event
def resume(event: Event, *, by: Actor) -> None:
    """Undoes `finish`. The sheets stay confirmed."""
    if event.finished_at:
        event.finished_at = event.podium_step = None
        event.result_held = False
        event.save(update_fields=["finished_at", "podium_step", "result_held"])
        history.add(event, by, Action.RESUMED)


@backed_up_first(Trigger.DELETION)
@even_on_a_copy()
@changes_event
def delete_event(event: Event) -> None:
    roster.release(event)
    history.delete_with_event(event)
    transaction.on_commit(wipe_free_space)


@changes_event
def settle_first_place(event: Event, winner: int | None, *, by: Actor) -> int:
    """Records the winner of a play-off, or with None draws one by lot. Returns the winner.

    It holds for as long as the same players share first place, and no further sitting is drawn.
    """
    among = [player.number for player in shared_first_place(event)]
    if not among:
        raise Conflict(_("There is no shared first place to settle."), code="no_tie")
    tables = event.tables.count()
    if winner is None:
        seed = _seed_of_lot(event, among, tables)
        winner = by_lot(among, seed)[0]
        event.first_place = FirstPlace(
            winner=winner, among=among, how="lot", seed=seed, tables=tables
        )
    elif winner in among:
        event.first_place = FirstPlace(winner=winner, among=among, how="play_off", tables=tables)
    else:
        raise Refused(_("The winner must be one of those who share first place."), attr="winner")
    event.save(update_fields=["first_place"])
    history.add(event, by, Action.FIRST_PLACE_SETTLED, event.first_place)
    return winner


@changes_event
def share_first_place(event: Event, *, by: Actor) -> None:
    if event.first_place:
        event.first_place = None
        event.save(update_fields=["first_place"])
        history.add(event, by, Action.FIRST_PLACE_SHARED)


def settlings(event: Event) -> QuerySet[Change]:
    """The history's line for each time that first place was settled."""
    return event.changes.filter(table=None, action=Action.FIRST_PLACE_SETTLED)


def _seed_of_lot(event: Event, among: list[int], tables: int) -> int:
    """A lot stands for as long as the tie is the same, so undoing it gives no second try."""
    for settled in settlings(event).values_list("facts", flat=True):
        match settled:
            case {"among": tied, "seed": int(seed)} if tied == among:
                if settled.get("tables", tables) == tables:
                    return seed
    return new_seed()
