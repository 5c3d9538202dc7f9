"""The organiser's side of sign-up: the terms, and who has come in."""

from datetime import datetime

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.common import limits
from tournaments.common.addresses import reaches_phones, site_address
from tournaments.common.exceptions import Refused
from tournaments.events.details import change_details
from tournaments.models import Event, SignUpTerms
from tournaments.players import removing, waiting_list
from tournaments.players.sign_ups import set_terms
from tournaments.players.waiting_list import is_open, terms_of
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import ModelForm, model_field, numbers_in, post_data, with_limits
from tournaments.views.responses import errors_on, redirect_with, report_success
from tournaments.views.undo import offer_undo


class TermsForm(ModelForm):
    classes = model_field(
        Event,
        "classes",
        help_text=gettext_lazy(
            "What players can tick, with commas between them: Junior, Veteran. Left empty, the "
            "form offers the classes that the entry list and the prize list have."
        ),
    )

    class Meta:
        model = SignUpTerms
        fields = ["open", "closes_at", "cap"]
        formfield_callback = with_limits
        widgets = {"closes_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")}
        help_texts = {
            "closes_at": gettext_lazy("Without one, the form closes at the first draw."),
            "cap": gettext_lazy("Those who come later go on a waiting list."),
        }

    def clean_closes_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["closes_at"]
        if moment and moment.year not in limits.YEARS:
            raise forms.ValidationError(_("Check the year."))
        return moment


@member_required()
def sign_ups(request: MemberRequest, event: Event) -> HttpResponse:
    terms = terms_of(event)
    form = TermsForm(post_data(request), initial=vars(terms) | {"classes": event.classes})
    if form.is_valid():
        with errors_on(form):
            classes = form.cleaned_data.pop("classes")
            set_terms(event, **form.cleaned_data, by=request.actor)
            if "classes" in request.POST:
                change_details(event, classes=classes, by=request.actor)
            return redirect_with(request, _("Saved."), request.path)
    address = site_address(request)
    context = {
        "event": event,
        "form": form,
        "terms": terms,
        "is_open": is_open(event),
        "address": address + reverse("sign_up", args=[event.slug]),
        "reachable": reaches_phones(address),
        "rows": list(event.sign_ups.select_related("player")),
    }
    return render(request, "registration/sign_ups.html", context)


@member_action()
def remove(request: MemberRequest, event: Event) -> HttpResponse:
    if not (chosen := numbers_in(request.POST.getlist("chosen"))):
        raise Refused(_("Tick at least one row first."))
    undo = removing.remove(event, sign_ups=chosen, by=request.actor)
    text = ngettext("%(count)d sign-up removed.", "%(count)d sign-ups removed.", len(chosen))
    offer_undo(request, text % {"count": len(chosen)}, undo)
    return redirect("sign_ups", event.slug)


@member_action()
def admit(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    sign_up = get_object_or_404(event.sign_ups, pk=number)
    waiting_list.admit(sign_up, by=request.actor)
    report_success(request, _("%(name)s has a place.") % {"name": sign_up.name})
    return redirect("sign_ups", event.slug)
