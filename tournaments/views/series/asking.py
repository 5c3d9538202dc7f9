"""“The same person?” in the forms that enter a name: at the door, in sign-up and in an import."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict

from tournaments.common import names
from tournaments.core.access import Actor, Visitor, organises_series
from tournaments.core.transactions import changes_event, read_snapshot
from tournaments.importing.entry_list import Entrant, EntryList
from tournaments.models import Event, Person, Player
from tournaments.players.entering import add_player
from tournaments.players.roster import Roster
from tournaments.series import questions
from tournaments.series.nights import calendar
from tournaments.series.questions import NO
from tournaments.series.results import results


@dataclass(frozen=True)
class Asked:
    """A name, the people whom it may mean, and the answer so far: NO, or a person's number."""

    name: str
    club: str
    close: Sequence[Person] = ()
    answer: str = ""
    # The field that holds the answer.
    field: str = "same"

    @property
    def person(self) -> Person | None:
        return next((one for one in self.close if str(one.number) == self.answer), None)

    @property
    def is_open(self) -> bool:
        return bool(self.close) and self.answer != NO and self.person is None

    @property
    def meant(self) -> dict[str, Any]:
        """The name and club to enter."""
        meant = self.person or self
        return {"name": meant.name, "club": meant.club}


def ask(event: Event, typed: dict[str, Any], sent: QueryDict, member: Visitor | None) -> Asked:
    """Without a `member` of the event, it is the public who is asked."""
    name, club = names.tidy(typed["name"]), names.tidy(typed["club"])
    if event.series is None:
        return Asked(name, club)
    with read_snapshot():
        roster = Roster(event.series.pk)
        close = questions.candidates(roster, name, club)
        if close:
            known = _known_to(member, event, roster)
            close = [one for one in close if one.number in known]
    # An answer holds for the name that it was given about.
    return Asked(name, club, close, sent.get("same", "") if sent.get("asked") == name else "")


def _known_to(member: Visitor | None, event: Event, roster: Roster) -> set[int]:
    """The numbers of those with a public result, and for a member those on the night's list.

    Only the series' organisers know the whole roster.
    """
    assert event.series
    if member and organises_series(member, event.series_id):
        return {person.number for person in roster.people}
    keys = event.players.values_list("person_key", flat=True) if member else ()
    known = {roster.main(roster.by_key[key]).number for key in keys if key in roster.by_key}
    return known.union(*(night.ranks for night in results(calendar(event.series).nights, roster)))


@changes_event
def walk_in_as(event: Event, asked: Asked, typed: dict[str, Any], *, by: Actor) -> Player:
    """Someone who is on the roster is most often on the night's list too, and is checked in."""
    person = asked.person
    if event.series_id and not asked.close:
        person = Roster(event.series_id).find(asked.name, asked.club)
    if person:
        return questions.arrive(event, person, paid=typed["paid"], by=by)
    player = add_player(event, **typed, checked_in=True, by=by)
    note_new_people(event, [asked], [player])
    return player


def ask_of_list(
    event: Event, listed: EntryList, sent: QueryDict, member: Visitor
) -> tuple[EntryList, list[Asked]]:
    """The list with the roster's names where the answer is yes, and the questions."""
    if event.series_id is None:
        return listed, []
    with read_snapshot():
        roster, asked = Roster(event.series_id), []
        known = _known_to(member, event, roster)
    spoken_for = {roster.find(one.name, one.club) for one in listed.entrants}

    def answered(entrant: Entrant) -> Entrant:
        close = questions.candidates(roster, entrant.name, entrant.club)
        if not (close := [one for one in close if one.number in known and one not in spoken_for]):
            return entrant
        field = f"same-{entrant.row}"
        asked.append(Asked(entrant.name, entrant.club, close, sent.get(field, ""), field))
        spoken_for.add(asked[-1].person)
        return replace(entrant, **asked[-1].meant)

    return replace(listed, entrants=tuple(map(answered, listed.entrants))), asked


def note_new_people(event: Event, asked: Sequence[Asked], entered: Sequence[Player]) -> None:
    """Where the answer was no, the question is not put again."""
    new = {names.identity(one.name, one.club) for one in asked if one.answer == NO}
    if players := [one for one in entered if names.identity(one.name, one.club) in new]:
        questions.are_new(event, players)
