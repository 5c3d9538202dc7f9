from enum import StrEnum
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.models import facts, values
from tournaments.models.events import Event
from tournaments.models.tables import Table


class Action(StrEnum):
    """What a line of the history records, and the type of its facts. The values are stored."""

    facts_type: type

    def __new__(cls, value: str, facts_type: type = facts.Nothing) -> Self:
        action = str.__new__(cls, value)
        action._value_, action.facts_type = value, facts_type
        return action

    # The event
    CREATED = "created"
    CHANGED_DETAILS = "changed_details", facts.Fields
    CHANGED_FORMAT = "changed_format", facts.Format
    CHANGED_STAGE = "changed_stage", facts.StageFormat
    ADDED_STAGE = "added_stage", facts.OfStage
    DROPPED_STAGE = "dropped_stage", facts.OfStage
    SET_LOGO = "set_logo"
    REMOVED_LOGO = "removed_logo"
    CHANGED_INVITATION = "changed_invitation", facts.Fields
    CHANGED_PROGRAMME = "changed_programme"
    DELAYED = "delayed", facts.Delayed
    ANNOUNCED = "announced"
    STEERED = "steered", facts.Steered
    RESULT_HELD = "result_held"
    RESULT_LET_OUT = "result_let_out"
    FIRST_PLACE_SETTLED = "first_place_settled", values.FirstPlace
    FIRST_PLACE_SHARED = "first_place_shared"
    FINISHED = "finished", facts.Finished
    RESUMED = "resumed"
    PODIUM = "podium", facts.Podium
    CHANGED_PRIZES = "changed_prizes"
    LOADED_ARCHIVE = "loaded_archive", facts.Loaded
    RESTORED = "restored"
    TOOK_OVER = "took_over"
    TAKEN_TO_HALL = "taken_to_hall"
    HANDED_BACK = "handed_back"
    UNLOCKED = "unlocked"
    DEMO_STOPPED = "demo_stopped"
    JOINED_SERIES = "joined_series"
    LEFT_SERIES = "left_series"
    SHARED_CODE_ON = "shared_code_on"
    SHARED_CODE_OFF = "shared_code_off"
    SHARED_CODE_REPLACED = "shared_code_replaced"
    PROTEST_OPENED = "protest_opened", facts.OfProtest
    PROTEST_CLOSED = "protest_closed", facts.OfProtest
    PROTEST_REOPENED = "protest_reopened", facts.OfProtest
    # Players
    ENTERED = "entered", facts.OfPlayers
    EDITED = "edited", facts.Edited
    REMOVED = "removed", facts.OfPlayers
    REPLACED = "replaced", facts.OfPlayer
    ANONYMISED = "anonymised", facts.OfPlayer
    NAME_REMOVED = "name_removed"
    WITHDREW = "withdrew", facts.OfPlayer
    RETURNED = "returned", facts.OfPlayer
    GOES_HOME = "goes_home", facts.OfPlayer
    PLAYS_ON = "plays_on", facts.OfPlayer
    DISQUALIFIED = "disqualified", facts.OfPlayer
    REINSTATED = "reinstated", facts.OfPlayer
    SIGN_UP_SET = "sign_up_set", facts.SignUpTerms
    SIGNED_UP = "signed_up"
    CANCELLED_SIGN_UP = "cancelled_sign_up"
    REMOVED_SIGN_UPS = "removed_sign_ups", facts.Counted
    CHANGED_RESERVES = "changed_reserves"
    UNDID_ENTRY_CHANGE = "undid_entry_change", facts.Edited
    # Sittings
    DREW_LOT = "drew_lot", facts.Lot
    DREW_BORDERS = "drew_borders", facts.BorderLots
    DREW = "drew", facts.Drew
    TOOK_BACK = "took_back", facts.OfSitting
    RESEATED = "reseated", facts.Reseated
    PRINTED_CARDS = "printed_cards", facts.Printed
    CLOCK_SET = "clock_set", facts.Clock
    CLOCK_PAUSED = "clock_paused", facts.Clock
    CLOCK_RESUMED = "clock_resumed", facts.Clock
    CLOCK_EXTENDED = "clock_extended", facts.Clock
    TIME_UP = "time_up", facts.TimeUp
    # One table's sheet
    ROUND = "round", facts.Round
    FIRST_DEALER = "first_dealer", facts.FirstDealer
    CARD = "card", facts.WholeSheet
    TOTALS = "totals", facts.WholeSheet
    TOTALS_REMOVED = "totals_removed", facts.WholeSheet
    DECIDED = "decided", facts.WholeSheet
    RESET = "reset", facts.WholeSheet
    PUT_BACK = "put_back", facts.WholeSheet
    CONFIRMED = "confirmed"
    REOPENED = "reopened"
    KEY_REPLACED = "key_replaced"
    ON_PAPER = "on_paper"
    OFF_PAPER = "off_paper"
    CALLED = "called"
    CALL_ENDED = "call_ended"
    ADJUSTED = "adjusted", facts.Adjusted
    ADJUSTMENT_REMOVED = "adjustment_removed", facts.Adjusted
    ENDED = "ended", facts.Ended
    GAME_RESUMED = "game_resumed"
    LEFT = "left", facts.Left
    STAYED = "stayed", facts.Left


WHOLE_SHEET = [action for action in Action if action.facts_type is facts.WholeSheet]


class Change(models.Model):
    """One line of an event's history."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="changes")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="changes")
    at = models.DateTimeField(default=timezone.now)
    # The organiser's user name. Empty for a table host or a member of the public.
    actor = models.CharField(max_length=150, blank=True)
    action = models.CharField(max_length=40)
    facts = models.JSONField(default=dict, blank=True)
    reason = models.CharField(_("Reason"), max_length=limits.REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["pk"]
