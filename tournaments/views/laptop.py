"""The page “This computer”: who may reach the site, at which address, and stopping it."""

import threading
from contextlib import suppress

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from tournaments.backups import local, second_folder, status
from tournaments.backups.folder import Trigger
from tournaments.common.addresses import reaches_phones, site_address
from tournaments.common.exceptions import Unavailable
from tournaments.common.networks import Network, networks
from tournaments.laptop import phones, running
from tournaments.laptop.presence import is_public_server
from tournaments.views.decorators import at_laptop_only, runs_laptop, sign_in_required
from tournaments.views.responses import errors_on, redirect_back, redirect_with, report_success

# Time for the last page and its stylesheets to reach the browser.
_STOPS_AFTER_SECONDS = 1.0


class AddressForm(forms.Form):
    address = forms.ChoiceField(
        label=gettext_lazy("The address that links and QR codes carry"),
        widget=forms.RadioSelect,
        required=False,
        error_messages={
            "invalid_choice": gettext_lazy("This computer no longer has that address.")
        },
    )

    def __init__(self, data: dict[str, str] | None = None) -> None:
        found = networks()
        super().__init__(data, initial={"address": next((n.ip for n in found if n.chosen), "")})
        self.fields["address"].choices = [  # type: ignore[attr-defined]
            ("", _("Let the site choose")),
            *((network.ip, _described(network)) for network in found),
        ]


class PortForm(forms.Form):
    port = forms.IntegerField(
        label=gettext_lazy("Port"),
        min_value=1,
        max_value=65535,
        help_text=gettext_lazy(
            "Change it only to match cards that another computer has printed, or if another "
            "program has this one. Cards that were printed with this port stop working."
        ),
    )


@sign_in_required
def laptop(request: HttpRequest) -> HttpResponse:
    if not runs_laptop(request):
        own = running.own_address(*running.listening()) + reverse("laptop")
        return render(
            request, "laptop/elsewhere.html", {"own": None if is_public_server() else own}
        )
    return _page(request)


@at_laptop_only
@require_POST
def let_phones_in(request: HttpRequest) -> HttpResponse:
    phones.let_in()
    if reaches_phones(address := site_address(request)):
        report_success(request, _("Phones can now open %(address)s.") % {"address": address})
    else:
        messages.warning(request, _("Phones are let in, but have no address to open yet."))
    return redirect_back(request, "laptop")


@at_laptop_only
@require_POST
def shut_phones_out(request: HttpRequest) -> HttpResponse:
    phones.shut_out()
    return redirect_with(request, _("Phones are shut out."), "laptop")


@at_laptop_only
@require_POST
def choose_address(request: HttpRequest) -> HttpResponse:
    form = AddressForm(request.POST.dict())
    if not form.is_valid():
        return _page(request, address_form=form)
    phones.choose_address(form.cleaned_data["address"])
    return redirect_with(request, _("The choice of address is saved."), "laptop")


@at_laptop_only
@require_POST
def change_port(request: HttpRequest) -> HttpResponse:
    form = PortForm(request.POST)
    if form.is_valid():
        with errors_on(form):
            phones.change_port(port := form.cleaned_data["port"])
            # The policy lets a form lead only to its own port, so a link goes on from here.
            host = request.get_host().rsplit(":", 1)[0]
            moved = f"http://{host}:{port}{reverse('laptop')}"
            return render(request, "laptop/moved.html", {"moved": moved, "port": str(port)})
    return _page(request, port_form=form)


@at_laptop_only
@require_POST
def stop_site(request: HttpRequest) -> HttpResponse:
    if not running.controls.stop:
        return redirect("laptop")
    # A failure is among the problems that the page shows.
    with suppress(Unavailable):
        local.back_up(Trigger.ASKED)
    second_folder.copy_newest()
    page = render(request, "laptop/stopped.html", {"problems": status.problems()})
    threading.Timer(_STOPS_AFTER_SECONDS, running.controls.stop).start()
    return page


def _page(request: HttpRequest, **bound: forms.Form) -> HttpResponse:
    address = site_address(request)
    context = {
        "controls": {name: bool(control) for name, control in vars(running.controls).items()},
        "let_in": phones.are_let_in(),
        "address": address if reaches_phones(address) else "",
        "fixed": settings.SITE_URL,
        "address_form": AddressForm(),
        "port_form": PortForm(initial={"port": running.listening()[1]}),
    }
    return render(request, "laptop/laptop.html", context | bound)


def _described(network: Network) -> str:
    parts = [network.ip, network.name]
    if network.reached:
        parts.append(_("a phone has reached it"))
    elif network.virtual:
        parts.append(_("virtual, so hardly the hall's"))
    return " · ".join(parts)


urlpatterns = [
    path("computer/", laptop, name="laptop"),
    path("computer/let-in/", let_phones_in, name="let_phones_in"),
    path("computer/shut-out/", shut_phones_out, name="shut_phones_out"),
    path("computer/address/", choose_address, name="choose_address"),
    path("computer/port/", change_port, name="change_port"),
    path("computer/stop/", stop_site, name="stop_site"),
]
