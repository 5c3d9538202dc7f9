"""What the organiser puts on the hall screen: an announcement, and the podium."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.common.addresses import reaches_phones, site_address
from tournaments.events import hall
from tournaments.models import Event
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.forms import model_field, post_data
from tournaments.views.public import ceremony, steering
from tournaments.views.responses import errors_on, report_success


class AnnouncementForm(forms.Form):
    text = model_field(
        Event,
        "announcement",
        help_text=gettext_lazy("Shown on the hall screen and on the players' phones."),
        widget=forms.Textarea({"rows": 2}),
    )


@member_required()
def controls(request: MemberRequest, event: Event) -> HttpResponse:
    form = AnnouncementForm(post_data(request), initial={"text": event.announcement})
    if form.is_valid():
        with errors_on(form):
            text = "" if "clear" in request.POST else form.cleaned_data["text"]
            hall.announce(event, text, by=request.actor)
            report_success(
                request, _("The announcement is up.") if text else _("The announcement is down.")
            )
            return redirect("hall_controls", event.slug)
    context = {
        "event": event,
        "form": form,
        **ceremony.controls(event),
        **steering.buttons(event),
        "reaches_phones": reaches_phones(site_address(request)),
    }
    return render(request, "public/hall_controls.html", context)
