"""Incidents that change a published seating."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.common.exceptions import Conflict
from tournaments.core.access import Actor
from tournaments.draws import reseating
from tournaments.models import Change, Undo
from tournaments.views.incidents.incident import Incident, Outcome


def _reseated(form: Incident, reseat: Callable[..., Change | None]) -> Outcome:
    """A player moves to another group only after a yes."""
    try:
        change = reseat()
    except Conflict as conflict:
        if conflict.code != "other_group":
            raise
        change = reseat(regroup=True)
        ranked = gettext("A player is ranked in the group they play in.")
        form.ask(f"{conflict.detail} {ranked}")
    if change is None:
        return Outcome(gettext("That is how they sit already."))
    text = gettext("The seating has changed. Print new cards for the tables that are marked.")
    if change.facts["restored"]:
        text = gettext("The seating is as it was before.")
    return Outcome(form.in_sitting(text), Undo.Kind.RESEATING, change)


class Move(Incident):
    prefix = "move"
    title = _("An empty chair, or a latecomer")
    hint = _("Remove, add or move a player at tables that have not started.")
    button = _("Change the seating")
    player = forms.TypedChoiceField(label=_("Player"))
    table = forms.TypedChoiceField(label=_("Goes to"))

    def offer(self) -> None:
        self.choose_player("player", self.scope.movable(self.scope.players_and_unseated))
        tables = [(table, self.scope.describe_table(table)) for table in self.scope.waiting_tables]
        self.choose("table", [(None, gettext("No table: remove from this sitting")), *tables])

    def perform(self, by: Actor, **values: Any) -> Outcome:
        to = values["table"] and values["table"].number
        return _reseated(self, partial(reseating.move, self.sitting, values["player"], to, by=by))


class Swap(Incident):
    prefix = "swap"
    title = _("Two players change places")
    hint = _("At tables that have not started. A player with no seat takes the other's.")
    button = _("Swap the players")
    one = forms.TypedChoiceField(label=_("Player"))
    other = forms.TypedChoiceField(label=_("Changes places with"))

    def offer(self) -> None:
        self.choose_player("one", self.scope.movable(self.scope.players))
        self.choose_player("other", self.scope.movable(self.scope.everyone), anyone=self.applies)

    def perform(self, by: Actor, **values: Any) -> Outcome:
        return _reseated(self, partial(reseating.swap, self.sitting, **values, by=by))
