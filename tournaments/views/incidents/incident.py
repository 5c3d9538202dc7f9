"""What the form of every incident has: choices of rows, a question first, and an outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, ClassVar

from django import forms
from django.db.models import Model
from django.utils.functional import Promise
from django.utils.translation import gettext

from tournaments.core.access import Actor
from tournaments.models import Event, Player, Sitting, Undo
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
        field.error_messages["invalid_choice"] = gettext(
            "Nothing was changed. The page was old, and this can no longer be chosen."
        )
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
