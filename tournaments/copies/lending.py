"""The server's side of a day in the hall: locking the event, and getting it back."""

from functools import partial

from django.db import transaction
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from tournaments.archiving import export
from tournaments.archiving.format import Ticket
from tournaments.common.exceptions import Conflict, Refused
from tournaments.copies import applying, filling_in, format, kept, links, receiving, salvage
from tournaments.copies.applying import Checked
from tournaments.copies.format import Reply, Sending
from tournaments.core import history
from tournaments.core.access import ANYONE, Actor
from tournaments.core.downloads import download
from tournaments.core.transactions import (
    changes_event,
    even_on_a_copy,
    refuse_if_copy,
    site_transaction,
    wipe_free_space,
)
from tournaments.models import Action, CopyKind, CopyLink, Event, Loan, Role, SharedCode
from tournaments.series.events import take_back


def download_for_the_hall(
    event: Event, site: str, *, again: bool = False, by: Actor
) -> HttpResponse:
    """Locks the event, unless the file is only wanted `again`. One lock has one file."""
    check_site(site)
    loan = _loan_of(event) if again else _lend(event, by)
    archive = kept.archive_of(loan)
    link = links.address_of(site, links.ORIGIN, loan.key)
    code = SharedCode.of(event)
    archive.ticket = Ticket(link, loan.secret, code.key if code else loan.shared_code or None)
    return download(event, "for-the-hall", "json", export.within_limit(archive))


def check_site(site: str) -> None:
    try:
        links.checked_link(links.address_of(site, links.ORIGIN, "key"))
    except Refused:
        sentence = _(
            "A laptop sends only to an https:// address or one on the local network, and this "
            "site's is %(site)s."
        )
        raise Conflict(sentence % {"site": site}, code="https_required") from None


@even_on_a_copy()
@changes_event
def _lend(event: Event, by: Actor) -> Loan:
    if loan := Loan.of(event):
        return loan
    if event.copy:
        refuse_if_copy(event, always=True)
    if event.followers.exists():
        sentence = _("This computer sends the event to a copy. Stop sending first.")
        raise Conflict(sentence, code="has_followers")
    history.add(event, by, Action.TAKEN_TO_HALL)
    code = SharedCode.objects.filter(event=event).values_list("key", flat=True).first()
    loan = Loan.objects.create(event=event, kept=export.export_event(event), shared_code=code or "")
    CopyLink.objects.filter(event=event).delete()
    event.copy, event.generation, event.home_secret = Event.Copy.PUBLIC, 0, ""
    event.save(update_fields=["copy", "generation", "home_secret"])
    return loan


def unlock(event: Event, shown: str | None = None, *, by: Actor) -> None:
    """The event is the home again, with what it was locked with and the scores that have come.

    `shown` is the loan's `mark` that the page had, since unlocking stops a laptop for good.
    """
    with even_on_a_copy(), site_transaction():
        _unlock(event, shown, by)
    event.refresh_from_db()


@changes_event
def _unlock(event: Event, shown: str | None, by: Actor) -> None:
    loan = _loan_of(event)
    if shown not in (None, loan.mark):
        sentence = _(
            "The event is still locked. Since the page was opened, it has been locked anew or a "
            "laptop has begun to send."
        )
        raise Conflict(sentence, code="stale_revision")
    checked = (
        kept.unpacked(loan, salvage.joined(event, kept.archive_of(loan))) if loan.heard else None
    )
    _close(loan, event, checked, by, Action.UNLOCKED)


@even_on_a_copy()
@changes_event
def follow_the_rival(event: Event, shown: str | None = None) -> None:
    """`shown` is the `rival_mark` that the page had, since a second press would change back."""
    loan = _loan_of(event)
    if shown not in (None, loan.rival_mark):
        sentence = _(
            "Nothing was changed. Another computer has been chosen since the page was opened."
        )
        raise Conflict(sentence, code="no_rival")
    if not loan.rival:
        raise Conflict(_("No other computer is waiting to send the event."), code="no_rival")
    loan.holder, loan.rival = loan.rival, ""
    loan.save(update_fields=["holder", "rival"])
    CopyLink.objects.filter(event=event).delete()
    event.generation = 0
    event.save(update_fields=["generation"])
    history.outdate_pages(event)


def receive(key: str, body: bytes) -> Reply:
    """`key` is the loan's, and after it the claim that a laptop made up when it loaded the file."""
    own, claim = key[: -links.CLAIM_LENGTH], key[-links.CLAIM_LENGTH :]
    if (loan := Loan.objects.filter(key=own).defer("kept").first()) is None:
        raise Http404
    sending = format.decode(body)
    receiving.check_identity(sending, _as_home(loan).identity)
    if loan.is_out and claim != loan.holder:
        _note_claim(loan, claim)
    if not loan.is_out:
        return _answer_when_over(loan, claim, sending)
    if claim != loan.holder:
        sentence = _(
            "The same file has been loaded on another computer, which sends the event here. Only "
            "one of them may run it. Choose which on the server's control page."
        )
        raise Conflict(sentence, code="loaded_elsewhere")
    try:
        return _take(loan, claim, sending)
    except Http404:
        # A second press can find the link gone, since the first has ended the loan meanwhile.
        if not Loan.objects.filter(pk=loan.pk, is_out=False).exists():
            raise
        loan.refresh_from_db()
        return _answer_when_over(loan, claim, sending)


def _take(loan: Loan, claim: str, sending: Sending) -> Reply:
    link = _link_of(loan)
    if not (sending.whole and sending.whole.secrets):
        return receiving.take(link, sending, then=partial(kept.follow, loan))
    checked = applying.check_whole(sending.whole, CopyKind.SPARE)
    with even_on_a_copy(), site_transaction():
        link = receiving.locked(link)
        assert link.event
        if receiving.is_outdated(link, sending):
            return receiving.reply_of(link)
        loan.refresh_from_db()
        loan.receipt = _receipt(claim, sending)
        _close(loan, link.event, checked, ANYONE, Action.HANDED_BACK)
    return _answer_when_over(loan, claim, sending)


def _loan_of(event: Event) -> Loan:
    if (loan := Loan.of(event)) is None:
        raise Conflict(_("The event is not locked."), code="not_locked")
    return loan


def _as_home(loan: Loan, generation: int = 0) -> Sending:
    return format.heading(Event(home_secret=loan.secret, generation=generation))


@even_on_a_copy()
@changes_event
def _note_claim(loan: Loan, claim: str) -> None:
    """The first computer to call is followed."""
    if loan.is_out and claim not in (loan.holder, loan.rival):
        if not loan.holder:
            loan.holder = claim
        elif not loan.rival:
            loan.rival = claim
        else:
            return
        loan.save(update_fields=["holder", "rival"])
        history.outdate_pages(loan.event)


def _link_of(loan: Loan) -> CopyLink:
    links_here = CopyLink.objects.select_related("event")
    return links_here.filter(event=loan.event_id, key=_link_key(loan)).first() or _new_link(loan)


def _link_key(loan: Loan) -> str:
    """No address can hold it, so sendings come only through `receive`."""
    return f"/{loan.pk}/{loan.holder}"


def _new_link(loan: Loan) -> CopyLink:
    key = _link_key(loan)
    with even_on_a_copy(), site_transaction():
        return _store_link(loan, key)


@changes_event
def _store_link(loan: Loan, key: str) -> CopyLink:
    if not loan.is_out or key != _link_key(loan):
        raise Http404
    owner = loan.event.members.filter(role=Role.OWNER).values_list("user", flat=True)[0]
    given = {"kind": CopyKind.PUBLIC, "owner_id": owner, "identity": _as_home(loan).identity}
    return CopyLink.objects.get_or_create(event=loan.event, key=key, defaults=given)[0]


def _close(loan: Loan, event: Event, checked: Checked | None, by: Actor, action: Action) -> None:
    people = list(event.players.values_list("person_key", flat=True))
    people += (player.person_key for player in kept.players_of(loan))
    CopyLink.objects.filter(event=event).delete()
    if checked:
        kept.put_in_place(event, checked)
        event.refresh_from_db()
    if event.series_id:
        # The hall has had the series' code, which may have been replaced or turned off since.
        SharedCode.objects.filter(event=event).exclude(key=loan.shared_code).delete()
    event.copy, event.home_secret, event.silent_since = "", "", None
    event.save(update_fields=["copy", "home_secret", "silent_since"])
    if loan.forgotten:
        kept.forget_again(loan, event)
        transaction.on_commit(wipe_free_space, robust=True)
    loan.is_out, loan.kept, loan.shared_code, loan.forgotten = False, b"", "", []
    loan.save()
    take_back(event, people, by=by)
    event.refresh_from_db()
    history.add(event, by, action)


def _receipt(claim: str, sending: Sending) -> str:
    return f"{claim} {sending.generation} {sending.revision}"


def _answer_when_over(loan: Loan, claim: str, sending: Sending) -> Reply:
    """Whoever calls is to stand down, whatever take-overs it has been through."""
    event, newer = Event.objects.get(pk=loan.event_id), _as_home(loan, sending.generation + 1)
    reply = Reply(generation=newer.generation, proof=newer.proof, slug=event.slug, recalled=True)
    reply.handed_back = loan.receipt == _receipt(claim, sending)
    if sending.offer is not None:
        refuse_if_copy(event)
        # Unlocking adds one to the generation of the last home that was heard.
        has_gap = not loan.receipt and event.generation > newer.generation
        reply.taken = filling_in.take_offer(event, sending.offer, has_gap=has_gap)
    return reply
