"""Restoring a backup while the site runs: choose one, see what would be lost, and say yes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.accounts import invitations, users
from tournaments.backups import chosen, files, local, losses, restoring, second_folder, sticks
from tournaments.backups.folder import Backup, Trigger
from tournaments.common import limits
from tournaments.common.exceptions import Refused, Unavailable
from tournaments.common.limits import body_limit
from tournaments.views.decorators import at_laptop_only
from tournaments.views.forms import number_in
from tournaments.views.responses import errors_on, report_success

# While phones are saving, the losses grow by the second. Within this time a yes holds all the same.
_YES_HOLDS_SECONDS = 60


class UploadForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Backup file"))


@body_limit(limits.BACKUP_BYTES)
@at_laptop_only
def choose_backup(request: HttpRequest) -> HttpResponse:
    here, on_sticks = _undamaged(local.local_folder().backups()), _undamaged(sticks.backups())
    form = UploadForm()
    if wanted := request.POST.get("backup"):
        backup = next((one for one in here + on_sticks if str(one.path) == wanted), None)
        if backup is None:
            raise Refused(_("That backup is no longer there. Choose another."))
        with _disk_faults():
            return redirect("restore_backup", chosen.choose(backup.path, backup.path.name).key)
    if request.method == "POST" and (form := UploadForm(request.POST, request.FILES)).is_valid():
        with errors_on(form), _disk_faults():
            return redirect("restore_backup", chosen.choose_upload(form.cleaned_data["file"]).key)
    context = {"form": form, "here": here, "on_sticks": on_sticks}
    return render(request, "backups/choose.html", context)


@at_laptop_only
def restore_backup(request: HttpRequest, key: str) -> HttpResponse:
    with chosen.held(key) as backup:
        if backup is None:
            return _no_longer_chosen(request, key)
        comparison = losses.compare(backup.path)
        digest, asks = salted_hmac("losses", repr(comparison)).hexdigest(), request.method != "POST"
        age = time.time() - (number_in(request.POST.get("shown_at", "")) or 0)
        if asks or (request.POST.get("shown") != digest and not 0 <= age < _YES_HOLDS_SECONDS):
            context = {
                "made_at": backup.made_at,
                "comparison": comparison,
                "shown": digest,
                "shown_at": str(int(time.time())),
                "asks_again": not asks,
            }
            return render(request, "backups/restore.html", context)
        with _disk_faults(), restoring.replacing_rows(backup.path):
            _sign_in_as_first_organiser(request)
        chosen.mark_restored(backup)
    report_success(
        request,
        _("The backup is restored. To undo that, restore the one marked “%(mark)s”.")
        % {"mark": Trigger.RESTORE.label},
    )
    if not second_folder.get_path():
        unset = _("No second folder is set on this computer, so backups are not copied to a stick.")
        messages.warning(request, unset)
    if invitation := invitations.first_invitation():
        return redirect("join", invitation.key)
    return redirect("backups")


def _undamaged(backups: list[Backup]) -> list[Backup]:
    return [backup for backup in backups if backup.trigger != Trigger.DAMAGED]


@contextmanager
def _disk_faults() -> Iterator[None]:
    try:
        yield
    except files.FAULTS as fault:
        sentence = _("The backup could not be restored: %(cause)s. Nothing was changed.")
        raise Unavailable(sentence % {"cause": _(files.cause(fault))}) from fault


def _no_longer_chosen(request: HttpRequest, key: str) -> HttpResponse:
    if chosen.was_restored_last(key):
        messages.info(request, _("That backup has been restored, and was not restored again."))
        return redirect("backups")
    messages.warning(
        request, _("That page was out of date, so nothing was restored. Choose again.")
    )
    return redirect("choose_backup")


def _sign_in_as_first_organiser(request: HttpRequest) -> None:
    """The backup's may be another account, or have a password that is forgotten.

    `login` would change the session's key, which a second click still carries.
    """
    first: User | None = users.users_with_password().filter(is_superuser=True).first()
    if first:
        request.session[auth.SESSION_KEY] = str(first.pk)
        request.session[auth.HASH_SESSION_KEY] = first.get_session_auth_hash()
        request.session.save()


urlpatterns = [
    path("backups/restore/", choose_backup, name="choose_backup"),
    path("backups/restore/<slug:key>/", restore_backup, name="restore_backup"),
]
