"""Merging a club that is spelt in two ways."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.exceptions import Conflict, Refused
from tournaments.common.formatting import some_names
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, Player, Undo, facts
from tournaments.players import entering, entry_list_undo, roster


@changes_event
def merge_clubs(event: Event, club: str, into: str, *, namesakes: bool = False, by: Actor) -> Undo:
    """Gives the players of `club` the spelling `into`, which must be another club's.

    Namesakes who would share a club may be one person entered twice, so that is refused unless
    `namesakes` says that they are different people. Their start numbers then tell them apart.
    """
    players = list(event.players.exclude(club=""))
    moving, staying = _members(players, club, "club"), _members(players, into, "into")
    if moving == staying:
        raise Refused(_("Choose two different clubs."), attr="into")
    into = names.tidy(into)
    if (shared := _namesakes(moving, staying)) and not namesakes:
        sentence = _(
            "Both clubs have a player with the same name: %(names)s. If that is one person entered "
            "twice, remove or withdraw one of the entries first."
        )
        listed = some_names([f"{player.name} (#{player.number})" for player in shared])
        raise Conflict(sentence % {"names": listed}, code="namesakes")
    before = {str(one.pk): {"club": one.club, "merged_club": one.merged_club} for one in moving}
    were = {player.pk: roster.Who.of(player) for player in moving}
    for player in moving:
        player.club, player.merged_club = into, player.merged_club or player.club
    Player.objects.bulk_update(moving, ["club", "merged_club"], batch_size=200)
    entering.relabel(event)
    roster.follow(event, were, by=by)
    edited = facts.Edited(players=[player.number for player in moving], fields=["club"])
    history.add(event, by, Action.EDITED, edited)
    return entry_list_undo.remember(event, before=before)


def _members(players: Sequence[Player], club: str, attr: str) -> list[Player]:
    key = names.comparable(club)
    if not (found := [player for player in players if names.comparable(player.club) == key]):
        sentence = _("Nobody is in the club “%(club)s”. It may have been merged already.")
        raise Conflict(sentence % {"club": club}, code="no_such_club", attr=attr)
    return found


def _namesakes(moving: Sequence[Player], staying: Sequence[Player]) -> list[Player]:
    """Those who have a namesake in the other club, name by name."""
    in_both = {one.name_key for one in moving} & {one.name_key for one in staying}
    by_name = defaultdict(list)
    for player in (*moving, *staying):
        if player.name_key in in_both:
            by_name[player.name_key].append(player)
    return [player for alike in by_name.values() for player in alike]
