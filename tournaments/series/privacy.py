"""Making a whole series forget a name, and with it the events that took players from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.limits import NAME_LENGTH
from tournaments.core import cache
from tournaments.core.access import Actor, Visitor, events_of, organises_series
from tournaments.core.transactions import site_transaction, wipe_free_space
from tournaments.models import Event, Likeness, Loan, Person, Player, Reserve, Role, Season, Series
from tournaments.players import privacy, stamps
from tournaments.players.privacy import KnownAs, Mention
from tournaments.players.redaction import Redactor
from tournaments.players.roster import Roster
from tournaments.players.stamps import Stamps
from tournaments.series.people import person_in, players_of
from tournaments.series.transactions import changes_series

# For an event that is in the hall, and so is held in two forms that no service can write to.
forgotten_while_away = Signal()


def anonymise_player(
    player: Player, user: Visitor, *, made_for: Stamps | None = None, by: Actor
) -> list[Mention]:
    """In the whole series if the user organises it. Else the event alone forgets who it was."""
    with site_transaction():
        stamps.check(player.event, made_for)
        series = Series.objects.filter(events=player.event_id).first()
        if series is None or not organises_series(user, series.pk):
            return privacy.anonymise(player, made_for=made_for, by=by)
        key = Player.objects.filter(pk=player.pk).values("person_key")
        if person := series.people.filter(key__in=key).first():
            anonymise_person(series, person.number, user=user, by=by)
        return privacy.remove_name(player, by=by)


@changes_series
def anonymise_person(
    series: Series, number: int, *, user: Visitor | None = None, by: Actor
) -> Person:
    """Every spelling goes from the roster, the imported nights and all events. The scores stay.

    It also goes from the `user`'s events that `held_outside` names.
    """
    transaction.on_commit(wipe_free_space)
    roster = Roster(series.pk)
    main = roster.main(person_in(roster, number))
    if main.anonymised:
        return main
    merged = roster.with_merged([main])
    outside = _outside(series, roster, merged, user) if user else {}
    players = [*players_of(series, merged), *(one for own in outside.values() for one in own)]
    known_as = _known_as(merged, players)

    events = list(series.events.all())
    with translation.override(events[0].language if events else translation.get_language()):
        main.name = _("Anonymous %(number)d") % {"number": main.number}
    Likeness.objects.filter(Q(newcomer__in=merged) | Q(known__in=merged)).delete()
    rows = series.people.filter(pk__in=[one.pk for one in merged])
    rows.update(name=main.name, club="", anonymised=True, active=False)
    away = {event.pk for event in in_the_hall(*events, *outside)}
    for player in players:
        if player.event_id not in away:
            privacy.remove_name(player, known_as=known_as, by=by)
    entered_in, keys = {player.event_id for player in players}, {one.key for one in merged}
    for event in (*events, *outside):
        if event.pk in away:
            forgotten_while_away.send(
                Event, event=event, keys=keys, known_as=known_as, name=main.name, by=by
            )
        elif event.pk not in entered_in:
            privacy.remove_outsider(event, known_as, main.name, by=by)
    others = [one.name for one in roster.by_key.values() if one not in merged]
    titled: list[Series | Season] = [series, *series.seasons.all()]
    for named in titled:
        for spelling, _club in known_as:
            named.name = Redactor(spelling, others, main.name).replace(named.name)[:NAME_LENGTH]
        named.save(update_fields=["name"])
    cache.forget(series)
    return main


def held_outside(series: Series, key: str, user: Visitor) -> list[Event]:
    """The user's events that have players from the series, this person among them, but are not
    in it: a final, a night that was taken out, or one that an archive has replaced."""
    roster = Roster(series.pk)
    return list(_outside(series, roster, roster.merged_with_key(key), user))


def named_outside(series: Series, key: str) -> QuerySet[Event]:
    """Anyone's events outside the series that have this person from it, and still the name."""
    merged = Roster(series.pk).merged_with_key(key)
    players = Player.objects.filter(person_key__in=[one.key for one in merged], anonymised=False)
    return Event.objects.filter(pk__in=players.values("event")).exclude(series=series)


def _outside(
    series: Series, roster: Roster, merged: Sequence[Person], user: Visitor
) -> dict[Event, list[Player]]:
    """Each event with the person's players. There are none where the person is only a reserve."""
    from_series = Player.objects.filter(
        event__in=events_of(user, Role.ORGANISER).filter(series=None),
        person_key__in=series.people.values("key"),
    )
    events = Event.objects.filter(pk__in=from_series.values("event")).in_bulk()
    keys = {one.key for one in merged}
    identities = {names.identity(*one) for one in _known_as(merged, players_of(series, merged))}

    def is_theirs(player: Player) -> bool:
        if player.person_key in roster.by_key:
            return player.person_key in keys
        return names.identity(player.name, player.club) in identities

    found = defaultdict(list)
    for player in filter(is_theirs, Player.objects.filter(event__in=events, anonymised=False)):
        found[player.event_id].append(player)
    reserves = Reserve.objects.filter(event__in=events)
    holding = {*found, *(row.event_id for row in reserves if row.person in identities)}
    return {events[pk]: found[pk] for pk in sorted(holding)}


def _known_as(merged: Sequence[Person], players: Iterable[Player]) -> KnownAs:
    named: list[Person | Player] = [*merged, *players]
    return {(one.name, one.club) for one in named if not one.anonymised}


def in_the_hall(*events: Event) -> list[Event]:
    """Their laptops keep a name that is removed here."""
    return [event for event in events if Loan.of(event)]
