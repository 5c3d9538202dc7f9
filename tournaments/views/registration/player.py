"""One player's details and wishes."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.models import Event
from tournaments.services import player_details, removals
from tournaments.views.forms import posted
from tournaments.views.guards import MemberRequest, for_members
from tournaments.views.registration.forms import PlayerForm
from tournaments.views.replies import done, refusals_on
from tournaments.views.undo import offer_undo


@for_members()
def player(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    found = get_object_or_404(event.players, number=number)
    form = PlayerForm(found, posted(request))
    if form.is_valid():
        with refusals_on(form):
            player_details.edit(found, **form.changes(), by=request.actor)
            done(request, _("%(name)s is saved.") % {"name": found.label})
            return redirect("players", event.slug)
    context = {
        "event": event,
        "player": found,
        "form": form,
        "sign_up": event.sign_ups.filter(player=found).first(),
        "seated": found.seats.exists(),
    }
    return render(request, "registration/player.html", context)


@for_members()
@require_POST
def remove(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    found = get_object_or_404(event.players, number=number)
    undo = removals.remove(event, [number], by=request.actor)
    offer_undo(request, _("%(name)s is removed.") % {"name": found.label}, undo)
    return redirect("players", event.slug)
