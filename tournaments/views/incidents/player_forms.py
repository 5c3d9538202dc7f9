"""Incidents that decide who is in the event, and who has won it."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.access import Actor
from tournaments.draws.progress import can_seat_newcomer, progress
from tournaments.events import finishing
from tournaments.models import Change, Player, Undo
from tournaments.players import entering, withdrawals
from tournaments.views.forms import model_field
from tournaments.views.incidents.incident import Incident, Outcome

_NO_SEAT = _("No later draw is open to new players, so a seat can only be given by hand.")


class LateEntry(Incident):
    prefix = "enter"
    title = _("Late entry")
    hint = _("The player is seated from the next draw, and gets nothing for missed sittings.")
    button = _("Enter the player")
    name = model_field(Player, "name")
    club = model_field(Player, "club")

    def offer(self) -> None:
        self.applies = self.scope.is_whole_event and not self.event.finished_at
        if self.applies and not can_seat_newcomer(self.event, progress(self.event)):
            self.hint = _NO_SEAT

    def perform(self, by: Actor, **values: Any) -> Outcome:
        player = entering.add_player(self.event, **values, by=by)
        text = gettext("%(name)s is entered, with start number %(number)d.")
        text %= {"name": player, "number": player.number}
        return Outcome(
            f"{text} {_NO_SEAT}" if self.hint is _NO_SEAT else text, Undo.Kind.ENTRY, player
        )


class Withdraw(Incident):
    prefix = "withdraw"
    title = _("Withdrawal")
    hint = _("The player's results stay, marked. The player is not seated again.")
    button = _("Withdraw the player")
    player = forms.TypedChoiceField(label=_("Player"))

    def offer(self) -> None:
        self.choose_player("player", [p for p in self.scope.players if not p.out])

    def perform(self, by: Actor, **values: Any) -> Outcome:
        player = values["player"]
        withdrawals.set_withdrawn(player, True, by=by)
        return Outcome(
            gettext("%(name)s has withdrawn.") % {"name": player}, Undo.Kind.WITHDRAWAL, player
        )


class GoHome(Incident):
    prefix = "home"
    title = _("Going home after qualifying")
    hint = _(
        "The player is left out of the groups, and listed with those who went out. They are not "
        "marked as withdrawn, and play any qualifying sittings that are left."
    )
    button = _("Leave out of the groups")
    player = forms.TypedChoiceField(label=_("Player"))

    def offer(self) -> None:
        self.choose_player("player", self.scope.free_to_go_home)

    def perform(self, by: Actor, **values: Any) -> Outcome:
        player = values["player"]
        withdrawals.set_going_home(player, True, by=by)
        text = gettext("%(name)s goes home after qualifying.") % {"name": player}
        return Outcome(text, Undo.Kind.GOING_HOME, player)


class Disqualify(Incident):
    prefix = "disqualify"
    title = _("Disqualification")
    hint = _("The player is listed last, without a rank. The opponents' results stand.")
    button = _("Disqualify the player")
    player = forms.TypedChoiceField(label=_("Player"))
    reason = model_field(Change, "reason", required=True)

    def offer(self) -> None:
        self.choose_player("player", [p for p in self.scope.players if not p.disqualified])

    def perform(self, by: Actor, **values: Any) -> Outcome:
        player = values["player"]
        withdrawals.set_disqualified(player, True, reason=values["reason"], by=by)
        text = gettext("%(name)s is disqualified.") % {"name": player}
        return Outcome(text, Undo.Kind.DISQUALIFICATION, player)


class FirstPlace(Incident):
    prefix = "first"
    names_the_winner = True
    title = _("A shared first place")
    hint = _("It can stay shared. If you settle it, the results say how.")
    button = _("Settle first place")
    winner = forms.TypedChoiceField(label=_("Winner"))

    def offer(self) -> None:
        label = gettext("%(name)s won the play-off")
        won = [(player, label % {"name": player}) for player in self.scope.sharing_first_place]
        self.choose("winner", [*won, (None, gettext("Draw the winner by lot"))])

    def perform(self, by: Actor, **values: Any) -> Outcome:
        number = finishing.settle_first_place(
            self.event, values["winner"] and values["winner"].number, by=by
        )
        text = gettext("%(name)s is the winner.") % {"name": self.event.players.get(number=number)}
        return Outcome(text, Undo.Kind.FIRST_PLACE, finishing.settlings(self.event).last())
