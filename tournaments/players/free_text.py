"""Every text in an event that a person has typed, and that may therefore name a player."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.models import Change, Event, InvitationText, Round, SignUp


@dataclass(frozen=True)
class Text:
    """Where a text is stored. In a history line's `facts`, it is a round's ruling."""

    model: Any
    pk: int
    field: str
    text: str
    # Where it stands, in words.
    place: str
    # The start number of the player whose record it is.
    owner: int | None = None
    required: bool = False

    @property
    def is_contact(self) -> bool:
        return self.model is SignUp

    @property
    def longest(self) -> int:
        return self.model._meta.get_field(self.field).max_length or limits.REASON_LENGTH

    def store(self, new: str) -> None:
        row = self.model.objects.filter(pk=self.pk)
        if self.field != "facts":
            row.update(**{self.field: new})
        else:
            facts = row.values_list("facts", flat=True).get()
            row.update(facts=_with_rulings(facts, lambda old: new if old == self.text else old))


def texts_of(event: Event) -> Iterator[Text]:
    itself = Event.objects.filter(pk=event.pk)
    yield from _column(itself, "name", _("Name of the event"), required=True)
    yield from _column(itself, "venue", _("Venue"))
    yield from _column(itself, "announcement", _("Announcement"))
    yield from _column(event.programme_items.all(), "name", _("Programme"), required=True)
    for field in ("description", "fee", "payment"):
        yield from _column(InvitationText.objects.filter(event=event), field, _("Invitation"))
    yield from _column(event.prizes.all(), "title", _("The prize list"), required=True)
    yield from _column(event.players.all(), "note", _("The note on %(who)s"), who=F("label"))
    for rows in (event.players.all(), event.reserves.all()):
        yield from _column(rows, "qualified_from", _("Qualified from"), required=True)
    yield from _column(event.sign_ups.all(), "contact", _("The contact of %(who)s"), who=F("name"))
    yield from _column(
        event.adjustments.all(),
        "reason",
        _("The reason for adjusting %(who)s"),
        required=True,
        who=F("player__label"),
        owner=F("player__number"),
    )
    yield from _column(
        Round.objects.filter(table__event=event),
        "ruling",
        _("A ruling in sitting %(in_sitting)d, at table %(at_table)d"),
        required=True,
        in_sitting=F("table__sitting__number"),
        at_table=F("table__number"),
    )
    for field in ("text", "decision"):
        yield from _column(
            event.protests.all(), field, _("Protest %(which)d"), required=True, which=F("number")
        )
    history = _("The history")
    yield from _column(event.changes.all(), "reason", history, owner=F("facts__player"))
    lines = event.changes.annotate(json=Cast("facts", TextField()))
    for pk, facts in lines.filter(json__regex=r'"ruling": ?"[^"]').values_list("pk", "facts"):
        for ruling in dict.fromkeys(_rulings(facts)):
            yield Text(Change, pk, "facts", ruling, history, required=True)


def _column(
    rows: QuerySet[Any], field: str, place: str, *, required: bool = False, **facts: F
) -> Iterator[Text]:
    for row in rows.exclude(**{field: ""}).values("pk", field, **facts):
        yield Text(
            rows.model, row["pk"], field, row[field], place % row, row.get("owner"), required
        )


def _rulings(facts: Any) -> list[str]:
    found: list[str] = []

    def note(ruling: str) -> str:
        found.append(ruling)
        return ruling

    _with_rulings(facts, note)
    return found


def _with_rulings(facts: Any, rewrite: Callable[[str], str], key: str = "") -> Any:
    if isinstance(facts, dict):
        return {key: _with_rulings(inner, rewrite, key) for key, inner in facts.items()}
    if isinstance(facts, list):
        return [_with_rulings(inner, rewrite) for inner in facts]
    return rewrite(facts) if key == "ruling" and facts and isinstance(facts, str) else facts
