"""What all forms share: fields from the models, and reading what is posted."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from typing import Any

from django import forms
from django.db.models import Model
from django.forms import BaseForm, Field
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common import limits

# Any longer number would overflow a database's integer.
_MOST_DIGITS = 18
DATE_INPUT = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class ModelForm(forms.ModelForm):  # type: ignore[type-arg]
    """It only checks what was typed. Saving is a service's job, under the event's lock."""


class DayField(forms.DateField):
    """A day that a time of day will be joined to."""

    widget = DATE_INPUT

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value.year not in limits.YEARS:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")


def moment_on(day: date, wall: time) -> datetime:
    """In UTC. Of the hour that comes twice when summer time ends, it is the first."""
    typed = datetime.combine(day, wall.replace(tzinfo=None))
    moment = timezone.make_aware(typed).astimezone(UTC)
    if timezone.make_naive(moment) != typed:
        sentence = _("That night has no %(time)s, since the clocks go forward to summer time.")
        raise forms.ValidationError(sentence % {"time": f"{wall:%H:%M}"})
    return moment


def post_data(request: HttpRequest) -> QueryDict | None:
    """The data for a form, which stays unbound until it is posted."""
    return request.POST if request.method == "POST" else None


def numbers_in(texts: Iterable[str]) -> list[int]:
    """What is not a number is left out."""
    return [int(text) for text in texts if text.isdecimal() and len(text) <= _MOST_DIGITS]


def number_in(text: str) -> int | None:
    return next(iter(numbers_in([text])), None)


def error_text(form: BaseForm) -> str:
    return " ".join(str(error) for errors in form.errors.values() for error in errors)


def with_limits(column: Any, **options: Any) -> Field:
    """A column's form field. Django leaves its least and greatest value out of the page."""
    bounds = {one.code: one.limit_value for one in column._validators}
    field: Field = column.formfield(**bounds | options)
    return field


def model_field(model: type[Model], name: str, **options: Any) -> Field:
    """For a form that is not about one row, or that gives the column another name."""
    return with_limits(model._meta.get_field(name), **options)


def posted_or_previewed(request: HttpRequest) -> QueryDict | None:
    """The form as posted, or as preview.js sends it to see what it would give."""
    if request.method == "POST":
        return request.POST
    return request.GET if "preview" in request.GET else None
