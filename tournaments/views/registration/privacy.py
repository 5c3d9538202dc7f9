"""The two things that cannot be undone: anonymising a player and deleting an event."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.common.exceptions import Unavailable
from tournaments.events import finishing
from tournaments.models import Event, Role, Round
from tournaments.players import privacy
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.forms import post_data
from tournaments.views.responses import report_success


class ConfirmForm(forms.Form):
    sure = forms.BooleanField(label=gettext_lazy("I understand that this cannot be undone"))


@member_required()
def anonymise(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    player = get_object_or_404(event.players, number=number)
    form = ConfirmForm(post_data(request))
    if form.is_valid():
        privacy.anonymise(player, by=request.actor)
        return redirect(request.path)
    context = {"event": event, "player": player, "form": form}
    return render(request, "registration/anonymise.html", context)


@member_required(Role.OWNER)
def delete_event(request: MemberRequest, event: Event) -> HttpResponse:
    form = ConfirmForm(post_data(request))
    if form.is_valid():
        try:
            finishing.delete_event(event)
            report_success(request, _("%(name)s is deleted.") % {"name": event.name})
        except Unavailable as refusal:
            if refusal.code != "database_busy":
                raise
            messages.warning(request, refusal.detail)
        return redirect("events")
    context = {
        "event": event,
        "form": form,
        "players": event.players.count(),
        "rounds": Round.objects.filter(table__event=event).count(),
    }
    return render(request, "registration/delete_event.html", context)
