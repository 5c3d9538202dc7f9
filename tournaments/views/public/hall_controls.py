"""What the organiser puts on the hall screen: an announcement, and the podium."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from tournaments.models import Event
from tournaments.selectors.podium import PODIUM, podium, revealed
from tournaments.services import hall
from tournaments.site.addresses import reaches_phones, site_address
from tournaments.views.forms import model_field, posted
from tournaments.views.guards import MemberRequest, for_members
from tournaments.views.replies import done, refusals_on


class AnnouncementForm(forms.Form):
    text = model_field(
        Event,
        "announcement",
        help_text=gettext_lazy("Shown on the hall screen and on the players' phones."),
        widget=forms.Textarea({"rows": 2}),
    )


@for_members()
def controls(request: MemberRequest, event: Event) -> HttpResponse:
    form = AnnouncementForm(posted(request), initial={"text": event.announcement})
    if form.is_valid():
        with refusals_on(form):
            text = "" if "clear" in request.POST else form.cleaned_data["text"]
            hall.announce(event, text, by=request.actor)
            done(request, _("The announcement is up.") if text else _("The announcement is down."))
            return redirect("hall_controls", event.slug)
    places = podium(event) if event.finished_at else ()
    context = {
        "event": event,
        "form": form,
        "shown": revealed(event),
        "next_place": next(iter(places[event.podium_step or 0 :]), None),
        "reaches_phones": reaches_phones(site_address(request)),
    }
    return render(request, "public/hall_controls.html", context)


@for_members()
@require_POST
def podium_step(request: MemberRequest, event: Event) -> HttpResponse:
    steps = {str(step): step for step in range(PODIUM + 1)}
    hall.show_podium(event, steps.get(request.POST.get("step", "")), by=request.actor)
    return redirect("hall_controls", event.slug)
