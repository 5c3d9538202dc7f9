"""The organiser's side of sign-up: the terms, and who has come in."""

from datetime import datetime

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from tournaments import limits
from tournaments.models import Event, SignUpTerms
from tournaments.refusals import Refused
from tournaments.selectors.sign_ups import is_open, terms_of
from tournaments.services import removals, waiting_list
from tournaments.services.sign_ups import set_terms
from tournaments.site.addresses import reaches_phones, site_address
from tournaments.views.forms import ModelForm, posted, with_limits
from tournaments.views.guards import MemberRequest, for_members
from tournaments.views.registration.listing import TickedField
from tournaments.views.replies import done, refusals_on
from tournaments.views.undo import offer_undo


class TermsForm(ModelForm):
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


@for_members()
def sign_ups(request: MemberRequest, event: Event) -> HttpResponse:
    terms = terms_of(event)
    form = TermsForm(posted(request), initial=vars(terms))
    if form.is_valid():
        with refusals_on(form):
            set_terms(event, **form.cleaned_data, by=request.actor)
            done(request, _("Saved."))
            return redirect(request.path)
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


@for_members()
@require_POST
def remove(request: MemberRequest, event: Event) -> HttpResponse:
    if not (chosen := TickedField().to_python(request.POST.getlist("chosen"))):
        raise Refused(_("Tick at least one row first."))
    undo = removals.remove(event, sign_ups=chosen, by=request.actor)
    text = ngettext("%(count)d sign-up removed.", "%(count)d sign-ups removed.", len(chosen))
    offer_undo(request, text % {"count": len(chosen)}, undo)
    return redirect("sign_ups", event.slug)


@for_members()
@require_POST
def admit(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    sign_up = get_object_or_404(event.sign_ups, pk=number)
    waiting_list.admit(sign_up, by=request.actor)
    done(request, _("%(name)s has a place.") % {"name": sign_up.name})
    return redirect("sign_ups", event.slug)
