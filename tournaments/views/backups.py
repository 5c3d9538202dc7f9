"""The site's backups. They hold every event and account, so they are the first organiser's."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from tournaments.accounts.users import is_first_organiser
from tournaments.backups import chosen, local, second_folder, status, sticks
from tournaments.backups.folder import Trigger
from tournaments.common.exceptions import Unavailable
from tournaments.views.decorators import sign_in_required
from tournaments.views.forms import post_data
from tournaments.views.responses import errors_on, redirect_back, redirect_with, report_success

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
    @sign_in_required
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if not is_first_organiser(request.user):
            raise Http404
        try:
            return view(request, **route)
        except Unavailable as refusal:
            messages.error(request, refusal.detail)
            return redirect_back(request, "backups")

    return guarded


@sign_in_required
def backups(request: HttpRequest) -> HttpResponse:
    if not is_first_organiser(request.user):
        return render(request, "backups/not_your_backups.html")
    fixed = os.environ.get(second_folder.VARIABLE)
    form = FolderForm(
        None if fixed else post_data(request), initial={"folder": second_folder.get_path()}
    )
    if form.is_valid():
        with errors_on(form):
            second_folder.set_path(form.cleaned_data["folder"])
            if not second_folder.get_path():
                return redirect_with(request, _("Backups are no longer copied."), "backups")
            local.back_up(Trigger.ASKED)
            second_folder.copy_newest()
            if not second_folder.problem():
                report_success(request, _("The folder is saved, and has a fresh backup."))
            return redirect("backups")
    context = {
        "form": form,
        "fixed": fixed,
        "in_use": second_folder.get_path(),
        "sticks": sticks.plugged_in(),
        "routine": status.describe_schedule(),
        "problems": status.problems(),
        "folder": local.local_folder(),
    }
    return render(request, "backups/backups.html", context)


@_for_first_organiser
@require_POST
def download_new(request: HttpRequest) -> FileResponse:
    return _sent(local.back_up(Trigger.ASKED))


@_for_first_organiser
@require_safe
def download(request: HttpRequest, name: str) -> FileResponse:
    for backup in local.local_folder().backups():
        if backup.path.name == name:
            return _sent(backup.path)
    raise Http404


@_for_first_organiser
@require_POST
def delete_older(request: HttpRequest) -> HttpResponse:
    """A new one is made first, so that the site is never without a backup."""
    if request.POST.get("sure"):
        local.back_up(Trigger.ASKED, delete_older=True)
        chosen.forget()
        report_success(
            request, _("The older backups on this computer are deleted, and a new one is made.")
        )
        if not second_folder.delete_all():
            left = _("Those in %(folder)s could not be deleted. Plug in the stick and do it again.")
            messages.warning(request, left % {"folder": second_folder.get_path()})
        second_folder.copy_newest()
    return redirect_back(request, "backups")


def _sent(path: Path) -> FileResponse:
    try:
        file = path.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    return FileResponse(file, as_attachment=True, content_type="application/vnd.sqlite3")


urlpatterns = [
    path("backups/", backups, name="backups"),
    path("backups/new/", download_new, name="download_new_backup"),
    path("backups/delete/", delete_older, name="delete_backups"),
    path("backups/files/<str:name>", download, name="download_backup"),
]
