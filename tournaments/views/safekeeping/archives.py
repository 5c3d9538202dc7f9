"""Saving an event as a file, and loading one."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments import limits
from tournaments.archiving.download import archive_download
from tournaments.archiving.loading import load
from tournaments.models import Event
from tournaments.selectors.accounts import may_create_events
from tournaments.site.body_limits import takes_up_to
from tournaments.views.forms import posted
from tournaments.views.guards import MemberRequest, for_members
from tournaments.views.replies import done, refusals_on


class LoadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Archive file"),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )


@for_members()
@require_safe
def archive(request: MemberRequest, event: Event) -> HttpResponse:
    return render(request, "safekeeping/archive.html", {"event": event})


@for_members()
@require_safe
def download(request: MemberRequest, event: Event) -> HttpResponse:
    return archive_download(event, public="public" in request.GET)


@takes_up_to(limits.ARCHIVE_BYTES)
@never_cache
@login_required
def load_archive(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated or not may_create_events(request.user):
        raise Http404
    form = LoadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            loaded = load(form.cleaned_data["file"].read(), request.user)
            when = date_format(timezone.localtime(loaded.written_at), "DATETIME_FORMAT")
            sentence = _("%(name)s is loaded, with all that was saved up to %(when)s.")
            done(request, sentence % {"name": loaded.event.name, "when": when})
            if loaded.keys_replaced:
                copy = _(
                    "The event was here already, so this is a copy with QR codes of its own. "
                    "The printed cards still open the first one."
                )
                messages.warning(request, copy)
            return redirect("control", loaded.event.slug)
    return render(request, "safekeeping/load.html", {"form": form})
