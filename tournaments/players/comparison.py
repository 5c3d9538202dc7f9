"""Holds an entry list up against the players that an event already has."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.importing.entry_list import Entrant, EntryList, Skipped
from tournaments.models import Event, Player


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


def already_entered(player: Player) -> str:
    sentence = _("%(name)s is already entered, with start number %(number)d.")
    return sentence % {"name": player.label, "number": player.number}


def number_taken(holder: Player) -> str:
    sentence = _("Start number %(number)d belongs to %(name)s.")
    return sentence % {"name": holder.label, "number": holder.number}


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
