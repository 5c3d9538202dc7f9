"""Saving an event as a file, and loading one."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from tournaments.accounts.users import may_create_events
from tournaments.archiving.export import archive_download
from tournaments.common import limits
from tournaments.common.limits import body_limit
from tournaments.copies.borrowing import load
from tournaments.draws.progress import progress
from tournaments.models import Event
from tournaments.models.players import IN_PLAY
from tournaments.views.decorators import MemberRequest, member_required, sign_in_required
from tournaments.views.forms import post_data
from tournaments.views.one_game import offers_copies
from tournaments.views.responses import errors_on, report_success


class LoadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Archive file"),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )


@member_required()
@require_safe
def archive(request: MemberRequest, event: Event) -> HttpResponse:
    offers = offers_copies(event, progress(event), event.players.filter(IN_PLAY).count())
    return render(request, "archives/archive.html", {"event": event, "offers_copies": offers})


@member_required()
@require_safe
def download(request: MemberRequest, event: Event) -> HttpResponse:
    return archive_download(event, public="public" in request.GET)


@body_limit(limits.ARCHIVE_BYTES)
@sign_in_required
def load_archive(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated or not may_create_events(request.user):
        raise Http404
    form = LoadForm(post_data(request), request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            loaded = load(form.cleaned_data["file"].read(), request.user)
            when = date_format(timezone.localtime(loaded.written_at), "DATETIME_FORMAT")
            sentence = _("%(name)s is loaded, with all that was saved up to %(when)s.")
            report_success(request, sentence % {"name": loaded.event.name, "when": when})
            if loaded.series_note:
                messages.info(request, loaded.series_note)
            if loaded.keys_replaced:
                copy = _(
                    "The event was here already, so this is a copy with QR codes of its own. "
                    "The printed cards still open the first one."
                )
                messages.warning(request, copy)
            return redirect("control", loaded.event.slug)
    return render(request, "archives/load.html", {"form": form})


urlpatterns = [
    path("o/<slug:slug>/archive/", archive, name="archive"),
    path("o/<slug:slug>/archive/download/", download, name="download_archive"),
    path("load/", load_archive, name="load_archive"),
]
