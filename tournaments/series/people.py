"""The roster's people: mending a name, merging two, and parting them again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.common.exceptions import Conflict, Gone, Refused
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Event, ImportedResult, Likeness, Person, Player, Seat, Series, Undo
from tournaments.models.undo import EntryListUndo
from tournaments.players import editing, entering, entry_list_undo, waiting_list
from tournaments.players.roster import LASTING, Roster, lasting_of
from tournaments.series.nights import calendar
from tournaments.series.transactions import changes_series

# An event or an imported night, by its primary key.
NightId = tuple[type[Event | ImportedResult], int]


class CountedAsOne(NamedTuple):
    """Two who are merged, though both have a seat in `event`. Parting `merged` tells them apart."""

    merged: Person
    other: Person
    event: Event


def person_in(roster: Roster, number: int) -> Person:
    if person := next((one for one in roster.by_key.values() if one.number == number), None):
        return person
    raise Gone


def players_of(series: Series, people: Iterable[Person]) -> QuerySet[Player]:
    return Player.objects.filter(event__series=series, person_key__in=[one.key for one in people])


def nights_played(roster: Roster, people: Iterable[Person]) -> defaultdict[str, set[NightId]]:
    """By a main person's key, the nights in which they have a seat or an imported result."""
    keys = [one.key for one in roster.with_merged(people)]
    seated = Player.objects.filter(
        Exists(Seat.objects.filter(player=OuterRef("pk"))),
        event__series=roster.series_id,
        person_key__in=keys,
    )
    imported = ImportedResult.objects.filter(night__series=roster.series_id, person__key__in=keys)
    found: defaultdict[str, set[NightId]] = defaultdict(set)
    for key, event in seated.values_list("person_key", "event"):
        found[roster.main(roster.by_key[key]).key].add((Event, event))
    for key, night in imported.values_list("person__key", "night"):
        found[roster.main(roster.by_key[key]).key].add((ImportedResult, night))
    return found


def counted_as_one(series_id: int) -> list[CountedAsOne]:
    """A merge cannot see into a night that is in the hall, outside the series, or played on."""
    if not Person.objects.filter(series=series_id).exclude(merged_into=None).exists():
        return []
    roster = Roster(series_id)
    merged = roster.with_merged(one for one in roster.by_key.values() if one.merged_into_id)
    seated = Player.objects.filter(
        Exists(Seat.objects.filter(player=OuterRef("pk"))),
        event__series=series_id,
        person_key__in=[one.key for one in merged],
    )
    together = defaultdict(list)
    for key, event in seated.order_by("event", "number").values_list("person_key", "event"):
        together[event, roster.main(roster.by_key[key])].append(roster.by_key[key])
    found: list[CountedAsOne] = []
    for (event, _main), people in together.items():
        other, *rest = sorted(people, key=roster.merges_from_main)
        found += (CountedAsOne(one, other, Event.objects.get(pk=event)) for one in rest)
    return found


def refuse_counted_as_one(event: Event) -> None:
    assert event.series_id
    for merged, other, played_in in counted_as_one(event.series_id):
        # The roster has no button that parts the anonymised. The series' page asks about them.
        if played_in == event and not merged.anonymised:
            sentence = _(
                "%(one)s and %(other)s both played in %(event)s, but are merged on the roster. "
                "Part them there first."
            )
            facts = {"one": merged, "other": other, "event": event.name}
            raise Conflict(sentence % facts, code="both_played")


@changes_series
def edit_person(
    series: Series,
    number: int,
    /,
    *,
    name: str | None = None,
    club: str | None = None,
    active: bool | None = None,
) -> Person:
    """For the table and for new nights. Events keep the names that their players have."""
    roster = Roster(series.pk)
    person = person_in(roster, number)
    name = person.name if name is None else entering.checked_name(name)
    club = person.club if club is None else names.tidy(club)
    if names.identity(name, club) != person.identity:
        if person.anonymised:
            raise Conflict(_("An anonymised person cannot be given a name."), attr="name")
        own = {one.key for one in roster.with_merged([person])}
        if other := roster.find(name, club, taken=own):
            sentence = _("%(name)s is on the roster already. If it is one person, merge the two.")
            raise Refused(sentence % {"name": other}, code="duplicate_player", attr="name")
    person.name, person.club = name, club
    person.active = person.active if active is None else active
    person.save()
    return person


@changes_series
def merge(series: Series, number: int, into: int, *, by: Actor) -> Person:
    """From now on the first one's nights count for the second, who is returned.

    Where both are on the list of an unfinished event, one entry is left.
    """
    roster = Roster(series.pk)
    person, main = (roster.main(person_in(roster, one)) for one in (number, into))
    if person == main:
        raise Refused(_("Choose two different people."), attr="into")
    if person.anonymised or main.anonymised:
        raise Conflict(_("An anonymised person cannot be merged."), code="anonymised", attr="into")
    _check_never_met(series, roster, person, main)
    Person.objects.filter(pk=person.pk).update(merged_into=main)
    Person.objects.filter(pk=main.pk).update(active=main.active or person.active)
    both = roster.with_merged([person, main])
    Likeness.objects.filter(newcomer__in=both, known__in=both).delete()

    entries = defaultdict(list)
    unfinished = players_of(series, both).filter(event__finished_at=None, event__copy="")
    for player in unfinished.select_related("event"):
        entries[player.event].append(player)
    for event, players in entries.items():
        if len(players) > 1:
            _leave_one_entry(event, players, person, main, by)
    return main


@changes_series
def part(series: Series, number: int, *, by: Actor) -> Person:
    """Undoes a merge. Each has the nights that were entered under their own name."""
    roster = Roster(series.pk)
    person = person_in(roster, number)
    if person.merged_into_id is None:
        sentence = _("%(name)s is not merged with anyone.")
        raise Conflict(sentence % {"name": person.name}, code="not_merged")
    limits.check_people(len(roster.people) + 1)
    main = roster.main(person)
    person.merged_into = None
    person.save(update_fields=["merged_into"])
    merges = Undo.objects.filter(kind=Undo.Kind.ENTRY_LIST, data__merged=person.key)
    for undo in merges.filter(event__series=series):
        if not (undo.event.finished_at or undo.event.copy):
            _give_entries_back(undo.event, undo.data, roster, by)
        undo.delete()
    _list_both(series, roster, [person, main], by)
    return person


@changes_event
def _give_entries_back(event: Event, steps: EntryListUndo, roster: Roster, by: Actor) -> None:
    """Each gets their own ticks, note and sign-up. Whoever has been seated since stays here."""
    gone = [roster.by_key.get(row["person_key"]) for row in steps["players"]]
    keys = [one.key for one in roster.with_merged(filter(None, gone))]
    if event.players.filter(person_key__in=keys).exists():
        return
    for pk, values in steps["before"].items():
        if Seat.objects.filter(player=int(pk)).exists():
            del values["checked_in"]
    for kept in event.players.filter(pk__in=steps["before"]):
        kept.apart.remove(*(partner for _gone, partner in steps["apart"]))
    entry_list_undo.take_back(event, steps, by=by)
    for row in event.sign_ups.filter(pk__in=steps["signed_up"]):
        own = event.players.filter(pk=steps["signed_up"][str(row.pk)], sign_up=None).first()
        # One with a player is cancelled only if the player has done so.
        if own:
            row.player, row.cancelled = own, row.cancelled and row.player_id is not None
            row.save()


def _list_both(series: Series, roster: Roster, parted: Sequence[Person], by: Actor) -> None:
    """An unfinished night that lists only one of them gets the other, not checked in."""
    nights = series.events.filter(finished_at=None, checked_in_only=True, copy="")
    listed = {
        one: set(nights.filter(players__in=players_of(series, roster.with_merged([one]))))
        for one in parted
    }
    for one, other in permutations(parted):
        if one.active and not one.anonymised:
            for event in listed[other] - listed[one]:
                entry = Player(number=0, name=one.name, club=one.club, person_key=one.key)
                entering.enter(event, [entry], in_the_hall=False, by=by)


def _check_never_met(series: Series, roster: Roster, one: Person, other: Person) -> None:
    played = nights_played(roster, [one, other])
    shared = played[one.key] & played[other.key]
    for night in calendar(series).nights if shared else ():
        as_event = night.event and (Event, night.event.pk) in shared
        if as_event or (night.imported and (ImportedResult, night.imported.pk) in shared):
            sentence = _("%(one)s and %(other)s both played on %(date)s, so they are two people.")
            facts = {"one": one, "other": other, "date": date_format(night.date)}
            raise Conflict(sentence % facts, code="both_played", attr="into")


@changes_event
def _leave_one_entry(
    event: Event, players: Sequence[Player], person: Person, main: Person, by: Actor
) -> None:
    """The one with a seat stays, or else one who is not out, and gets what the others had."""
    entries = event.players.filter(pk__in=[player.pk for player in players])
    has_seat = Q(seats__isnull=False) | Q(adjustments__isnull=False)
    kept = entries.filter(has_seat).first()
    kept = kept or min(players, key=lambda one: (one.out, one.person_key != main.key))
    others = [player for player in players if player != kept]
    sign_ups = event.sign_ups.filter(player__in=others)
    shared = ("checked_in", "paid", "note", *LASTING)
    steps = EntryListUndo(
        merged=person.key,
        players=list(entries.exclude(pk=kept.pk).values()),
        newest=entry_list_undo.newest(event),
        apart=entry_list_undo.pairs_apart([player.pk for player in others]),
        before={str(kept.pk): {field: getattr(kept, field) for field in shared}},
        signed_up={
            str(pk): player
            for pk, player in sign_ups.filter(cancelled=False).values_list("pk", "player")
        },
    )
    if not event.sign_ups.filter(player=kept).exists() and (sign_up := sign_ups.first()):
        sign_ups.filter(pk=sign_up.pk).update(player=kept)
    sign_ups.update(player=None, cancelled=True)
    apart = event.players.filter(apart__in=players).exclude(pk__in=entries)
    partners = list(apart.values_list("number", flat=True))
    entering.discard(event, others, by=by)
    notes = " ".join(player.note for player in players if player.note)
    editing.edit(
        kept,
        checked_in=any(player.checked_in for player in players),
        paid=any(player.paid for player in players),
        note=notes[: limits.REASON_LENGTH],
        apart=partners,
        by=by,
        **lasting_of([kept, *others]),
    )
    steps["moved_up"] = [player.pk for player in waiting_list.move_up(event, by=by)]
    entry_list_undo.remember(event, **steps)
