"""The player's side of sign-up: the form, and the private link that it gives."""

import re
from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from tournaments.common.addresses import site_address
from tournaments.common.exceptions import Refused
from tournaments.common.lanes import Lane, in_lane
from tournaments.models import Event, SignUp
from tournaments.models.tables import new_key
from tournaments.players import sign_ups
from tournaments.players.classes import as_category, offered_classes
from tournaments.players.waiting_list import entry_of, is_open, places_left, terms_of, waiting
from tournaments.views.forms import post_data
from tournaments.views.registration.forms import PersonForm
from tournaments.views.responses import errors_on
from tournaments.views.series.asking import ask

# The cookie that lets a browser find its private links again.
_COOKIE = "sign_ups"
_COOKIE_AGE = timedelta(days=365)
_MOST_REMEMBERED = 50


class SignUpForm(PersonForm):
    key = forms.RegexField(r"\A[A-Za-z0-9_-]{22}\Z", initial=new_key, widget=forms.HiddenInput)

    class Meta(PersonForm.Meta):
        model = SignUp
        fields = ["name", "club", "contact"]
        help_texts = {
            "contact": _("Only the organiser sees this. Your name and club will be public.")
        }

    def __init__(self, classes: list[str], data: Any = None) -> None:
        super().__init__(data)
        if classes:
            self.fields["category"] = forms.MultipleChoiceField(
                label=_("Classes"),
                help_text=_("Tick all that you belong to, if any. They will be public."),
                choices=[(name, name) for name in classes],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            self.order_fields(["name", "club", "category"])

    def clean_category(self) -> str:
        try:
            return as_category(self.cleaned_data["category"])
        except Refused as refusal:
            raise forms.ValidationError(refusal.detail) from None


@in_lane(Lane.CROWD)
@never_cache
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_object_or_404(Event, slug=slug)
    form = SignUpForm(offered_classes(event), post_data(request))
    asked = ask(event, form.cleaned_data, request.POST, None) if form.is_valid() else None
    if asked and not asked.is_open:
        with errors_on(form):
            made = sign_ups.sign_up(
                event,
                **form.cleaned_data | asked.meant,
                address=request.META.get("REMOTE_ADDR", ""),
            )
            reply = redirect("own_sign_up", slug, made.key)
            keys = [key for key in _remembered(request) if key != made.key]
            reply.set_cookie(
                _COOKIE,
                ".".join([*keys, made.key][-_MOST_REMEMBERED:]),
                max_age=_COOKIE_AGE,
                path=request.path,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
            return reply
    context = {
        "event": event,
        "form": form,
        "asked": asked,
        "is_open": is_open(event),
        "terms": terms_of(event),
        "places": places_left(event),
        "own": event.sign_ups.filter(key__in=_remembered(request)),
    }
    return render(request, "registration/sign_up.html", context)


def _remembered(request: HttpRequest) -> list[str]:
    return re.findall(r"[A-Za-z0-9_-]{22}", request.COOKIES.get(_COOKIE, ""))[-_MOST_REMEMBERED:]


@in_lane(Lane.CROWD)
@never_cache
def own_sign_up(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    event = get_object_or_404(Event, slug=slug)
    own = event.sign_ups.select_related("player").filter(key=key).first()
    if own is None:
        return render(request, "registration/own_sign_up.html", {"event": event}, status=404)
    problem = ""
    if request.method == "POST":
        try:
            sign_ups.cancel(own)
            return redirect(request.path)
        except Refused as refusal:
            problem = refusal.detail
    context = {
        "event": event,
        "own": own,
        "player": entry_of(own),
        "drawn": event.sittings.exists(),
        "is_open": is_open(event),
        "problem": problem,
        "place": waiting(event).filter(pk__lte=own.pk).count(),
        "address": site_address(request) + request.path,
    }
    return render(request, "registration/own_sign_up.html", context)
