from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tournaments.accounts.users import find_user, users_with_password
from tournaments.common import limits


def _name_field() -> forms.CharField:
    attrs = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
    return forms.CharField(
        label=_("User name"), max_length=limits.NAME_LENGTH, widget=forms.TextInput(attrs)
    )


def _password_field(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


class SignInForm(forms.Form):
    username = _name_field()
    password = _password_field(_("Password"), "current-password")

    def user(self, request: HttpRequest) -> User | None:
        """Whoever the form names, or None with the reason added to the form."""
        typed, password = self.cleaned_data["username"], self.cleaned_data["password"]
        # Failures count against the account, however its name is capitalised.
        known = find_user(typed)
        name = known.username if known else typed.casefold()
        user = authenticate(request, username=name, password=password)
        if user is None and getattr(request, "axes_locked_out", False):
            sentence = _("Too many wrong passwords. Wait five minutes, then try again.")
            self.add_error(None, forms.ValidationError(sentence, code="locked_out"))
        elif user is None:
            self.add_error(None, _("The user name or the password is wrong."))
        return user


class _NewPasswordForm(forms.Form):
    password = _password_field(
        _("New password"),
        "new-password",
        help_text=_("At least 8 characters."),
        validators=[validate_password],
    )
    password_again = _password_field(_("The same password again"), "new-password")

    def clean_password_again(self) -> str:
        again: str = self.cleaned_data["password_again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError(_("The two passwords differ."))
        return again


class NewAccountForm(_NewPasswordForm):
    username = _name_field()
    field_order = ["username"]


class ResetPasswordForm(_NewPasswordForm):
    account = forms.ModelChoiceField(
        users_with_password().order_by("-is_superuser", "pk"),
        label=_("User name"),
        empty_label=None,
    )
    field_order = ["account"]


class ChangePasswordForm(_NewPasswordForm):
    old_password = _password_field(_("Current password"), "current-password")
    field_order = ["old_password"]

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean_old_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["old_password"]):
            raise forms.ValidationError(_("That is not your current password."))
