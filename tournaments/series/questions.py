"""“The same person?”: asked of a new name that is close to one on the roster."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.common.exceptions import Gone, Refused
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event, read_snapshot
from tournaments.models import Event, Likeness, Person, Player, Series
from tournaments.players import editing, entering
from tournaments.players.roster import Roster
from tournaments.series import people
from tournaments.series.transactions import changes_series

# The answer that it is someone else. A yes names the person.
NO = "no"


class Question(NamedTuple):
    pk: int
    newcomer: Person
    known: Person


def open_questions(series_id: int) -> list[Question]:
    """Two who have played on the same night need no question, nor does one who has had a yes."""
    with read_snapshot():
        asked = Likeness.objects.filter(newcomer__series=series_id, newcomer__merged_into=None)
        if not (rows := list(asked)):
            return []
        roster = Roster(series_id)
        pairs = {
            row.pk: [roster.main(roster.by_pk[pk]) for pk in (row.newcomer_id, row.known_id)]
            for row in rows
        }
        played = people.nights_played(roster, [one for pair in pairs.values() for one in pair])
    return [
        Question(pk, newcomer, known)
        for pk, (newcomer, known) in pairs.items()
        if played[newcomer.key].isdisjoint(played[known.key])
    ]


@changes_series
def answer(series: Series, pk: int, *, same: bool, by: Actor) -> Question:
    asked = Likeness.objects.filter(newcomer__series=series, pk=pk).select_related().first()
    if asked is None or asked.newcomer.merged_into_id:
        raise Gone(_("Someone has just answered this."))
    known = Roster(series.pk).main(asked.known)
    if same:
        people.merge(series, asked.newcomer.number, known.number, by=by)
    else:
        asked.delete()
    return Question(pk, asked.newcomer, known)


def candidates(roster: Roster, name: str, club: str) -> list[Person]:
    """Whom to ask about before a name is entered. Nobody, if it is someone's own on the roster."""
    known = roster.find(name, club)
    return [] if known and not known.merged_into_id else roster.close_to(name)


@changes_event
def arrive(event: Event, person: Person, *, paid: bool = False, by: Actor) -> Player:
    """Checks in someone from the roster, and enters them first if they are not on the list."""
    keys = [one.key for one in Roster(person.series_id).with_merged([person])]
    if player := event.players.filter(person_key__in=keys).first():
        if player.out or player.checked_in:
            raise Refused(entering.already_entered(player), code="duplicate_player", attr="name")
        editing.edit(player, checked_in=True, paid=paid or player.paid, by=by)
        return player
    return entering.add_player(
        event, person.name, person.club, person_key=person.key, checked_in=True, paid=paid, by=by
    )


@changes_event
def are_new(event: Event, players: Iterable[Player]) -> None:
    """The answer was no, and was given before these players were entered."""
    if event.series_id is None:
        return
    roster, keys = Roster.locked(event.series_id), []
    for player in players:
        # Their name is one that someone else has been entered under.
        if roster.by_key[player.person_key].merged_into_id:
            player.person_key = roster.add(player.name, player.club).key
            player.save(update_fields=["person_key"])
        keys.append(player.person_key)
    roster.save()
    Likeness.objects.filter(newcomer__series=event.series_id, newcomer__key__in=keys).delete()
