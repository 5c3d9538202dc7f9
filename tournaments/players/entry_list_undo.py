"""Taking back a change to the entry list, as far as nothing has been built on it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Unpack

from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.formatting import some_names
from tournaments.core import history, undo_log
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import reseating
from tournaments.models import (
    Action,
    Draft,
    Event,
    Player,
    Reserve,
    Role,
    SignUp,
    Table,
    Undo,
    facts,
)
from tournaments.models.players import new_player_stamp
from tournaments.models.undo import EntryListUndo
from tournaments.players import built_on, entering, roster, waiting_list, withdrawals
from tournaments.players.built_on import REPLACED, Edits
from tournaments.players.private_fields import is_private


def remember(event: Event, role: Role = Role.ORGANISER, **steps: Unpack[EntryListUndo]) -> Undo:
    """Call it when the change is made, since what the history holds after it was built on it."""
    steps["line"] = event.changes.aggregate(last=Max("pk", default=0))["last"]
    return undo_log.remember(event, Undo.Kind.ENTRY_LIST, steps, role)


def pairs_apart(ids: Sequence[int]) -> list[tuple[int, int]]:
    pairs = Player.apart.through.objects.filter(from_player__in=ids)
    return list(pairs.values_list("from_player", "to_player"))


def newest(event: Event) -> int:
    return int(event.players.aggregate(newest=Max("pk", default=0))["newest"])


def cards_of(player: Player) -> dict[str, list[Any]]:
    """By table, what changes whenever one of the player's cards needs reprinting."""
    tables = player.event.tables.filter(seats__player=player)
    shown: dict[str, list[Any]] = {
        str(pk): [epoch] for pk, epoch in tables.values_list("pk", "epoch")
    }
    seated = Player.objects.filter(seats__table__in=tables)
    for table, stamp in seated.values_list("seats__table", "stamp").order_by("number"):
        shown[str(table)].append(stamp)
    return shown


@changes_event
def take_back(event: Event, steps: EntryListUndo, *, by: Actor) -> list[str]:
    """Returns a sentence on each thing that it could not restore."""
    edits = built_on.edits_since(event, steps.get("line", 0))
    undone = facts.Edited(players=[], fields=[])
    if "stand_in" in steps:
        if obstacle := _give_place_back(event, steps, edits, undone, by):
            return [obstacle]
        missed = _restore_players(event, steps, edits, by)
    else:
        # These come first, or their places would go to the waiting list once more.
        for player in event.players.filter(pk__in=steps.get("withdrawn", ())).reverse():
            withdrawals.set_withdrawn(player, False, by=by)
        missed = _take_out(event, steps, edits, by)
        missed += _restore_players(event, steps, edits, by)
        # An earlier release's undo does not say where in the history it belongs.
        missed += _restore_values(event, steps, edits if "line" in steps else {}, undone, by)
    missed += _restore_sign_ups(event, steps.get("sign_ups", ()))
    missed += _restore_pairs(event, steps.get("apart", ()))
    _restore_reserves(event, steps)
    if steps.get("dropped_draft"):
        missed.append(_("The draft draw is not brought back. Draw again."))
    history.add(event, by, Action.UNDID_ENTRY_CHANGE, undone, private=_was_private(event, steps))
    reseating.reseat_ahead(event, by=by)
    waiting_list.move_up(event, by=by)
    return missed


def _was_private(event: Event, steps: EntryListUndo) -> bool:
    only_values = {name for name, step in steps.items() if step} <= {"before", "line"}
    fields = {field for values in steps.get("before", {}).values() for field in values}
    return only_values and is_private(event, fields)


def _take_out(event: Event, steps: EntryListUndo, edits: Edits, by: Actor) -> list[str]:
    if not (ids := [*steps.get("added", ()), *steps.get("moved_up", ())]):
        return []
    players = list(event.players.filter(pk__in=ids))
    kept = built_on.reasons_to_keep(event, players, edits, set(steps.get("came_paid", ())))
    staying = {player for group in kept.values() for player in group}
    missed = [
        sentence % {"names": some_names([player.label for player in group])}
        for sentence, group in kept.items()
    ]
    drafts = Draft.objects.filter(event=event)
    had_draft = drafts.exists()
    entering.discard(event, [player for player in players if player not in staying], by=by)
    if had_draft and not drafts.exists():
        missed.append(_("The draft draw held players who are now gone. Draw again."))
    return missed


def _entered_since(event: Event, steps: EntryListUndo, edits: Edits) -> dict[str, Player]:
    """By identity, the players who have come or got another name since the change."""
    return {
        names.identity(player.name, player.club): player
        for player in event.players.all()
        if ("newest" in steps and player.pk > steps["newest"])
        or ("line" in steps and edits.get(player.number, set()) & {"name", "club", REPLACED})
    }


def _restore_players(event: Event, steps: EntryListUndo, edits: Edits, by: Actor) -> list[str]:
    """One who has been entered again is left out, and one whose number is taken gets a new one."""
    if not steps.get("players"):
        return []
    again = _entered_since(event, steps, edits)
    taken = set(event.players.values_list("number", flat=True))
    returning, renumbered, missed = [], [], []
    for row in steps["players"]:
        player = Player(**row)
        if other := again.get(names.identity(player.name, player.club)):
            missed.append(_entered_again(other))
            continue
        if player.number in taken:
            renumbered.append((player, player.number))
            player.number, player.number_given = 0, False
        returning.append(player)
    if returning:
        entering.enter(event, returning, in_the_hall=False, returning=True, by=by)
    sentence = _("%(name)s is back with start number %(new)d, since %(old)d is someone else's.")
    return missed + [
        sentence % {"name": player.name, "new": player.number, "old": old}
        for player, old in renumbered
    ]


def _entered_again(player: Player) -> str:
    sentence = _(
        "%(name)s has since been entered again, with start number %(number)d, so the earlier "
        "entry is not brought back."
    )
    return sentence % {"name": player.label, "number": player.number}


def _give_place_back(
    event: Event, steps: EntryListUndo, edits: Edits, undone: facts.Edited, by: Actor
) -> str | None:
    """All or nothing. Returns what stands in the way."""
    before = steps["before"][str(steps["stand_in"])]
    player = event.players.filter(pk=steps["stand_in"]).first()
    if player is None:
        return _("%(name)s is not brought back, since the place has been removed.") % before
    built_on.check_has_not_played(player)
    edited = "line" in steps and edits.get(player.number)
    brought = [partner for one, partner in steps.get("apart", ()) if one != player.pk]
    if edited or player.out or player.apart.exclude(pk__in=brought).exists():
        sentence = _("%(new)s keeps the place of %(old)s, since the entry has been changed again.")
        return sentence % {"new": player.label, "old": before["name"]}
    person = names.identity(before["name"], before["club"])
    if other := _entered_since(event, steps, edits).get(person):
        return _entered_again(other)
    # A card that is still waiting for its reprint, and for no other reason, is right again.
    cards, tables = cards_of(player), Table.objects.filter(seats__player=player)
    same = [pk for pk, shown in steps.get("cards", {}).items() if cards.get(pk) == shown]
    right = list(tables.filter(pk__in=same, reprint=True).values_list("pk", flat=True))
    tables.update(reprint=True)
    tables.filter(pk__in=right).update(reprint=False)
    event.sign_ups.filter(player=player).update(player=None)
    player.apart.clear()
    _store(event, {player.pk: {"stamp": new_player_stamp()} | before}, by)
    undone.update({"players": [player.number], "fields": [REPLACED]})
    return None


def _restore_values(
    event: Event, steps: EntryListUndo, edits: Edits, undone: facts.Edited, by: Actor
) -> list[str]:
    """What someone has set again since stays as they set it."""
    before = {int(pk): values for pk, values in steps.get("before", {}).items()}
    if not before:
        return []
    restored, changed, missed = {}, [], []
    for player in event.players.filter(pk__in=before):
        values = before[player.pk]
        if all(getattr(player, field) == old for field, old in values.items()):
            continue
        if edits.get(player.number, set()) & {*values, REPLACED}:
            changed.append(player.label)
            continue
        if "name" in values:
            built_on.check_may_rename(player, values["name"], by)
            person = names.identity(values["name"], values.get("club", player.club))
            if other := _entered_since(event, steps, edits).get(person):
                missed.append(_entered_again(other))
                continue
            event.sign_ups.filter(pk__in=steps.get("linked", ())).update(player=None)
        restored[player.pk] = values
        undone["players"].append(player.number)
        undone["fields"] = list(values)
    _store(event, restored, by)
    if changed:
        sentence = _("Changed again since, and left as they are: %(names)s.")
        missed.append(sentence % {"names": some_names(changed)})
    return missed


def _store(event: Event, values_of: Mapping[int, dict[str, Any]], by: Actor) -> None:
    alike = defaultdict(list)
    for pk, values in values_of.items():
        alike[tuple(values.items())].append(pk)
    renamed = [pk for pk, values in values_of.items() if values.keys() & {"name", "club"}]
    were = {player.pk: roster.Who.of(player) for player in event.players.filter(pk__in=renamed)}
    for items, ids in alike.items():
        event.players.filter(pk__in=ids).update(**dict(items))
    if renamed:
        entering.relabel(event)
        roster.follow(event, were, by=by)
    elif any("person_key" in values for values in values_of.values()):
        # The event may have been put in a series since, where every player has a person.
        roster.join(event)


def _restore_sign_ups(event: Event, rows: Sequence[dict[str, Any]]) -> Iterator[str]:
    if not rows:
        return
    ids = {None, *event.players.values_list("pk", flat=True)}
    again = {row.person for row in event.sign_ups.filter(cancelled=False)}
    returning, lost = [], []
    for row in (SignUp(**row) for row in rows):
        if row.player_id not in ids or (row.person in again and not row.cancelled):
            lost.append(row.name)
        else:
            returning.append(row)
    SignUp.objects.bulk_create(returning, ignore_conflicts=True)
    if lost:
        sentence = _("The earlier sign-up and its private link are not brought back: %(names)s.")
        yield sentence % {"names": some_names(lost)}


def _restore_reserves(event: Event, steps: EntryListUndo) -> None:
    """Their keys put them back in their places in the line."""
    if added := steps.get("added_reserves"):
        event.reserves.filter(pk__in=added).delete()
    if rows := [Reserve(**row) for row in steps.get("reserves", ())]:
        kept = {(row.qualified_from, row.person) for row in event.reserves.all()}
        Reserve.objects.bulk_create(r for r in rows if (r.qualified_from, r.person) not in kept)


def _restore_pairs(event: Event, apart: Sequence[Sequence[int]]) -> Iterator[str]:
    if not apart:
        return
    labels = dict(event.players.values_list("pk", "label"))
    pair = Player.apart.through
    pair.objects.bulk_create(
        (
            pair(from_player_id=one, to_player_id=other)
            for both in apart
            if labels.keys() >= set(both)
            for one, other in (both, both[::-1])
        ),
        ignore_conflicts=True,
    )
    broken = {pk for both in apart if not labels.keys() >= set(both) for pk in both}
    if alone := [label for pk, label in labels.items() if pk in broken]:
        sentence = _("A wish to be kept apart is not brought back for: %(names)s.")
        yield sentence % {"names": some_names(alone)}
