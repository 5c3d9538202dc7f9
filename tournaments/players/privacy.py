"""Making the site forget a name."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.core import cache, history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event, wipe_free_space
from tournaments.models import Action, Event, Player, Round, facts
from tournaments.players import entering
from tournaments.players.redaction import Redactor


@changes_event
def anonymise(player: Player, *, by: Actor) -> None:
    """Removes the name, club, note and sign-up, and every mention. The scores stay.

    It makes no backup, since that would hold the name.
    """
    event = player.event
    if not player.anonymised:
        name = player.name
        with translation.override(event.language):
            player.name = _("Anonymous %(number)d") % {"number": player.number}
        spellings = {name, *_forget_sign_ups(player, name)}
        player.club, player.note, player.anonymised = "", "", True
        player.save()
        entering.relabel(event, [name, player.name])
        player.refresh_from_db(fields=["label"])
        others = list(event.players.values_list("name", flat=True))
        for spelling in sorted(spellings):
            _redact_event(event, Redactor(spelling, others, player.name))
        event.undos.all().delete()
        cache.forget(event)
        history.add(event, by, Action.ANONYMISED, facts.OfPlayer(player=player.number))
    transaction.on_commit(wipe_free_space)


def _forget_sign_ups(player: Player, name: str) -> set[str]:
    """Deletes the player's sign-up and any earlier ones, and returns the names that they gave."""
    own = [
        row
        for row in player.event.sign_ups.all()
        if row.player_id == player.pk
        or (not row.player_id and row.person == names.identity(name, player.club))
        or (row.cancelled and names.identity(row.name, "") == names.identity(name, ""))
    ]
    player.event.sign_ups.filter(pk__in=[row.pk for row in own]).delete()
    return {row.name for row in own}


def _redact_event(event: Event, redactor: Redactor) -> None:
    itself = Event.objects.filter(pk=event.pk)
    for field in ("name", "venue"):
        _redact(itself, field, redactor.whole_name)
    _redact(event.changes.exclude(actor=""), "actor", redactor.whole_name)
    free_text: list[tuple[QuerySet[Any], str]] = [
        (itself, "announcement"),
        (event.players.exclude(note=""), "note"),
        (event.sign_ups.exclude(contact=""), "contact"),
        (event.adjustments.all(), "reason"),
        (Round.objects.filter(table__event=event).exclude(ruling=""), "ruling"),
        (event.changes.exclude(reason=""), "reason"),
        (event.changes.all(), "facts"),
    ]
    for rows, field in free_text:
        _redact(rows, field, redactor.any_mention)
    event.refresh_from_db(fields=["name", "venue", "announcement"])


def _redact(rows: QuerySet[Any], field: str, rewrite: Callable[[str], str]) -> None:
    longest = rows.model._meta.get_field(field).max_length
    seen: dict[str, str] = {}

    def redacted(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: redacted(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [redacted(inner) for inner in value]
        if isinstance(value, str):
            return seen.get(value) or seen.setdefault(value, rewrite(value)[:longest])
        return value

    stored = rows.values_list("pk", field).iterator()
    for pk, new in [(pk, new) for pk, old in stored if (new := redacted(old)) != old]:
        rows.model.objects.filter(pk=pk).update(**{field: new})
