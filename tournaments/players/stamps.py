"""A form names the players it was made for, since a start number can pass to someone else."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.models import Event

# Each player's stamp, by start number. A request that names nobody is not checked.
Stamps = Mapping[int, str]


class OtherPlayer(Conflict):
    """The player that a request was made for no longer has that start number."""


def as_text(stamps: Iterable[tuple[int, str]]) -> str:
    return ",".join(f"{number}-{stamp}" for number, stamp in stamps)


def check(event: Event, made_for: Stamps | None) -> None:
    if not made_for:
        return
    holders = {player.number: player for player in event.players.filter(number__in=made_for)}
    for number, stamp in sorted(made_for.items()):
        holder = holders.get(number)
        if holder is None:
            sentence = _(
                "Nothing was changed. The player with start number %(number)d has been removed "
                "since the page was opened."
            )
        elif holder.stamp != stamp:
            sentence = _(
                "Nothing was changed. The page was made for someone else, and start number "
                "%(number)d now belongs to %(name)s."
            )
        else:
            continue
        raise OtherPlayer(sentence % {"number": number, "name": holder}, code="other_player")
