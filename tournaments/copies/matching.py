"""Who is who in two entry lists that were once the same, and have each been changed since."""

from collections.abc import Collection, Sequence

from tournaments.archiving.format import Player
from tournaments.common import names
from tournaments.players.spelling import is_mended


def same_people(
    there: Sequence[Player], here: Sequence[Player], new_here: Collection[int] = ()
) -> dict[int, Player]:
    """For each start number `there`, in the hall or on a former home, who that is `here`.

    Both lists give out the same next number, so it proves nothing of those who are `new_here`.
    """
    by_number = {one.number: one for one in here}
    found = {}
    # First, since namesakes in one club differ only in their numbers.
    for player in there:
        was = by_number.get(player.number)
        if was and (was.name, was.club) == (player.name, player.club):
            found[player.number] = by_number.pop(was.number)
    by_name = {names.identity(p.name, p.club): p for p in by_number.values() if not p.anonymised}
    for player in (one for one in there if one.number not in found):
        if was := by_name.pop(names.identity(player.name, player.club), None):
            found[player.number] = by_number.pop(was.number)
    for player in there:
        if player.number in found or player.number in new_here:
            continue
        was = by_number.get(player.number)
        if was and (player.anonymised or was.anonymised or is_mended(was.name, player.name)):
            found[player.number] = was
    return found
