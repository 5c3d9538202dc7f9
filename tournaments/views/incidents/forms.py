"""One form for each thing that can happen on the day."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any, ClassVar

from django import forms
from django.db.models import Model
from django.utils.functional import Promise
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.common.exceptions import Conflict
from tournaments.core.access import Actor
from tournaments.core.transactions import site_transaction
from tournaments.draws import reseating
from tournaments.draws.progress import can_seat_newcomer, progress
from tournaments.events import finishing
from tournaments.models import Adjustment, Change, Event, Player, Sitting, Table, Undo
from tournaments.players import entering, withdrawals
from tournaments.sheets import adjustments, interruptions
from tournaments.views.forms import model_field
from tournaments.views.incidents.scope import Scope
from tournaments.views.incidents.widgets import LongSelect


@dataclass(frozen=True)
class Outcome:
    """What to tell the organiser, and what an undo must take back."""

    text: str
    kind: Undo.Kind | None = None
    subject: Model | None = None


@dataclass
class Question(Exception):
    """Nothing is done until the form comes again with `answer`, which fits only these words."""

    text: str
    answer: str


class Incident(forms.Form):
    title: ClassVar[Promise]
    hint: Promise
    button: ClassVar[Promise]
    names_the_winner = False
    question: Question | None = None

    def __init__(self, scope: Scope, data: Any = None) -> None:
        super().__init__(data)
        self.scope, self.applies = scope, True
        self.offered: set[Player] = set()
        self.offer()

    @property
    def event(self) -> Event:
        return self.scope.event

    @property
    def sitting(self) -> Sitting:
        assert self.scope.sitting
        return self.scope.sitting

    def offer(self) -> None:
        """Fills in the choices."""

    def perform(self, by: Actor, **values: Any) -> Outcome:
        raise NotImplementedError

    def ask(self, text: str) -> None:
        """Returns only if the organiser has said yes to this."""
        answer = sha256(text.encode()).hexdigest()[:16]
        if answer not in self.data.get("yes", ""):
            raise Question(text, self.data.get("yes", "")[:100] + answer)

    def in_sitting(self, text: str) -> str:
        return gettext("Sitting %(sitting)d: %(text)s") % {
            "sitting": self.sitting.number,
            "text": text,
        }

    def choose(self, name: str, options: Sequence[tuple[Any, str]]) -> None:
        """The field takes one of the `options`, which are rows or None, with their labels."""
        field = self.fields[name]
        assert isinstance(field, forms.TypedChoiceField)
        known = {str(row.number if row else "none"): (row, label) for row, label in options}
        field.widget = LongSelect()
        field.coerce = lambda key: known[key][0]
        prompt = [("", gettext("Choose…"))] if len(known) != 1 else []
        field.choices = [*prompt, *((key, label) for key, (_row, label) in known.items())]
        self.applies = self.applies and any(row for row, _label in options)
        self.offered.update(row for row, _label in options if isinstance(row, Player))

    def choose_player(self, name: str, among: Sequence[Player], *, anyone: bool = False) -> None:
        """Unless it is for `anyone`, a large event offers those found and the one who was sent."""
        if self.scope.needs_search and not anyone:
            sent = self.data.get(self.add_prefix(name))
            among = [p for p in among if p.number in self.scope.found or str(p.number) == sent]
        self.choose(name, [(player, self.scope.describe(player)) for player in among])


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
        row = adjustments.adjust(self.sitting, **values, by=by)
        text = gettext("%(name)s: adjusted by %(points)+d.")
        return Outcome(
            self.in_sitting(text % {"name": row.player, "points": row.points}),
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
            seat = interruptions.leave_game(table, player, values["after"], by=by)
            if withdraws:
                withdrawals.set_withdrawn(player, True, by=by)
        text = gettext("%(name)s left after round %(round)d. A stand-in plays the seat out.")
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
        options: list[tuple[Table | None, str]] = [
            (table, label % {"table": table.number, "round": table.complete}) for table in playing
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
            text += " " + more % {"tables": ", ".join(map(str, left))}
        return Outcome(self.in_sitting(text), Undo.Kind.ENDINGS, time_up)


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
        return Outcome(text, Undo.Kind.FIRST_PLACE, self.event)


INCIDENTS = (FirstPlace, Adjust, Move, Swap, Leave, TimeUp, LateEntry, GoHome, Withdraw, Disqualify)
