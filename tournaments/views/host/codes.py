"""Opening a sheet by its typed code, for when the camera will not."""

import re
import secrets
from datetime import timedelta

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt

from tournaments.common.headers import secret_link
from tournaments.core import rate_limits
from tournaments.core.transactions import site_transaction
from tournaments.models import Table
from tournaments.models.tables import CODE_ALPHABET, CODE_LENGTH

# A hall shares one address, so each phone has its own allowance of wrong codes. The address's is
# for those who throw their cookie away. Using it all has about one chance in 100,000 of hitting
# any of 250 tables.
WRONG_A_PHONE = 10
WRONG_AN_ADDRESS = 1000
_MINUTES = 5
_COOKIE = "phone"


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Table code"),
        help_text=gettext_lazy("It is printed beside the QR code on the score card."),
        max_length=40,
        widget=forms.TextInput(
            {
                "autofocus": True,
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
                "placeholder": "•••• ••••",
            }
        ),
    )

    def clean_code(self) -> Table:
        code = re.sub(r"[\W_]", "", self.cleaned_data["code"]).upper()
        if len(code) != CODE_LENGTH:
            raise forms.ValidationError(
                _("A code has %(length)d letters and digits. This has %(given)d.")
                % {"length": CODE_LENGTH, "given": len(code)}
            )
        if stray := next((sign for sign in code if sign not in CODE_ALPHABET), None):
            raise forms.ValidationError(
                _("No code has “%(sign)s” in it. Look at the card again.") % {"sign": stray}
            )
        if table := Table.objects.filter(code=code).order_by("pk").last():
            return table
        raise forms.ValidationError(
            _("No table here has this code. Look at the card again, or ask the organiser.")
        )


# Without a referrer, browsers send "Origin: null", which the CSRF check refuses. The form acts
# for nobody, so there is nothing to forge.
@csrf_exempt
@secret_link
def enter_code(request: HttpRequest) -> HttpResponse:
    phone = request.get_signed_cookie(_COOKIE, default="")
    address = f"code {request.META.get('REMOTE_ADDR')}"
    allowances = {f"{address} {phone}": WRONG_A_PHONE, address: WRONG_AN_ADDRESS}
    form, wait = CodeForm(), None
    if request.method == "POST":
        # In turn, or guesses sent together would all find the allowance unused.
        with site_transaction():
            if any(rate_limits.used(bucket) >= most for bucket, most in allowances.items()):
                form, wait = CodeForm(initial=request.POST.dict()), _MINUTES
            elif (form := CodeForm(request.POST)).is_valid():
                return redirect("host", form.cleaned_data["code"].key)
            else:
                for bucket in allowances:
                    rate_limits.spend(bucket, timedelta(minutes=_MINUTES))

    response = render(request, "host/code.html", {"form": form, "wait": wait})
    if wait:
        response.status_code, response["Retry-After"] = 429, wait * 60
    if not phone and request.method == "GET":
        response.set_signed_cookie(
            _COOKIE, secrets.token_hex(8), path=request.path, httponly=True, samesite="Lax"
        )
    return response
