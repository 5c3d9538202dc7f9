"""Reading what a form or a button posts."""

from collections.abc import Iterable

from django.forms import BaseForm
from django.http import HttpRequest, QueryDict

# Any longer number would overflow a database's integer.
_MOST_DIGITS = 18


def posted(request: HttpRequest) -> QueryDict | None:
    """The data for a form, which stays unbound until it is posted."""
    return request.POST if request.method == "POST" else None


def numbers_in(texts: Iterable[str]) -> list[int]:
    """What is not a number is left out."""
    return [int(text) for text in texts if text.isdecimal() and len(text) <= _MOST_DIGITS]


def number_in(text: str) -> int | None:
    return next(iter(numbers_in([text])), None)


def faults_of(form: BaseForm) -> str:
    return " ".join(str(error) for errors in form.errors.values() for error in errors)
