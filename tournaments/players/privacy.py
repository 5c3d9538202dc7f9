"""Making the site forget a name."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import TextField, Value
from django.db.models.functions import Concat
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import cache, history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event, wipe_free_space
from tournaments.models import Action, Event, Player, facts
from tournaments.players import entering, roster, stamps, waiting_list
from tournaments.players.free_text import Text, texts_of
from tournaments.players.redaction import Redactor
from tournaments.players.stamps import Stamps
from tournaments.standings.clubs import plays_for_club

# Every name and club that one person has gone by.
KnownAs = Collection[tuple[str, str]]


@dataclass(frozen=True)
class Mention:
    """A text that may hold a part of a name, with every place where it stands."""

    # Finds the text again for as long as it is unchanged, and tells nothing of the name.
    key: str
    text: str
    copies: Sequence[Text]

    @property
    def places(self) -> list[str]:
        return list(dict.fromkeys(copy.place for copy in self.copies))

    @property
    def required(self) -> bool:
        return any(copy.required for copy in self.copies)

    @property
    def longest(self) -> int:
        return min(copy.longest for copy in self.copies)


@changes_event
def anonymise(player: Player, *, made_for: Stamps | None = None, by: Actor) -> list[Mention]:
    """Removes the name, club, note and sign-up, and the whole name in texts. The results stay,
    and so does a club that the club table needs.

    Returns the texts that still hold a part of it. It makes no backup, which would hold the name.
    """
    stamps.check(player.event, made_for)
    transaction.on_commit(wipe_free_space)
    return remove_name(player, by=by)


@changes_event
def remove_name(player: Player, *, known_as: KnownAs = (), by: Actor) -> list[Mention]:
    """Anonymising as part of a larger change, which wipes the file."""
    event = player.event
    if player.anonymised:
        return mentions(player)
    name = player.name
    with translation.override(event.language):
        player.name = _("Anonymous %(number)d") % {"number": player.number}
    spellings = {name, *(one for one, _club in known_as), *_forget_sign_ups(player, name)}
    _forget_waiting(event, [*known_as, *((one, player.club) for one in spellings)])
    # A rank in a public result would tell who it is.
    player.merged_club, player.qualified_from, player.qualified_rank = "", "", None
    player.club = player.club if plays_for_club(player) else ""
    player.note, player.anonymised = "", True
    player.save()
    entering.relabel(event, [name, player.name])
    roster.join(event)
    player.refresh_from_db(fields=["label", "person_key"])
    redactors = _redactors(event, spellings, player.name)
    _redact(player, redactors)
    event.undos.all().delete()
    left = _mentions(event, lambda text: any(one.holds_a_part(text) for one in redactors))
    _record(player, left, by)
    return left


@changes_event
def remove_outsider(event: Event, known_as: KnownAs, replacement: str, *, by: Actor) -> None:
    """For someone who is no player here, but may wait or be mentioned."""
    _forget_waiting(event, known_as)
    redactors = _redactors(event, {name for name, _club in known_as}, replacement)
    _redact(Player(event=event, number=0, name=replacement), redactors)
    event.undos.all().delete()
    cache.forget(event)
    history.add(event, by, Action.NAME_REMOVED)


def mentions(player: Player) -> list[Mention]:
    """Those of the texts that `anonymise` listed which nobody has edited since."""
    keys = set(player.mention_keys.split())
    return _mentions(player.event, lambda text: _key(text) in keys) if keys else []


@changes_event
def reword(player: Player, wordings: Mapping[str, str], *, by: Actor) -> None:
    """Gives the mentions with these keys new words, in every place, and keeps no old ones."""
    event = player.event
    listed = mentions(player)
    found = [mention for mention in listed if mention.key in wordings]
    if len(found) < len(wordings):
        raise Conflict(_("Someone has just edited one of these texts. Look them over again."))
    for mention in found:
        tidy = names.tidy_lines if "\n" in mention.text else names.tidy
        new = tidy(wordings[mention.key])
        if mention.required and not new:
            raise Refused(_("This text cannot be empty."), attr=mention.key)
        for copy in mention.copies:
            copy.store(new)
    old = [json.dumps(mention.text) for mention in found]
    holding = [u.pk for u in event.undos.all() if any(one in json.dumps(u.data) for one in old)]
    event.undos.filter(pk__in=holding).delete()
    _record(player, [mention for mention in listed if mention.key not in wordings], by)
    transaction.on_commit(wipe_free_space)


def _forget_sign_ups(player: Player, name: str) -> set[str]:
    """Deletes the player's sign-up and any earlier ones, and returns the names that they gave."""
    own = [
        row
        for row in player.event.sign_ups.all()
        if row.player_id == player.pk
        or (not row.player_id and row.person == names.identity(name, player.club))
        or (not row.player_id and row.cancelled and row.person == names.identity(name, row.club))
    ]
    player.event.sign_ups.filter(pk__in=[row.pk for row in own]).delete()
    return {row.name for row in own}


def _forget_waiting(event: Event, known_as: KnownAs) -> None:
    """Deletes the person's places as a reserve, and their sign-ups that have no player."""
    identities = {names.identity(name, club) for name, club in known_as}
    for rows in (event.reserves.all(), event.sign_ups.filter(player=None)):
        rows.filter(pk__in=[row.pk for row in rows if row.person in identities]).delete()


def _redactors(event: Event, spellings: Iterable[str], replacement: str) -> list[Redactor]:
    others = [
        *event.players.values_list("name", flat=True),
        *waiting_list.waiting(event).values_list("name", flat=True),
    ]
    longest_first = sorted(spellings, key=lambda one: (-len(one), one))
    return [Redactor(spelling, others, replacement) for spelling in longest_first]


def _redact(player: Player, redactors: Iterable[Redactor]) -> None:
    event = player.event
    for redactor in redactors:
        for found in list(texts_of(event)):
            own = found.owner == player.number
            new = "\n".join(redactor.replace(line, own=own) for line in found.text.split("\n"))
            if new != found.text and not found.is_contact:
                found.store(new := new[: found.longest])
                # The text stays on the list of one who was anonymised earlier.
                key = _key(found.text)
                event.players.filter(mention_keys__contains=key).update(
                    mention_keys=Concat(
                        "mention_keys", Value(f" {_key(new)}"), output_field=TextField()
                    )
                )
        actors = event.changes.order_by().values_list("actor", flat=True).distinct()
        event.changes.filter(actor__in=[one for one in actors if redactor.is_name(one)]).update(
            actor=player.name
        )


def _record(player: Player, left: Iterable[Mention], by: Actor) -> None:
    player.mention_keys = " ".join(mention.key for mention in left)
    player.save(update_fields=["mention_keys"])
    player.event.refresh_from_db(fields=["name", "venue", "announcement"])
    cache.forget(player.event)
    history.add(player.event, by, Action.ANONYMISED, facts.OfPlayer(player=player.number))


def _mentions(event: Event, wanted: Callable[[str], bool]) -> list[Mention]:
    copies = defaultdict(list)
    for found in texts_of(event):
        copies[found.text].append(found)
    return [Mention(_key(text), text, copies[text]) for text in copies if wanted(text)]


def _key(text: str) -> str:
    return salted_hmac("mention", text).hexdigest()[:16]
