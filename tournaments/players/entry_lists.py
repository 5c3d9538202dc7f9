"""Compares an entry list with the event's players, and enters its newcomers."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.exceptions import Conflict
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.importing.entry_list import Entrant, EntryList, Skipped
from tournaments.models import Event, Player, Undo
from tournaments.players import entering, entry_list_undo
from tournaments.players.entering import already_entered, number_taken


@dataclass(frozen=True)
class Imported:
    """`skipped` includes those who were entered already. Without newcomers there is no `undo`."""

    players: list[Player]
    skipped: list[Skipped]
    undo: Undo | None = None


@changes_event
def import_list(
    event: Event, listed: EntryList, *, renumber: bool = False, seen: str | None = None, by: Actor
) -> Imported:
    """`seen` is the digest of the comparison that the organiser agreed to."""
    found = compare(event, listed, renumber=renumber)
    skipped = sorted([*found.present, *found.skipped], key=lambda one: one.row)
    if not found.new:
        return Imported([], skipped)
    if seen not in (None, found.digest):
        raise Conflict(
            _("The list or the event has changed since the preview. Look it over again."),
            code="preview_outdated",
        )
    newcomers = [
        Player(
            name=one.name,
            club=one.club,
            category=one.category,
            number=one.number or 0,
            number_given=bool(one.number),
        )
        for one in found.new
    ]
    entered = entering.enter(event, newcomers, by=by)
    return Imported(
        entered, skipped, entry_list_undo.remember(event, added=[one.pk for one in entered])
    )


@dataclass(frozen=True)
class Comparison:
    """Every row of the list is in exactly one of `new`, `present` and `skipped`."""

    new: Sequence[Entrant]
    present: Sequence[Skipped]
    skipped: Sequence[Skipped]
    # How many newcomers have a start number that is someone else's.
    clashes: int
    # The newcomers who have the name of a player in the event.
    namesakes: Sequence[Entrant]

    @property
    def digest(self) -> str:
        """Changes with the newcomers, so that what is stored is what was seen."""
        return hashlib.sha256(repr(self.new).encode()).hexdigest()


def compare(event: Event, listed: EntryList, *, renumber: bool = False) -> Comparison:
    """A newcomer whose start number is taken is skipped, or with `renumber` gets a new one."""
    players = {player.number: player for player in event.players.all()}
    entrants: Sequence[Entrant] = listed.entrants
    if not listed.exported:
        entrants = _with_clubs_spelt_alike(entrants, players.values())
    known = _match(entrants, players)
    new, present, skipped, clashes = [], [], list(listed.skipped), 0
    for entrant in entrants:
        if entrant in known:
            present.append(Skipped(entrant.row, already_entered(known[entrant])))
        elif entrant.number not in players:
            new.append(entrant)
        else:
            clashes += 1
            if renumber:
                new.append(replace(entrant, number=None))
            else:
                reason = f"{entrant.name}: {number_taken(players[entrant.number])}"
                skipped.append(Skipped(entrant.row, reason))
    keys = {player.name_key for player in players.values()}
    namesakes = [entrant for entrant in new if names.identity(entrant.name, "") in keys]
    return Comparison(new, present, sorted(skipped, key=lambda one: one.row), clashes, namesakes)


def _with_clubs_spelt_alike(
    entrants: Sequence[Entrant], players: Iterable[Player]
) -> list[Entrant]:
    """“bergen kk” becomes “Bergen KK” where someone else has written it so."""
    clubs = [one.club for one in entrants] + [one.club for one in players]
    spelt = {club.lower(): club for club in names.distinct(clubs)}
    return [replace(one, club=spelt.get(one.club, one.club)) for one in entrants]


def _match(entrants: Sequence[Entrant], players: dict[int, Player]) -> dict[Entrant, Player]:
    """Pairs rows with players of the same name and club, by start number first."""
    unmatched: defaultdict[str, dict[int | None, Player]] = defaultdict(dict)
    for player in players.values():
        unmatched[names.identity(player.name, player.club)][player.number] = player
    alike = {one: unmatched[names.identity(one.name, one.club)] for one in entrants}
    known = {one: alike[one].pop(one.number) for one in entrants if one.number in alike[one]}
    listed_numbers = {entrant.number for entrant in entrants}
    for entrant in entrants:
        if entrant in known:
            continue
        for player in alike[entrant].values():
            # Two given numbers mean two people, unless the list has been numbered afresh.
            if not (entrant.number and player.number_given) or player.number in listed_numbers:
                known[entrant] = alike[entrant].pop(player.number)
                break
    return known
