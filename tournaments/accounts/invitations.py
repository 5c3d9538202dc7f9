"""Letting people in by a link, and taking them off an event again."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts import users
from tournaments.accounts.users import find_user, open_invitations, users_with_password
from tournaments.common.exceptions import Gone, Refused
from tournaments.core.transactions import site_transaction
from tournaments.models import Event, Guest, Invitation, Member, Role, Series, SeriesMember

_LASTS = timedelta(days=14)


def invite(
    event: Event | None,
    role: Role = Role.ORGANISER,
    *,
    first: bool = False,
    series: Series | None = None,
) -> Invitation:
    with site_transaction():
        return Invitation.objects.create(
            event=event, series=series, role=role, first=first, expires_at=timezone.now() + _LASTS
        )


def invite_first_organiser() -> Invitation | None:
    """A new link in place of any earlier one, as long as nobody can sign in."""
    with site_transaction():
        Invitation.objects.filter(first=True).delete()
        return None if users_with_password().exists() else invite(None, first=True)


def first_invitation() -> Invitation | None:
    """As `invite_first_organiser`, but an open link stays, since someone may be using it."""
    return open_invitations().filter(first=True).first() or invite_first_organiser()


def cancel(event: Event | None, number: int, series: Series | None = None) -> None:
    with site_transaction():
        cancelled, _kinds = Invitation.objects.filter(
            event=event, series=series, pk=number
        ).delete()
    if not cancelled:
        raise Gone(_("The link has already been used or cancelled."))


def join(invitation: Invitation, name: str, password: str) -> User:
    """Accepts with a new account. The first organiser may take over one that `token` made."""
    with site_transaction():
        if find_user(name) and not invitation.first:
            raise Refused(
                _("That user name is taken. If it is yours, sign in instead."),
                code="unique",
                attr="username",
            )
        user = users.get_or_create_organiser(name)
        accept(invitation, user)
        users.set_password(user, password)
        if invitation.event or invitation.series:
            Guest.objects.create(user=user)
    return user


def accept(invitation: Invitation, user: User) -> None:
    """Uses the link up. Nobody loses a role by it."""
    with site_transaction():
        used, _kinds = open_invitations().filter(pk=invitation.pk).delete()
        if not used:
            raise Gone(_("This link has been used, or has expired."))
        if invitation.series:
            SeriesMember.objects.get_or_create(series=invitation.series, user=user)
            return
        if invitation.event is None:
            Guest.objects.filter(user=user).delete()
            return
        member, _new = Member.objects.get_or_create(
            event=invitation.event, user=user, defaults={"role": invitation.role}
        )
        member.role = max(member.role, invitation.role)
        member.save(update_fields=["role"])


def remove(member: Member) -> None:
    if member.role == Role.OWNER:
        raise Refused(_("The event's owner cannot be removed."))
    with site_transaction():
        member.delete()
