"""Incidents in a game: an offence, a player who leaves, and time that is up."""

from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.common.formatting import joined_by_and, with_sign
from tournaments.core.access import Actor
from tournaments.core.transactions import site_transaction
from tournaments.models import Adjustment, Change, Table, Undo
from tournaments.players import withdrawals
from tournaments.sheets import adjustments, interruptions
from tournaments.views.forms import model_field
from tournaments.views.incidents.incident import Incident, Outcome


class Adjust(Incident):
    prefix = "adjust"
    title = _("Revoke or other offence")
    hint = _("Give or take points. The adjustment and its reason are public.")
    button = _("Adjust the points")
    player = forms.TypedChoiceField(label=_("Player"))
    points = model_field(Adjustment, "points", help_text=_("With a minus to take away: -10"))
    reason = model_field(Change, "reason", required=True)

    def offer(self) -> None:
        self.choose_player("player", [p for p in self.scope.players if self.scope.table_of(p)])

    def perform(self, by: Actor, **values: Any) -> Outcome:
        if self.sitting.number > 1 and not self.scope.has_begun:
            text = gettext(
                "Sitting %(number)d has not begun. The points would be booked on it, and not on "
                "an earlier game."
            )
            self.ask(text % {"number": self.sitting.number})
        player, points = values["player"], values["points"]
        alike = self.event.adjustments.filter(sitting=self.sitting, player=player, points=points)
        if count := alike.count():
            text = ngettext(
                "%(name)s already has %(count)d adjustment of %(points)s. This adds one more.",
                "%(name)s already has %(count)d adjustments of %(points)s. This adds one more.",
                count,
            )
            facts = {"name": player, "count": count, "points": with_sign(points)}
            self.ask(self.in_sitting(text % facts))
        row = adjustments.adjust(self.sitting, **values, by=by)
        text = gettext("%(name)s: adjusted by %(points)s.")
        return Outcome(
            self.in_sitting(text % {"name": row.player, "points": with_sign(row.points)}),
            Undo.Kind.ADJUSTMENT,
            row,
        )


class Leave(Incident):
    prefix = "leave"
    title = _("A player leaves mid-game")
    hint = _(
        "A stand-in plays the seat out and gains nothing. The player keeps the points and made "
        "bids from the rounds they finished."
    )
    button = _("Put in a stand-in")
    player = forms.TypedChoiceField(label=_("Player"))
    after = forms.IntegerField(
        label=_("Last round the player finished"),
        help_text=_("Leave empty for the table's last complete round."),
        min_value=0,
        required=False,
    )
    withdraw = forms.BooleanField(label=_("Withdraw from the later sittings too"), required=False)

    def offer(self) -> None:
        seated = (p for p in self.scope.players if self.scope.table_of(p))
        self.choose_player("player", [p for p in seated if p.pk not in self.scope.leavers])

    def perform(self, by: Actor, **values: Any) -> Outcome:
        player, table = values["player"], self.scope.table_of(values["player"])
        assert table
        withdraws = values["withdraw"] and not player.withdrawn
        with site_transaction():
            if withdraws:
                withdrawals.set_withdrawn(player, True, by=by)
                # A sitting that is published ahead is seated anew, and needs no stand-in.
                if not player.seats.filter(sitting=self.sitting).exists():
                    text = gettext("%(name)s has withdrawn.")
                    return Outcome(text % {"name": player}, Undo.Kind.WITHDRAWAL, player)
            seat = interruptions.leave_game(table, player, values["after"], by=by)
        text = gettext("%(name)s left after round %(round)d. A stand-in plays the seat out.")
        if seat.left_after == 0:
            text = gettext("A stand-in plays for %(name)s from the start.")
        facts = {"name": player, "round": seat.left_after}
        return Outcome(
            self.in_sitting(text % facts),
            Undo.Kind.LEAVING_FOR_GOOD if withdraws else Undo.Kind.LEAVING,
            seat,
        )


class TimeUp(Incident):
    prefix = "end"
    title = _("Time is up")
    hint = _(
        "The game ends after its last complete round, and counts as finished. First see that the "
        "table's phone says “Saved”."
    )
    button = _("End the game")
    table = forms.TypedChoiceField(label=_("Table"))

    def offer(self) -> None:
        playing = [table for table in self.scope.tables if not table.finished]
        label = gettext("Table %(table)d, after round %(round)d")
        empty = gettext("Table %(table)d, with no complete round")
        options: list[tuple[Table | None, str]] = [
            (one, (label if one.complete else empty) % {"table": one.number, "round": one.complete})
            for one in playing
        ]
        if len(playing) > 1 and any(table.complete and not table.on_paper for table in playing):
            options.insert(0, (None, gettext("All that have a complete round, except on paper")))
        self.choose("table", options)

    def perform(self, by: Actor, **values: Any) -> Outcome:
        if table := values["table"]:
            interruptions.end_game(table, by=by)
            if table.ended_after == 0:
                text = gettext(
                    "Table %(table)d has no complete round in sitting %(sitting)d. If you end the "
                    "game, it counts for nothing, and rounds that wait on its phone are refused."
                )
                self.ask(text % {"table": table.number, "sitting": self.sitting.number})
            text = gettext("The game at table %(table)d has ended.") % {"table": table.number}
            return Outcome(self.in_sitting(text), Undo.Kind.ENDING, table)
        time_up = interruptions.end_games(self.sitting, by=by)
        count = len(time_up.facts["tables"])
        text = ngettext("%(count)d game has ended.", "%(count)d games have ended.", count)
        text %= {"count": count}
        if left := list(
            self.sitting.tables.filter(finished=False).values_list("number", flat=True)
        ):
            more = ngettext(
                "Table %(tables)s is on paper or has no complete round, and was not ended.",
                "Tables %(tables)s are on paper or have no complete round, and were not ended.",
                len(left),
            )
            text += " " + more % {"tables": joined_by_and(left)}
        return Outcome(self.in_sitting(text), Undo.Kind.ENDINGS, time_up)
