"""Standings and the result list."""

from typing import Any

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.access import VisibleScores
from tournaments.draws.progress import progress
from tournaments.events.letterhead import how_far
from tournaments.models import Event
from tournaments.printing.builder import ROWS_A_PAGE, DocumentBuilder, with_builder
from tournaments.printing.document import Document
from tournaments.printing.fitting import fitted
from tournaments.standings.ranking import standings
from tournaments.standings.rows import Row, Section, sections
from tournaments.standings.settled_ties import ties_under_list

# Columns of this many millimetres hold the figures, and remarks add the unused to theirs.
_COLUMNS, _COLUMN_WIDTH, _REMARKS_WIDTH = 6, 15, 6


@with_builder
def results(
    builder: DocumentBuilder, scores: VisibleScores, stage: int | None = None, category: str = ""
) -> Document:
    """One stage's standings, or without `stage` the result list. `category` picks one class."""
    event = builder.event
    # The last change and not the clock, so that a PDF which has been kept says what a new one does.
    changed_at = timezone.localtime(event.changes.values_list("at", flat=True).last())
    lines: list[dict[str, Any] | None] = []
    shown = sections(event, scores, stage=stage, category=category)
    rows = [row for section in shown for row in section.rows if row.rank]
    all_provisional = bool(rows) and all(row.figures.provisional for row in rows)
    for section in shown:
        # Two empty lines before a later section leave room for a gap and its heading.
        lines += [None, None] * bool(lines) + [
            _line(section, row, all_provisional) for row in section.rows
        ]
    notes = ties_under_list(event, standings(event, scores), stage, briefly=True)
    if any(line and not (line["row"].rank or line["row"].status) for line in lines):
        notes.append(_("A player gets a rank with their first game that counts."))
    if all_provisional:
        notes.append(_("Every rank is provisional: the games are still being played."))
    if any(section.all_await_cards for section in shown):
        notes.append(_("Every table's card is still awaited."))
    if any(section.lacks_made for section in shown):
        notes.append(
            _("Some signed cards gave no bids made. Where those would decide, the rank is shared.")
        )
    if scores is VisibleScores.CONFIRMED:
        notes.append(_("Confirmed sheets only"))
    title = " · ".join(filter(None, [_("Standings") if stage else _("Results"), category]))
    pages = builder.numbered(
        "results",
        lines,
        ROWS_A_PAGE,
        title=fitted(title, 128, 8, 18),
        how_far=how_far(event, scores, stage),
        changed_at=_("As it stood on %(date)s at %(time)s")
        % {"date": date_format(changed_at), "time": f"{changed_at:%H:%M}"},
        note=fitted(" ".join(notes), 160, 6, 7),
    )
    return builder.document(title, "lists", pages)


def _line(section: Section, row: Row, all_provisional: bool) -> dict[str, Any]:
    spare = _COLUMNS - len(section.columns)
    provisional = _("Provisional") if row.figures.provisional and not all_provisional else ""
    remarks = filter(None, [row.status, provisional, row.remarks])
    return {
        "section": section,
        "row": row,
        "spare": spare,
        "name": fitted(row.player.label, 51, 6.2, 10),
        "club": fitted(row.player.club, 30, 6.2, 9),
        "remarks": fitted(" · ".join(remarks), _REMARKS_WIDTH + spare * _COLUMN_WIDTH, 6.2, 7),
    }


def has_games_left(event: Event) -> bool:
    state = progress(event)
    return not event.finished_at and bool(state.unfinished or state.next_stage)
