"""Accounts, and what each may do outside an event."""

from axes.utils import reset as lift_lockouts
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.authtoken.models import Token

from tournaments.common import limits, names
from tournaments.common.exceptions import Forbidden, Refused
from tournaments.core.access import Visitor
from tournaments.core.transactions import site_transaction
from tournaments.models import Guest, Invitation


def find_user(name: str) -> User | None:
    """Capitals make no difference. They are compared here, since SQLite does not know Æ from æ."""
    wanted = names.comparable(name)
    alike = [user for user in User.objects.all() if names.comparable(user.username) == wanted]
    # Accounts from an earlier release may differ only in a look-alike.
    typed = names.tidy(name).casefold()
    return min(alike, key=lambda user: user.username.casefold() != typed, default=None)


def users_with_password() -> QuerySet[User]:
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exclude(password="")


def is_first_organiser(user: Visitor) -> bool:
    """Whether this is the site's first organiser, who answers for the whole installation."""
    return isinstance(user, User) and user.is_superuser


def has_first_organiser() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def make_first_organiser(user: User) -> bool:
    """Only on a site that has none. Returns whether the account now is the one."""
    with site_transaction():
        if not has_first_organiser():
            user.is_superuser = True
            user.save(update_fields=["is_superuser"])
    return user.is_superuser


def may_create_events(user: Visitor) -> bool:
    return user.is_authenticated and not Guest.objects.filter(user_id=user.pk).exists()


def check_may_create_events(user: Visitor) -> None:
    if not may_create_events(user):
        raise Forbidden(
            _("This account is for helping with events, and cannot create them."),
            code="permission_denied",
        )


def open_invitations() -> QuerySet[Invitation]:
    unexpired = Invitation.objects.filter(expires_at__gt=timezone.now())
    return unexpired.exclude(first=True) if users_with_password().exists() else unexpired


def get_or_create_organiser(name: str) -> User:
    """The account with that name. A new one has no password, so it cannot sign in yet."""
    name = names.tidy(name)
    if not 1 <= len(name) <= limits.NAME_LENGTH:
        raise Refused(
            _("A user name has 1 to %(most)d characters.") % {"most": limits.NAME_LENGTH},
            attr="username",
        )
    with site_transaction():
        if user := find_user(name):
            return user
        user = User(username=name)
        user.set_unusable_password()
        user.save()
        return user


def set_password(user: User, password: str) -> None:
    """Ends the account's sessions and lockouts. The first account to get one runs the site."""
    user.set_password(password)
    with site_transaction():
        user.is_superuser |= not users_with_password().exists()
        user.save(update_fields=["password", "is_superuser"])
        lift_lockouts(username=user.username)


def token_for(user: User) -> str:
    with site_transaction():
        return str(Token.objects.get_or_create(user=user)[0].key)


def revoke_token(user: User) -> None:
    with site_transaction():
        Token.objects.filter(user=user).delete()
