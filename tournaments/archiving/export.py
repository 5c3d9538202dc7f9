"""From the database to an archive."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import __version__
from tournaments.archiving import format
from tournaments.archiving.format import Archive, HistoryLine, Record
from tournaments.archiving.public import made_public
from tournaments.archiving.verifying import results_of
from tournaments.common import limits
from tournaments.common.exceptions import Gone, TooLarge
from tournaments.core.downloads import download
from tournaments.core.saves_first import give_way
from tournaments.core.transactions import read_snapshot
from tournaments.draws.inputs import kept_apart
from tournaments.events.logos import logo_of
from tournaments.events.protests import Case, cases
from tournaments.models import Action, Draft, Event, InvitationText, Round, Seat, SignUpTerms, Table
from tournaments.players.entering import used_numbers
from tournaments.standings.ranking import compute

_Record = TypeVar("_Record", bound=Record)
# Room for `history_left_out`.
_MARGIN = 100


def export_event(event: Event, *, public: bool = False) -> bytes:
    """The event as it is at one moment. Saves go on meanwhile."""
    with read_snapshot():
        if (current := Event.objects.filter(pk=event.pk).first()) is None:
            raise Gone
        archive = archive_of(current)
        if public:
            archive = made_public(archive)
            archive.highest_number = max(used_numbers(current), default=None)
        else:
            archive.history = history_of(current)
    return within_limit(archive)


def archive_of(event: Event, rounds_at: QuerySet[Table] | None = None) -> Archive:
    """Without its history, and with the rounds of all tables or some. Call it in a snapshot."""
    archive = without_results(event, rounds_at)
    archive.results = results_of(event, compute(event), list(event.prizes.all()))
    return archive


def without_results(event: Event, rounds_at: QuerySet[Table] | None) -> Archive:
    draft = Draft.objects.filter(event=event).select_related("stage").first()
    terms = SignUpTerms.objects.filter(event=event).first()
    invitation = InvitationText.objects.filter(event=event).first()
    return Archive(
        format=format.NAME,
        version=format.VERSION,
        release=__version__,
        written_at=timezone.now(),
        public=False,
        event=event_record(event),
        players=players_of(event),
        stages=[_record(format.Stage, stage) for stage in event.stages.all()],
        sittings=_sittings(event, rounds_at),
        adjustments=adjustments_of(event),
        results=format.Results([], []),
        draft=_record(format.Draft, draft, stage=draft.stage.number) if draft else None,
        sign_up_terms=_record(format.SignUpTerms, terms) if terms else None,
        sign_ups=[
            _record(format.SignUp, row, player=row.player and row.player.number)
            for row in event.sign_ups.select_related("player")
        ],
        reserves=[_record(format.Reserve, row) for row in event.reserves.all()],
        programme=[
            _record(format.ProgrammeItem, row, stage=row.stage and row.stage.number)
            for row in event.programme_items.select_related("stage")
        ],
        invitation=_record(format.InvitationText, invitation) if invitation else None,
        protests=[_protest(case) for case in cases(event, event.protests.all())],
        prizes=[_record(format.Prize, prize) for prize in event.prizes.all()],
        logo=logo_of(event),
        screens=[_record(format.Screen, screen) for screen in event.screens.all()],
    )


def event_record(event: Event) -> format.Event:
    return _record(format.Event, event)


def adjustments_of(event: Event) -> list[format.Adjustment]:
    rows = event.adjustments.values_list("sitting__number", "player__number", "points", "reason")
    return [format.Adjustment(*row) for row in rows]


def _record(kind: type[_Record], row: Model, **given: Any) -> _Record:
    """Fields that are not `given` come from the columns of the same names."""
    columns = {name: getattr(row, name) for name in kind.__struct_fields__ if name not in given}
    return kind(**columns, **given)


def _protest(case: Case) -> format.Protest:
    pairs = zip(case.protest.players, case.players, strict=True)
    return _record(format.Protest, case.protest, gone=[n for n, player in pairs if not player])


def players_of(event: Event) -> list[format.Player]:
    apart = defaultdict(list)
    for one, other in kept_apart(event):
        apart[one].append(other)
    return [_record(format.Player, p, apart=tuple(apart[p.number])) for p in event.players.all()]


def tables_by_sitting(
    chosen: QuerySet[Table], rounds_at: QuerySet[Table] | None = None
) -> dict[int, list[format.Table]]:
    """By the sitting's primary key."""
    seats = _by_table(
        format.Seat, Seat.objects.filter(table__in=chosen), "position", player="player__number"
    )
    played = Round.objects.filter(table__in=chosen if rounds_at is None else rounds_at)
    rounds = _by_table(format.Round, played, "number")
    tables = defaultdict(list)
    columns = {*format.Table.__struct_fields__} - {"seats", "rounds"}
    for row in chosen.values("pk", "sitting", *columns).iterator():
        give_way()
        pk, sitting = row.pop("pk"), row.pop("sitting")
        tables[sitting].append(format.Table(**row, seats=seats[pk], rounds=rounds[pk]))
    return tables


def _sittings(event: Event, rounds_at: QuerySet[Table] | None) -> list[format.Sitting]:
    tables = tables_by_sitting(event.tables.all(), rounds_at)
    return [
        _record(format.Sitting, sitting, stage=sitting.stage.number, tables=tables[sitting.pk])
        for sitting in event.sittings.select_related("stage")
    ]


def _by_table(
    kind: type[_Record], rows: QuerySet[Any], order: str, **lookups: str
) -> dict[int, list[_Record]]:
    columns = [lookups.get(name, name) for name in kind.__struct_fields__]
    grouped = defaultdict(list)
    for table, *row in rows.order_by("table_id", order).values_list("table", *columns).iterator():
        give_way()
        grouped[table].append(kind(*row))
    return grouped


def history_of(event: Event, after: int = 0) -> list[HistoryLine]:
    """`after` is a line's primary key."""
    place = "table__sitting__number", "table__number"
    rows: Iterable[Any] = (
        event.changes.filter(pk__gt=after)
        .values_list("at", "action", Cast("facts", TextField()), *place, "actor", "reason")
        .iterator()
    )
    lines = []
    for at, action, facts, sitting, table, actor, reason in rows:
        give_way()
        lines.append(
            HistoryLine(at, action, _compact(facts), table and (sitting, table), actor, reason)
        )
    return lines


def _compact(json: str) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.format(json.encode(), indent=-1))


def within_limit(archive: Archive) -> bytes:
    """Only the history has no limit of its own. Hosts' plain entries go first, the oldest first."""
    encoded = msgspec.json.encode(archive)
    if len(encoded) <= limits.ARCHIVE_BYTES:
        return encoded
    lines, excess, dropped = archive.history, len(encoded) - limits.ARCHIVE_BYTES + _MARGIN, set()
    del encoded
    for index in sorted(range(len(lines)), key=lambda i: not _is_routine(lines[i])):
        dropped.add(index)
        if (excess := excess - len(msgspec.json.encode(lines[index])) - 1) <= 0:
            break
    else:
        most = limits.ARCHIVE_BYTES // limits.MB
        sentence = _("The event does not fit in an archive's %(most)d MB. Use a backup instead.")
        raise TooLarge(sentence % {"most": most})
    archive.history = [line for index, line in enumerate(lines) if index not in dropped]
    archive.history_left_out = len(dropped)
    return msgspec.json.encode(archive)


def _is_routine(line: HistoryLine) -> bool:
    """A round that was entered, as opposed to corrected. The round itself says as much."""
    if line.action != Action.ROUND or line.reason:
        return False
    before = msgspec.json.decode(line.facts)["before"]
    return before is None or before["tricks"] is None


def archive_download(event: Event, *, public: bool) -> HttpResponse:
    """The name says when it was saved, so that the newest is easily found on a stick."""
    name = f"{'public-archive' if public else 'archive'}-{timezone.localtime():%Y%m%d-%H%M}"
    return download(event, name, "json", export_event(event, public=public))
