"""Removing players and sign-ups that should not be there."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.backups.folder import Trigger
from tournaments.backups.local import backed_up_first
from tournaments.common.exceptions import Conflict
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Draft, Event, Undo, facts
from tournaments.models.undo import EntryListUndo
from tournaments.players import entering, entry_list_undo, stamps
from tournaments.players.stamps import Stamps
from tournaments.players.waiting_list import move_up


@backed_up_first(Trigger.REMOVAL)
@changes_event
def remove(
    event: Event,
    numbers: Sequence[int] = (),
    *,
    sign_ups: Sequence[int] = (),
    made_for: Stamps | None = None,
    by: Actor,
) -> Undo:
    """Takes start numbers, and sign-ups by primary key. A player and their sign-up go together."""
    stamps.check(event, made_for)
    if event.sign_ups.filter(pk__in=sign_ups).count() < len(set(sign_ups)):
        raise Conflict(_("Nothing was changed. One of these sign-ups is already gone."))
    return entry_list_undo.remember(event, **take_out(event, numbers, sign_ups=sign_ups, by=by))


@changes_event
def take_out(
    event: Event, numbers: Sequence[int], *, sign_ups: Sequence[int] = (), by: Actor
) -> EntryListUndo:
    """A removal as part of a larger change, which makes the backup and remembers the undo."""
    rows = event.players.filter(Q(number__in=numbers) | Q(sign_up__in=sign_ups))
    leavers = list(rows)
    ids = [player.pk for player in leavers]
    forms = event.sign_ups.filter(Q(pk__in=sign_ups) | Q(player__in=ids))
    before = EntryListUndo(
        players=list(rows.values()),
        newest=entry_list_undo.newest(event),
        sign_ups=list(forms.values()),
        apart=entry_list_undo.pairs_apart(ids),
    )
    if forms.delete()[0]:
        history.add(
            event, by, Action.REMOVED_SIGN_UPS, facts.Counted(count=len(before["sign_ups"]))
        )
    drafts = Draft.objects.filter(event=event)
    had_draft = drafts.exists()
    entering.discard(event, leavers, by=by)
    before["dropped_draft"] = had_draft and not drafts.exists()
    before["moved_up"] = [player.pk for player in move_up(event, by=by)]
    return before
