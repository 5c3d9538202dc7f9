"""The events of a series: the next night, and adding one or taking it out."""

import datetime
from collections.abc import Iterable, Sequence
from itertools import chain

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.common.exceptions import Forbidden, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event, site_transaction
from tournaments.events import details
from tournaments.events.copying import copy_event, keep_apart
from tournaments.models import Action, Event, Person, Player, Role, Series
from tournaments.models.tables import BEGUN
from tournaments.players import entering, privacy, roster
from tournaments.players.roster import Roster, lasting_of
from tournaments.series import shared_code
from tournaments.series.nights import calendar, night_count
from tournaments.series.people import refuse_counted_as_one
from tournaments.series.transactions import changes_series

# Each raises an event's revision, though its night has come no further.
_NO_PROGRESS = (
    *(Action.LOADED_ARCHIVE, Action.JOINED_SERIES, Action.LEFT_SERIES),
    *(Action.ANONYMISED, Action.NAME_REMOVED, Action.TAKEN_TO_HALL, Action.UNLOCKED),
)


@changes_series
def next_night(series: Series, day: datetime.date, *, by: Actor) -> Event:
    """An event in the last one's format that holds the roster, with nobody checked in.

    It belongs to the series' owner, so that it stays when a co-organiser goes.
    """
    events = [night.event for night in reversed(calendar(series).nights) if night.event]
    last = events[0] if events else None
    owner = series.members.select_related("user").get(owner=True).user
    language = last.language if last else translation.get_language()
    with translation.override(language):
        when = date_format(day)
    if earlier := series.events.filter(date=day).count():
        when = f"{when} ({earlier + 1})"
    name = f"{series.name[: limits.NAME_LENGTH - len(when) - 1]} {when}"
    event = (
        copy_event(last, owner, name, date=day, with_prizes=False)
        if last
        else details.create_event(owner, name, date=day, language=language)
    )
    event.changes.update(actor=by.name)
    Event.objects.filter(pk=event.pk).update(demo=series.demo)
    details.change_details(event, checked_in_only=True, visibility=_usual_visibility(events), by=by)
    _add(series, event, by)
    shared_code.carry_on(series, last, event)
    _enter_roster(event, Roster(series.pk), events, by)
    return event


@changes_series
def fill_empty_nights(series: Series, *, by: Actor) -> None:
    """A night that was made before there was a roster gets it once there is one."""
    for event in series.events.filter(
        checked_in_only=True, finished_at=None, players=None, copy=""
    ):
        _enter_roster(event, Roster(series.pk), (), by)


def set_series(event: Event, series: Series | None, *, by: Actor) -> None:
    """Puts the event in a series, or with None takes it out. Check first whose series it is."""
    with site_transaction():
        event.refresh_from_db()
        if event.series == series:
            return
        if series and not by.may(Role.OWNER):
            raise Forbidden(
                _("Only the event's owner can put it in a series."), code="permission_denied"
            )
        if series:
            refuse_mixing(event, series)
        if event.series:
            _take_out(event, by)
        if series:
            _add(series, event, by)
            refuse_counted_as_one(event)


def refuse_mixing(event: Event, other: Event | Series) -> None:
    if event.demo != other.demo:
        raise Refused(_("The demo's invented players cannot be mixed with real ones."))


def rejoin(event: Event, owner: AbstractBaseUser, *, by: Actor) -> str:
    """Brings a loaded archive back into its series, if that is the owner's. Says what happened.

    It takes the place of the event that it was saved from, unless that one has come further.
    """
    series = Series.objects.filter(key=event.series_key, members__user_id=owner.pk).first()
    if series is None:
        return ""
    earlier = series.events.filter(created_at=event.created_at).first()
    if earlier and earlier.copy:
        _forget_anonymised(event, series, by)
        sentence = _("It is not put in the series %(series)s, where this night is locked.")
        return sentence % {"series": series.name}
    if earlier and _has_come_further(earlier, event):
        _forget_anonymised(event, series, by)
        sentence = _(
            "It is not put in the series %(series)s, which has this night already, with as much "
            "or more saved."
        )
        return sentence % {"series": series.name}
    sentence = _("It is back in the series %(series)s.")
    if earlier:
        sentence = _(
            "It is back in the series %(series)s, in place of the event that it was saved from. "
            "That one is still under “My events”."
        )
    _add(series, event, by, in_place_of=earlier)
    return sentence % {"series": series.name}


@changes_event
def take_back(event: Event, people: Iterable[str], *, by: Actor) -> None:
    """For a night that returns from the hall. `people` are the keys of those whom it has held."""
    if event.series:
        _join(event, event.series, by)
        roster.join(event, released=people)
    else:
        roster.detach(event)


def _has_come_further(earlier: Event, loaded: Event) -> bool:
    if not earlier.tables.filter(BEGUN).exists():
        return False
    is_ahead = earlier.finished_at is not None and loaded.finished_at is None
    return is_ahead or _changes_made(earlier) >= _changes_made(loaded)


def _changes_made(event: Event) -> int:
    return event.revision - event.changes.filter(action__in=_NO_PROGRESS).count()


@changes_series
def _add(series: Series, event: Event, by: Actor, in_place_of: Event | None = None) -> None:
    limits.check_nights(night_count(series) + (in_place_of is None))
    _join(event, series, by)
    # Last, or the people whom only that event holds would be forgotten.
    if in_place_of:
        _take_out(in_place_of, by)
        # With the key, those who are on its list only for being on the roster stay private.
        Event.objects.filter(pk=in_place_of.pk).update(series_key=series.key)


@changes_event
def _join(event: Event, series: Series, by: Actor) -> None:
    event.series, event.series_key = series, series.key
    # Outside a series every finished event waits for a ceremony, which many never have.
    event.result_held &= event.podium_step is not None or event.prizes.exists()
    event.save(update_fields=["series", "series_key", "result_held"])
    roster.join(event)
    _forget_anonymised(event, series, by)
    history.add(event, by, Action.JOINED_SERIES)


@changes_event
def _forget_anonymised(event: Event, series: Series, by: Actor) -> None:
    """An archive may bring back the name of someone who has been anonymised since."""
    forgotten = series.people.filter(anonymised=True).values("key")
    for player in event.players.filter(anonymised=False, person_key__in=forgotten):
        privacy.anonymise(player, by=by)


@changes_event
def _take_out(event: Event, by: Actor) -> None:
    roster.release(event)
    history.add(event, by, Action.LEFT_SERIES)


def _usual_visibility(events: Sequence[Event]) -> str:
    """Standings are hidden for the sake of one night."""
    shown = (one.visibility for one in events if one.visibility != Event.Visibility.HIDDEN)
    return next(shown, Event.Visibility.LIVE)


def _enter_roster(event: Event, listed: Roster, earlier: Sequence[Event], by: Actor) -> None:
    """Each has the classes and seating wishes of their last entry in the `earlier` events."""
    people = [person for person in listed.people if person.active and not person.anonymised]
    people.sort(key=lambda person: names.sort_key(person.name))
    last = _last_entries(listed, people, earlier)
    newcomers = [_player_for(person, last.get(person.key, ())) for person in people]
    entered = entering.enter(event, newcomers, in_the_hall=False, by=by)
    ids = {player.person_key: player.pk for player in entered}
    wishes = Player.apart.through.objects.filter(from_player__in=[*chain(*last.values())])
    pairs = wishes.values_list("from_player__person_key", "to_player__person_key")
    mains = {key: listed.main(person).key for key, person in listed.by_key.items()}
    keep_apart(pairs, {key: ids[main] for key, main in mains.items() if main in ids})


def _last_entries(
    listed: Roster, people: Sequence[Person], events: Sequence[Event]
) -> dict[str, list[Player]]:
    """By a main person's key. One who has been merged since may have several in one event.

    `events` are newest first, and the first has nearly everyone.
    """
    # A night in the hall has only what is public.
    age = {event.pk: index for index, event in enumerate(events) if not event.copy}
    found: dict[str, list[Player]] = {}
    for searched in (list(age)[:1], list(age)[1:]):
        missing = listed.with_merged(one for one in people if one.key not in found)
        players = Player.objects.filter(
            event__in=searched, person_key__in=[one.key for one in missing]
        )
        for player in sorted(players, key=lambda one: (age[one.event_id], not one.checked_in)):
            own = found.setdefault(listed.main(listed.by_key[player.person_key]).key, [])
            if not own or own[0].event_id == player.event_id:
                own.append(player)
    return found


def _player_for(person: Person, earlier: Sequence[Player]) -> Player:
    lasting = lasting_of(earlier)
    return Player(number=0, name=person.name, club=person.club, person_key=person.key, **lasting)
