"""Making a whole series forget a name."""

from django.db import transaction
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.common.limits import NAME_LENGTH
from tournaments.core import cache
from tournaments.core.access import Actor, Visitor, organises_series
from tournaments.core.transactions import site_transaction, wipe_free_space
from tournaments.models import Likeness, Person, Player, Season, Series
from tournaments.players import privacy, stamps
from tournaments.players.privacy import Mention
from tournaments.players.redaction import Redactor
from tournaments.players.roster import Roster
from tournaments.players.stamps import Stamps
from tournaments.series.people import person_in, players_of
from tournaments.series.transactions import changes_series


def anonymise_player(
    player: Player, user: Visitor, *, made_for: Stamps | None = None, by: Actor
) -> list[Mention]:
    """In the whole series if the user organises it. Else the event alone forgets who it was."""
    with site_transaction():
        stamps.check(player.event, made_for)
        series = player.event.series
        if series is None or not organises_series(user, series.pk):
            return privacy.anonymise(player, made_for=made_for, by=by)
        player.refresh_from_db()
        anonymise_person(series, series.people.get(key=player.person_key).number, by=by)
        player.refresh_from_db()
        return privacy.mentions(player)


@changes_series
def anonymise_person(series: Series, number: int, *, by: Actor) -> Person:
    """Every spelling goes from the roster, the imported nights and all events. The scores stay."""
    transaction.on_commit(wipe_free_space)
    roster = Roster(series.pk)
    main = roster.main(person_in(roster, number))
    if main.anonymised:
        return main
    merged = roster.with_merged([main])
    players = list(players_of(series, merged))
    known_as = {(one.name, one.club) for one in merged} | {
        (one.name, one.club) for one in players if not one.anonymised
    }
    spellings = {name for name, _club in known_as}
    others = [one.name for one in roster.by_key.values() if one not in merged]

    events = list(series.events.all())
    with translation.override(events[0].language if events else translation.get_language()):
        main.name = _("Anonymous %(number)d") % {"number": main.number}
    Likeness.objects.filter(Q(newcomer__in=merged) | Q(known__in=merged)).delete()
    rows = series.people.filter(pk__in=[one.pk for one in merged])
    rows.update(name=main.name, club="", anonymised=True, active=False)
    for player in players:
        privacy.remove_name(player, also=spellings, by=by)
    entered_in = {player.event_id for player in players}
    for event in events:
        if event.pk not in entered_in:
            privacy.remove_outsider(event, known_as, main.name, by=by)
    titled: list[Series | Season] = [series, *series.seasons.all()]
    for named in titled:
        for spelling in spellings:
            named.name = Redactor(spelling, others, main.name).replace(named.name)[:NAME_LENGTH]
        named.save(update_fields=["name"])
    cache.forget(series)
    return main
