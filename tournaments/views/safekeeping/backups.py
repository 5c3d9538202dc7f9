"""The site's backups. They hold every event and account, so they are the first organiser's."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournaments.backups import making, report, second_folder
from tournaments.backups.shelf import Occasion
from tournaments.refusals import Unavailable
from tournaments.selectors.accounts import runs_site
from tournaments.views.forms import posted
from tournaments.views.replies import back, done, refusals_on

_View = Callable[..., HttpResponseBase]


class FolderForm(forms.Form):
    folder = forms.CharField(
        label=gettext_lazy("Folder"),
        required=False,
        max_length=500,
        help_text=gettext_lazy(
            "On the computer that runs the site, such as E:\\ on Windows or /Volumes/USB on a Mac. "
            "Leave it empty to stop copying."
        ),
    )


def _for_first_organiser(view: _View) -> _View:
    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if not runs_site(request.user):
            raise Http404
        try:
            return view(request, **route)
        except Unavailable as refusal:
            messages.error(request, refusal.detail)
            return back(request, reverse("backups"))

    return guarded


@never_cache
@login_required
def backups(request: HttpRequest) -> HttpResponse:
    if not runs_site(request.user):
        return render(request, "safekeeping/not_your_backups.html")
    fixed = os.environ.get(second_folder.VARIABLE)
    form = FolderForm(None if fixed else posted(request), initial={"folder": second_folder.named()})
    if form.is_valid():
        with refusals_on(form):
            second_folder.name(form.cleaned_data["folder"])
            if not second_folder.named():
                done(request, _("Backups are no longer copied."))
                return redirect("backups")
            making.make(Occasion.ASKED)
            second_folder.copy_newest()
            if not second_folder.trouble():
                done(request, _("The folder is saved, and has a fresh backup."))
            return redirect("backups")
    context = {
        "form": form,
        "fixed": fixed,
        "routine": report.routine(),
        "troubles": report.troubles(),
        "shelf": making.own_shelf(),
    }
    return render(request, "safekeeping/backups.html", context)


@_for_first_organiser
@require_POST
def download_new(request: HttpRequest) -> FileResponse:
    return _sent(making.make(Occasion.ASKED))


@_for_first_organiser
@require_safe
def download(request: HttpRequest, name: str) -> FileResponse:
    for backup in making.own_shelf().backups():
        if backup.path.name == name:
            return _sent(backup.path)
    raise Http404


@_for_first_organiser
@require_POST
def delete_older(request: HttpRequest) -> HttpResponse:
    """A new one is made first, so that the site is never without a backup."""
    if request.POST.get("sure"):
        making.make(Occasion.ASKED, delete_older=True)
        done(request, _("The older backups on this computer are deleted, and a new one is made."))
        if not second_folder.delete_all():
            left = _("Those in %(folder)s could not be deleted. Plug in the stick and do it again.")
            messages.warning(request, left % {"folder": second_folder.named()})
        second_folder.copy_newest()
    return back(request, reverse("backups"))


def _sent(path: Path) -> FileResponse:
    try:
        file = path.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    return FileResponse(file, as_attachment=True, content_type="application/vnd.sqlite3")
