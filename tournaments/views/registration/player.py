"""One player's details and wishes."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.models import Event
from tournaments.players import editing, removing
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.forms import post_data
from tournaments.views.registration.forms import PlayerForm
from tournaments.views.responses import errors_on, report_success
from tournaments.views.undo import offer_undo


@member_required()
def player(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    found = get_object_or_404(event.players, number=number)
    form = PlayerForm(found, post_data(request))
    if form.is_valid():
        with errors_on(form):
            editing.edit(found, **form.changes(), by=request.actor)
            report_success(request, _("%(name)s is saved.") % {"name": found.label})
            return redirect("players", event.slug)
    context = {
        "event": event,
        "player": found,
        "form": form,
        "sign_up": event.sign_ups.filter(player=found).first(),
        "seated": found.seats.exists(),
    }
    return render(request, "registration/player.html", context)


@member_required()
@require_POST
def remove(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    found = get_object_or_404(event.players, number=number)
    undo = removing.remove(event, [number], by=request.actor)
    offer_undo(request, _("%(name)s is removed.") % {"name": found.label}, undo)
    return redirect("players", event.slug)
