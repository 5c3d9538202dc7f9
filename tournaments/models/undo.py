from typing import Any, TypedDict

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from tournaments.models.events import Event


class EntryListUndo(TypedDict, total=False):
    """How to take back a change to the entry list. Players are known by primary key."""

    # Players to take out, and players to put back on the waiting list.
    added: list[int]
    moved_up: list[int]
    # Those of the added whom the list itself marked as paid, which is no reason to keep them.
    came_paid: list[int]
    # Players who were withdrawn, to take back.
    withdrawn: list[int]
    # For each player, the values to give back.
    before: dict[str, dict[str, Any]]
    # Deleted rows, and the last player who was entered before they went.
    players: list[Any]
    sign_ups: list[Any]
    newest: int
    # Reserves to put back, and reserves to take out.
    reserves: list[Any]
    added_reserves: list[int]
    # Pairs to keep apart again.
    apart: list[tuple[int, int]]
    # A player whose place changes hands, which must be before they play.
    stand_in: int
    # By table, what the cards showed that this change alone marked for reprinting.
    cards: dict[str, list[Any]]
    # Sign-ups that stopped waiting.
    linked: list[int]
    dropped_draft: bool
    # For a merge in a series: the merged person's key, and the sign-ups' players before it.
    merged: str
    signed_up: dict[str, int]
    # The change's last line in the history.
    line: int


class Undo(models.Model):
    """How to take back one action. It can hold names, so few are kept."""

    class Kind(models.TextChoices):
        """`data` is the primary key of what was changed, unless something else is said."""

        ADJUSTMENT = "adjustment"
        LEAVING = "leaving"
        LEAVING_FOR_GOOD = "leaving-for-good"
        ENDING = "ending"
        ENDINGS = "endings"
        RESEATING = "reseating"
        ENTRY = "entry"
        WITHDRAWAL = "withdrawal"
        GOING_HOME = "going-home"
        DISQUALIFICATION = "disqualification"
        FIRST_PLACE = "first-place"
        # The primary key of a line of the history, and the sheet's version after it.
        SHEET = "sheet"
        # The fields of a prize that was removed.
        PRIZE = "prize"
        # An EntryListUndo.
        ENTRY_LIST = "entry-list"
        # The programme and the event's days as they were, and the version and days after it.
        PROGRAMME = "programme"

    event = models.ForeignKey(Event, models.CASCADE, related_name="undos")
    # The least role that may use it.
    role = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=20, default=Kind.ENTRY_LIST.value)
    data = models.JSONField(encoder=DjangoJSONEncoder)
