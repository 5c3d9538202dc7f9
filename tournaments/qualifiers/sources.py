"""What players can qualify from, as far as the one who asks may see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.common.exceptions import Conflict, Forbidden, Refused
from tournaments.core import access
from tournaments.core.access import Visitor
from tournaments.core.transactions import read_snapshot
from tournaments.importing.result_list import ResultList
from tournaments.models import Event, Player, Series
from tournaments.players.roster import Roster
from tournaments.series.events import refuse_mixing
from tournaments.series.nights import Calendar, SeasonNights, calendar, is_held
from tournaments.series.table import SeasonTable, table_of
from tournaments.standings.ranking import standings


class Candidate(NamedTuple):
    """`key` is a start number, a person's number or a place in a file. One with a `doubt` is
    passed over unless the organiser says otherwise."""

    key: int
    rank: int
    name: str
    club: str
    category: str
    doubt: str = ""
    anonymised: bool = False
    # From a series or one of its nights. Anonymising follows it to the final.
    person_key: str = ""


@dataclass(frozen=True)
class Source:
    """`candidates` are the ranked, best first."""

    name: str
    candidates: Sequence[Candidate]
    unranked: int
    # Its ranks may still change.
    unfinished: bool = False
    # The public may not know its ranks yet.
    hidden: bool = False
    notes: Sequence[str] = field(default_factory=list)
    # For each of a series' people who is merged, the key of the one whom their nights count for.
    merged: Mapping[str, str] = field(default_factory=dict)
    # What it may have gone by, since the site's name for it depends on other events or seasons.
    former_names: Sequence[str] = ()


def from_event(slug: str, user: Visitor, target: Event) -> Source:
    """Someone else's event must be finished, with a result that is public."""
    with read_snapshot():
        if (event := Event.objects.filter(slug=slug).first()) is None:
            raise Refused(_("No event has this address."), code="does_not_exist", attr="event")
        if event == target:
            raise Refused(_("An event cannot take players from itself."), attr="event")
        refuse_mixing(target, event)
        hidden = is_held(event, event.tables.filter(confirmed_at=None).exists())
        unfinished = event.finished_at is None
        if (hidden or unfinished) and not access.actor(user, event).organises:
            sentence = _("That event is someone else's, and is not finished or is held back.")
            raise Forbidden(sentence, code="standings_hidden", attr="event")
        found, (name, former) = standings(event), _names_of(event)
        merged = _merged(Roster(event.series_id)) if event.series_id else {}
    candidates = [
        Candidate(
            *(one.number, row.rank, one.name, one.club, one.category),
            doubt=_("Withdrawn") if one.withdrawn else "",
            anonymised=one.anonymised,
            person_key=one.person_key,
        )
        for row in found.result
        if row.rank and not (one := found.players[row.player]).disqualified
    ]
    unranked = len(found.result) - len(candidates)
    return _checked(
        Source(name, candidates, unranked, unfinished, hidden, merged=merged, former_names=former)
    )


def _names_of(event: Event) -> tuple[str, list[str]]:
    """Its name, with its date or else its address where that tells it from other events.

    The oldest of those that are alike may have been taken under the shorter name.
    """
    same_name = Event.objects.filter(name=event.name).exclude(pk=event.pk)
    shorter = [(event.name, same_name)]
    if event.date:
        dated = _with(event.name, f"{event.date:%d.%m.%Y}")
        shorter.append((dated, same_name.filter(date=event.date)))
    former: list[str] = []
    for name, alike in shorter:
        if not alike.exists():
            return name, former
        if not alike.filter(pk__lt=event.pk).exists():
            former.append(name)
    return _with(event.name, f"({event.slug})"), former


def from_series(slug: str, season_id: int | None, user: Visitor, target: Event) -> Source:
    """The table as that user sees it at the permanent address. By default, the current one."""
    with read_snapshot():
        if (series := Series.objects.filter(slug=slug).first()) is None:
            raise Refused(_("No series has this address."), code="does_not_exist", attr="series")
        refuse_mixing(target, series)
        found = calendar(series)
        if (season := found.season(season_id)) is None:
            raise Refused(_("The series has no such season."), code="does_not_exist", attr="season")
        table = table_of(found, season, held=access.organises_series(user, series.pk))
        roster = Roster(series.pk)
        classes = _classes(table, roster)
    # The final may itself be a night of the series.
    playing = any(one.under_way and one.event != target for one in season.nights)
    candidates = [
        Candidate(
            *(one.number, row.rank, one.name, one.club, classes.get(one.number, "")),
            anonymised=one.anonymised,
            person_key=one.key,
        )
        for row in table.rows
        if row.rank and (one := table.people[row.person])
    ]
    return _checked(
        Source(
            _season_name(series, table.name),
            candidates,
            len(table.rows) - len(candidates),
            unfinished=playing or table.left_out > 0,
            hidden=any(night.held for night in table.nights),
            merged=_merged(roster),
            former_names=_former_names(found, season),
        )
    )


def _season_name(series: Series, name: str) -> str:
    return series.name if name in series.name else _with(series.name, name)


def _former_names(found: Calendar, season: SeasonNights) -> list[str]:
    """By its years, a season goes from 2026 to 2026/1, or from 2026/2 to 2026–2027, and back."""
    if season.season.name:
        return []
    year = season.name[:4]
    place = [one for one in found.seasons if one.name.startswith(year)].index(season) + 1
    former = [year, f"{year}/1"] if place == 1 else [f"{year}/{place}"]
    return [_season_name(found.series, name) for name in former]


def _merged(roster: Roster) -> dict[str, str]:
    return {key: roster.main(one).key for key, one in roster.by_key.items() if one.merged_into_id}


def _classes(table: SeasonTable, roster: Roster) -> dict[int, str]:
    """By person, the classes that they had on their last night that counts."""
    order = {night.event.pk: index for index, night in enumerate(table.nights) if night.event}
    players = Player.objects.filter(event__in=order, seats__isnull=False).order_by().distinct()
    rows = sorted(players.values_list("event", "person_key", "category"), key=lambda r: order[r[0]])
    return {roster.main(roster.by_key[key]).number: category for _event, key, category in rows}


def from_list(listed: ResultList, file_name: str) -> Source:
    notes = {
        "rank": [],
        "points": [_("The list has no ranks, so the most points come first.")],
        "rows": [_("The list has no ranks or points, so the order of its rows counts.")],
    }[listed.order]
    if listed.sheet:
        notes.append(_("Only the sheet “%(sheet)s” is read.") % {"sheet": listed.sheet})
    candidates = [
        Candidate(
            key,
            rank,
            one.name[: limits.NAME_LENGTH],
            one.club[: limits.NAME_LENGTH],
            one.category[: limits.NAME_LENGTH],
            doubt,
        )
        for key, (rank, one, doubt) in enumerate(listed.placed, 1)
    ]
    name = names.tidy(PurePath(file_name).stem.replace("_", " "))[: limits.NAME_LENGTH]
    return Source(name, candidates, listed.unranked, notes=notes)


def _with(name: str, ending: str) -> str:
    return f"{name[: max(0, limits.NAME_LENGTH - len(ending) - 1)]} {ending}".strip()


def _checked(source: Source) -> Source:
    if not source.candidates:
        sentence = _("Nobody has a rank in %(name)s yet.")
        raise Conflict(sentence % {"name": source.name}, code="nobody_ranked")
    return source
