"""The archive that a server keeps of an event in the hall, beside its public copy of it."""

from collections.abc import Callable, Collection
from typing import Any

import msgspec
from django.db import transaction
from django.dispatch import receiver
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments.archiving import export
from tournaments.archiving.format import Archive, Player
from tournaments.archiving.loading import checked_logo
from tournaments.archiving.unpacking import unpack
from tournaments.common import names
from tournaments.copies import applying
from tournaments.copies.applying import Checked
from tournaments.copies.format import Secrets
from tournaments.copies.matching import same_people
from tournaments.core.access import ANYONE, Actor
from tournaments.core.transactions import changes_event, even_on_a_copy
from tournaments.models import CopyLink, Event, Loan
from tournaments.players import privacy
from tournaments.players.privacy import KnownAs
from tournaments.series.privacy import forgotten_while_away


class _Players(msgspec.Struct):
    players: list[Player]


def archive_of(loan: Loan) -> Archive:
    return msgspec.json.decode(loan.kept, type=Archive)


def players_of(loan: Loan) -> list[Player]:
    return msgspec.json.decode(loan.kept, type=_Players).players


def unpacked(loan: Loan, archive: Archive) -> Checked:
    secrets = Secrets("", loan.shared_code or None, {}, [])
    return Checked(unpack(archive), checked_logo(archive), secrets)


def put_in_place(event: Event, checked: Checked) -> Event:
    """Makes the event a home that holds this. Its address, members and series stay."""
    as_home = CopyLink(kind="", event=event)
    return applying.apply_whole(as_home, checked, event.generation + 1, new_keys=True)


def follow(loan: Loan, event: Event) -> None:
    """Gives the hall's players their people on the roster again, which no sending tells of.

    Whoever is anonymised in the hall or in the kept archive is anonymised in the other too.
    """
    loan.refresh_from_db()
    Loan.objects.filter(pk=loan.pk).update(heard=True)
    players = event.players.in_bulk().values()
    were = same_people(export.players_of(event), players_of(loan))
    known = [player for player in players if player.number in were]
    for player in known:
        # The person's name would tell who an anonymised player is.
        if were[player.number].anonymised or not player.anonymised:
            player.person_key = were[player.number].person_key
    event.players.bulk_update([one for one in known if one.person_key], ["person_key"], 200)
    differing = [one for one in known if one.anonymised != were[one.number].anonymised]
    if gone := [were[one.number].number for one in differing if one.anonymised]:

        def remove_names(whole: Event) -> None:
            for player in whole.players.filter(number__in=gone):
                privacy.remove_name(player, by=ANYONE)

        _change(loan, remove_names)
    for player in differing:
        privacy.remove_name(player, by=ANYONE)
    forget_again(loan, event)


def forget_again(loan: Loan, event: Event) -> None:
    """Takes out the names that the hall has sent and the series has since been made to forget."""
    if not loan.forgotten:
        return
    for player in event.players.filter(anonymised=False):
        if _hashed(player.name, player.club) in loan.forgotten:
            privacy.remove_name(player, by=ANYONE)
    for rows in (event.sign_ups.all(), event.reserves.all()):
        for known_as in set(rows.values_list("name", "club")):
            if _hashed(*known_as) in loan.forgotten:
                privacy.remove_outsider(event, [known_as], _("Anonymous"), by=ANYONE)


def _hashed(name: str, club: str) -> str:
    return salted_hmac("forgotten", names.identity(name, club)).hexdigest()[:16]


@receiver(forgotten_while_away)
def _forget(
    event: Event, keys: Collection[str], known_as: KnownAs, name: str, by: Actor, **_signal: Any
) -> None:
    identities = {names.identity(*one) for one in known_as}

    def remove(where: Event) -> None:
        theirs = [
            player
            for player in where.players.all()
            if player.person_key in keys
            or (not player.person_key and names.identity(player.name, player.club) in identities)
        ]
        for player in theirs:
            privacy.remove_name(player, known_as=known_as, by=by)
        if not theirs:
            privacy.remove_outsider(where, known_as, name, by=by)

    with even_on_a_copy():
        if loan := Loan.of(event):
            _change(loan, remove)
            loan.forgotten += sorted(_hashed(*one) for one in known_as)
            loan.save(update_fields=["forgotten"])
        remove(event)


@changes_event
def _change(loan: Loan, change: Callable[[Event], None]) -> None:
    """Services work on rows, so the archive is laid out as rows and those are rolled back."""
    with transaction.atomic():
        shown = Event.objects.get(pk=loan.event_id)
        whole = put_in_place(shown, unpacked(loan, archive_of(loan)))
        # As a copy, it leaves the roster alone.
        Event.objects.filter(pk=whole.pk).update(copy=Event.Copy.PUBLIC)
        loan.event.refresh_from_db()
        change(loan.event)
        loan.kept = export.export_event(whole)
        transaction.set_rollback(True)
    loan.event.refresh_from_db()
    loan.save(update_fields=["kept"])
