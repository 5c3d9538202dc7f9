"""How a page answers: a refusal beside its field, or a line on what was done."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect

from scoring.errors import Refusal
from tournaments.common.addresses import local_address
from tournaments.common.error_messages import explain
from tournaments.common.exceptions import Refused


@contextmanager
def errors_on(form: BaseForm, *others: BaseForm) -> Iterator[None]:
    """Turns a refusal into an error on the form with its field, and carries on after the block."""
    try:
        yield
    except Refusal as refusal:
        attr = refusal.attr if isinstance(refusal, Refused) else None
        error = ValidationError(explain(refusal), code=refusal.code)
        form = next((one for one in (form, *others) if attr in one.fields), form)
        form.add_error(attr if attr in form.fields else None, error)


def report_success(request: HttpRequest, text: str, *, undo: str = "") -> None:
    """Says on the next page what was done. `undo` is an address that undoes it when posted to."""
    messages.success(request, text, extra_tags=undo)


def redirect_with(request: HttpRequest, success: str, to: str, *args: object) -> HttpResponse:
    report_success(request, success)
    return redirect(to, *args)


def redirect_back(request: HttpRequest, otherwise: str, *args: object) -> HttpResponse:
    """Returns to the page that the button was on, or else goes where `redirect` would."""
    came_from = local_address(request, request.headers.get("Referer"))
    return HttpResponseRedirect(came_from) if came_from else redirect(otherwise, *args)
