"""Every player in a series' event is one of the people on its roster."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

from tournaments.common import limits, names
from tournaments.core.access import Actor
from tournaments.models import Event, ImportedResult, Likeness, Person, Player, Series, SeriesMember
from tournaments.models.players import IN_PLAY
from tournaments.models.series import new_series_key
from tournaments.players.spelling import CloseNames

_MOST_QUESTIONS_A_NAME = 3
# What a person has with them from night to night, beside whom they are kept apart from.
LASTING = ("category", "keeps_score", "fixed_table")


class Roster:
    """A series' people, read with one query. To store changes, open it with `Roster.locked`."""

    def __init__(self, series_id: int) -> None:
        self.series_id = series_id
        self.by_key = {one.key: one for one in Person.objects.filter(series=series_id)}
        self.by_pk = {one.pk: one for one in self.by_key.values()}
        self._added: list[Person] = []
        self._likenesses: list[tuple[Person, Person]] = []

    @classmethod
    def locked(cls, series_id: int) -> "Roster":
        """Waits for the series' other writers, and tells caches of the change to come."""
        Series.objects.filter(pk=series_id).update(stamp=new_series_key())
        return cls(series_id)

    @property
    def people(self) -> list[Person]:
        """Everyone who is not merged into another."""
        return [one for one in self.by_key.values() if one.merged_into_id is None]

    def main(self, person: Person) -> Person:
        """Whom this person's nights count for."""
        while person.merged_into_id:
            person = self.by_pk[person.merged_into_id]
        return person

    def merges_from_main(self, person: Person) -> int:
        into = person.merged_into_id
        return 1 + self.merges_from_main(self.by_pk[into]) if into else 0

    def with_merged(self, people: Iterable[Person]) -> list[Person]:
        """These people, and all who are merged with them."""
        mains = {self.main(one).key for one in people}
        return [one for one in self.by_key.values() if self.main(one).key in mains]

    def merged_with_key(self, key: str) -> list[Person]:
        """As `with_merged` for the person with this key. Empty where nobody has it."""
        return self.with_merged([self.by_key[key]]) if key in self.by_key else []

    def find(self, name: str, club: str, *, taken: Collection[str] = ()) -> Person | None:
        """By the entry list's rule, passing over the keys that are `taken`."""
        alike = self._by_identity.get(names.identity(name, club), ())
        return next((one for one in alike if one.key not in taken), None)

    def is_merged_name(self, name: str, club: str) -> bool:
        return bool((person := self.find(name, club)) and person.merged_into_id)

    def spellings_of(self, person: Person) -> set[str]:
        """The keys of all who are merged with this person, or none."""
        return self._merges.get(self.main(person).key, set())

    def close_to(self, name: str) -> list[Person]:
        """Those whose name this may be, spelt in another way or with another club."""
        mains = {(main := self.main(one)).key: main for one in self._close.to(name)}
        return list(mains.values())[:_MOST_QUESTIONS_A_NAME]

    def add(self, name: str, club: str, *, anonymised: bool = False) -> Person:
        """A new person, who is stored by `save`."""
        club = "" if anonymised else club
        person = Person(series_id=self.series_id, name=name, club=club, anonymised=anonymised)
        if not anonymised:
            self._likenesses += ((person, known) for known in self.close_to(name))
            self._close.add(name, person)
            alike = self._by_identity[person.identity]
            alike.insert(sum(not one.merged_into_id for one in alike), person)
        self.by_key[person.key] = person
        self._added.append(person)
        return person

    def save(self) -> None:
        if not self._added:
            return
        limits.check_people(len(self.people))
        series = Series.objects.filter(pk=self.series_id)
        for number, person in enumerate(self._added, series.get().last_number + 1):
            person.number = number
        series.update(last_number=self._added[-1].number)
        self.by_pk |= {one.pk: one for one in Person.objects.bulk_create(self._added)}
        Likeness.objects.bulk_create(Likeness(newcomer=a, known=b) for a, b in self._likenesses)
        self._added, self._likenesses = [], []

    def drop_unused(self, keys: Iterable[str]) -> None:
        """Forgets those of these people who are in no night any longer."""
        doubtful = self.with_merged(self.by_key[key] for key in keys if key in self.by_key)
        if not doubtful:
            return
        used = {self.main(self.by_key[key]).key for key in self.in_use(doubtful)}
        unused = [one for one in doubtful if self.main(one).key not in used]
        Person.objects.filter(pk__in=[one.pk for one in unused]).delete()

    def in_use(self, people: Collection[Person], *, beside: Event | None = None) -> Iterator[str]:
        """The keys of those of these people who are in a night, other than `beside`."""
        keys = [one.key for one in people]
        players = Player.objects.filter(event__series=self.series_id, person_key__in=keys)
        players = players.exclude(event=beside) if beside else players
        yield from players.order_by().values_list("person_key", flat=True).distinct()
        results = ImportedResult.objects.filter(person__in=people)
        yield from results.values_list("person__key", flat=True).distinct()

    @cached_property
    def _by_identity(self) -> defaultdict[str, list[Person]]:
        """Whoever has the name as their own comes before one who is merged with another."""
        found = defaultdict(list)
        for person in sorted(self._named(), key=lambda one: bool(one.merged_into_id)):
            found[person.identity].append(person)
        return found

    @cached_property
    def _merges(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for person in self.by_key.values():
            if (main := self.main(person)) is not person:
                found.setdefault(main.key, {main.key}).add(person.key)
        return found

    @cached_property
    def _close(self) -> CloseNames[Person]:
        return CloseNames((person.name, person) for person in self._named())

    def _named(self) -> Iterator[Person]:
        return (person for person in self.by_key.values() if not person.anonymised)


def lasting_of(entries: Sequence[Player]) -> dict[str, Any]:
    """For each of the lasting fields, the first value that one person's entries have."""
    given = ((name, getattr(entry, name)) for entry in reversed(entries) for name in LASTING)
    return {name: value for name, value in given if value}


def join(event: Event, *, released: Iterable[str] = ()) -> None:
    """Gives a person to each player who lacks one. Call it from a service that holds the lock.

    `released` are the keys of people who have just lost a player in the event.
    """
    # A night in the hall brings its newcomers when it is handed back.
    if event.series_id is None or event.copy:
        return
    roster, taken, strays = Roster.locked(event.series_id), set(), []
    for player in Player.objects.filter(event=event).only(
        "name", "club", "anonymised", "person_key"
    ):
        person = roster.by_key.get(player.person_key)
        # The person's name would tell who the anonymised player is.
        if not person or person.key in taken or (player.anonymised and not person.anonymised):
            strays.append(player)
        else:
            taken.add(person.key)
    released = [*released, *(player.person_key for player in strays)]
    # Two entries in one event are two people until someone says otherwise, so a merged spelling
    # is passed over where the person has an entry, and gives way to the person's own.
    taken.update(*(roster.spellings_of(roster.by_key[key]) for key in taken))
    for player in sorted(strays, key=lambda one: roster.is_merged_name(one.name, one.club)):
        known = None if player.anonymised else roster.find(player.name, player.club, taken=taken)
        person = known or roster.add(player.name, player.club, anonymised=player.anonymised)
        player.person_key = person.key
        taken.update([person.key], roster.spellings_of(person))
    roster.save()
    Player.objects.bulk_update(strays, ["person_key"], batch_size=200)
    roster.drop_unused(key for key in released if key not in taken)


class Who(NamedTuple):
    person_key: str
    name: str
    club: str

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(player.person_key, player.name, player.club)


def follow(event: Event, before: Mapping[int, Who], *, by: Actor) -> None:
    """After a change of name or club. Takes the players' ids, with who they were before.

    One who has kept their person is mended on the roster too, unless the new name is another's.
    """
    if event.series_id is None or not before:
        return
    roster = Roster.locked(event.series_id)
    taken = set(event.players.values_list("person_key", flat=True))
    moved, mended = [], []
    for player in event.players.filter(pk__in=before):
        person = roster.by_key.get(player.person_key)
        if not person or person.anonymised:
            continue
        if other := roster.find(player.name, player.club, taken=taken):
            player.person_key = other.key
            taken.add(other.key)
            moved.append(player)
        else:
            _mend(person, before[player.pk], Who.of(player))
            mended.append(person)
    if not SeriesMember.objects.filter(series=event.series_id, user__username=by.name).exists():
        # Someone who helps with one night may mend only those who are new on that night.
        regulars = set(roster.in_use(mended, beside=event))
        mended = [person for person in mended if person.key not in regulars]
    Player.objects.bulk_update(moved, ["person_key"], batch_size=200)
    Person.objects.bulk_update(mended, ["name", "club"], batch_size=200)
    join(event, released=[who.person_key for who in before.values()])


def _mend(person: Person, old: Who, new: Who) -> None:
    """An old night must not bring back a name or a club that the roster has since replaced."""
    for field in ("name", "club"):
        was, now = getattr(old, field), getattr(new, field)
        if was != now and names.comparable(was) == names.comparable(getattr(person, field)):
            setattr(person, field, now)


def release(event: Event) -> None:
    """Takes the event out of its series, with those who are on the roster for its sake alone."""
    if event.series_id is None:
        return
    roster = Roster.locked(event.series_id)
    detach(event)
    roster.drop_unused(event.players.values_list("person_key", flat=True))


def detach(event: Event) -> None:
    """A key that no series has keeps those private who are listed only for being on the roster."""
    event.series_key = new_series_key() if unannounced(event).exists() else ""
    event.series = None
    event.save(update_fields=["series", "series_key"])


def unannounced(event: Event) -> QuerySet[Player]:
    """Those whom a night holds only because they are on the roster. They have no place yet.

    That also holds for a night that has gone to a laptop, where it has only the series' key.
    """
    if not event.series_key or not event.checked_in_only:
        return event.players.none()
    return event.players.filter(IN_PLAY, checked_in=False, sign_up=None, seats=None)


def announced(event: Event) -> QuerySet[Player]:
    """The players whom the public may know of. The rest of the roster is private."""
    return event.players.exclude(pk__in=unannounced(event))
