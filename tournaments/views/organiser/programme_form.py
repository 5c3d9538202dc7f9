"""The forms for the programme: its suggestion, its rows and a delay."""

from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.events.programme import Item, PlannedSitting, Programme
from tournaments.events.timetable import BREAK_MINUTES, expected_minutes
from tournaments.models import ProgrammeItem
from tournaments.views.forms import DayField, model_field, moment_on

_TIME = forms.TimeInput({"type": "time"}, "%H:%M")
_EMPTY_ROWS = 2


class SuggestionForm(forms.Form):
    date = DayField(label=_("Date"))
    end_date = DayField(
        label=_("Last day"), required=False, help_text=_("Only if it lasts for several days.")
    )
    starts = forms.TimeField(label=_("Play starts at"), widget=_TIME, initial=time(10))

    def clean(self) -> None:
        first, last = self.cleaned_data.get("date"), self.cleaned_data.get("end_date")
        if first and last and last < first:
            self.add_error("end_date", gettext("The last day cannot come before the first."))


class DelayForm(forms.Form):
    version = forms.CharField()
    first = forms.CharField()
    minutes = forms.IntegerField(min_value=-limits.MINUTES, max_value=limits.MINUTES)


class RowForm(forms.Form):
    """A sitting without a time is left out of the programme, and so is a break without a name."""

    uid = forms.CharField(required=False, widget=forms.HiddenInput)
    number = forms.IntegerField(required=False, widget=forms.HiddenInput)
    name = model_field(
        ProgrammeItem, "name", widget=forms.TextInput({"placeholder": _("Add a break")})
    )
    day = DayField(label=_("Date"), required=False)
    starts = forms.TimeField(label=_("Starts at"), widget=_TIME, required=False)
    minutes = model_field(ProgrammeItem, "minutes", required=False)
    remove = forms.BooleanField(label=_("Remove"), required=False)

    def __init__(self, *args: Any, programme: Programme, **options: Any) -> None:
        super().__init__(*args, **options)
        self.programme = programme
        self.item: Item | None = None

    @property
    def sitting(self) -> PlannedSitting | None:
        number = str(self["number"].value())
        return next((one for one in self.programme.sittings if str(one.number) == number), None)

    @property
    def usual_minutes(self) -> int:
        return expected_minutes(self.sitting) if self.sitting else BREAK_MINUTES

    def clean(self) -> None:
        row = self.cleaned_data
        if self.errors or row["remove"] or (self.sitting and row["starts"] is None):
            return
        if not self.sitting and not row["name"]:
            if row["starts"] is not None:
                self.add_error("name", gettext("A break needs a name."))
        elif not row["day"] or row["starts"] is None:
            self.add_error("starts" if row["day"] else "day", gettext("Give a date and a time."))
        else:
            starts_at = self._moment(row["day"], row["starts"])
            minutes = row["minutes"] or self.usual_minutes
            self.item = Item(starts_at, minutes, self.sitting, row["name"], row["uid"])

    def _moment(self, day: date, starts: time) -> datetime:
        """A stored time stays as it is, also in the hour that comes twice when summer time ends."""
        for item in self.programme.items:
            wall = timezone.make_naive(item.starts_at)
            if item.uid == self.cleaned_data["uid"] and wall == datetime.combine(day, starts):
                return item.starts_at
        return moment_on(day, starts)


_Rows = forms.formset_factory(
    RowForm, extra=0, max_num=limits.PROGRAMME_ITEMS + limits.SITTINGS, absolute_max=200
)


def posted_rows(data: Any, programme: Programme) -> "forms.BaseFormSet[RowForm]":
    return _Rows(data, form_kwargs={"programme": programme})


def rows_of(shown: Programme) -> "forms.BaseFormSet[RowForm]":
    """A row for each item, one for each sitting that has no time, and some for new breaks."""
    rows: list[dict[str, Any]] = []
    for item in shown.items:
        starts = timezone.localtime(item.starts_at)
        rows.append(
            {"uid": item.uid, "number": item.sitting and item.sitting.number, "name": item.name}
            | {"day": starts.date(), "starts": starts.time(), "minutes": item.minutes}
        )
    first, last = (shown.days[0].date, shown.days[-1].date) if shown else (None, None)
    rows += (
        {"number": one.number, "day": last, "minutes": expected_minutes(one)}
        for one in shown.untimed
    )
    rows += [{"day": first}] * _EMPTY_ROWS
    return _Rows(initial=rows, form_kwargs={"programme": shown})


def items_to_line_up(rows: Sequence[RowForm]) -> list[Item]:
    """A sitting without a time is given the earliest, and so follows the sitting before it."""
    items = [row.item for row in rows if row.item]
    if not items:
        return []
    earliest = min(item.starts_at for item in items)
    return items + [
        Item(earliest, row.cleaned_data["minutes"] or row.usual_minutes, row.sitting)
        for row in rows
        if row.sitting and not row.item
    ]
