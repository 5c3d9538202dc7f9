"""The buttons that steer the hall's screens, on the control page and the screens' own page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse

from tournaments.events import screens
from tournaments.models import Event, Screen
from tournaments.views.decorators import MemberRequest, member_action
from tournaments.views.forms import error_text, model_field
from tournaments.views.responses import redirect_back


class SteeringForm(forms.Form):
    view = model_field(Screen, "view")
    table = model_field(Screen, "table")


def buttons(event: Event) -> dict[str, Any]:
    """The context of public/steering.html. A view that has nothing to show is not offered."""
    drawn = event.sittings.exists()
    offered = {
        Screen.View.AUTOMATIC: True,
        Screen.View.STANDINGS: drawn,
        Screen.View.SEATING: drawn,
        Screen.View.PROGRAMME: event.programme_items.exists(),
        Screen.View.CLUBS: drawn and event.players.exclude(club="").exists(),
        Screen.View.SEASON: event.series_id is not None,
        Screen.View.CODE: True,
    }
    found = screens.screens_of(event)
    held_on = {screen.view for screen in found}
    return {
        "screens": found,
        "views": [view for view, wanted in offered.items() if wanted or view in held_on],
        "others_held": any(screen.pk for screen in found[1:]),
        "offer_table": drawn,
    }


@member_action()
def steer(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    if number not in screens.NUMBERS:
        raise Http404
    form = SteeringForm(request.POST)
    if form.is_valid():
        screens.steer(event, number, **form.cleaned_data, by=request.actor)
    else:
        messages.error(request, error_text(form))
    return redirect_back(request, "hall_controls", event.slug)


@member_action()
def hold_result(request: MemberRequest, event: Event) -> HttpResponse:
    screens.hold_result(event, "let_out" not in request.POST, by=request.actor)
    return redirect_back(request, "hall_controls", event.slug)
