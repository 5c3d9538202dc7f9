"""A season's table, and diplomas for its best."""

from collections import Counter
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from scoring.series import SeasonRow
from tournaments.printing.builder import ROWS_A_PAGE, Builder
from tournaments.printing.diplomas import Diploma, diplomas, no_results
from tournaments.printing.document import Document
from tournaments.printing.fitting import fitted
from tournaments.series.report import SeasonReport
from tournaments.series.table import SeasonTable

# In millimetres, as in season.css. The name gets what the nights and the club leave.
_ROOM, _NIGHT_WIDTH, _CLUB_WIDTH = 151, 8, 32
_MOST_NIGHTS, _MOST_NIGHTS_BESIDE_CLUB = 14, 9


def season_table(report: SeasonReport) -> Document:
    """With as many of the latest nights as there is room for."""
    table = report.table
    nights = table.nights[-_MOST_NIGHTS:]
    clubs = len(nights) <= _MOST_NIGHTS_BESIDE_CLUB and any(map(table.club_of, table.rows))
    name_width = _ROOM - len(nights) * _NIGHT_WIDTH - clubs * _CLUB_WIDTH

    def line(row: SeasonRow) -> dict[str, Any]:
        return {
            "row": row,
            "name": fitted(table.labels[row.person], name_width - 1, 6.2, 10),
            "club": fitted(table.club_of(row), _CLUB_WIDTH - 1, 6.2, 9),
            "sum": table.sum_of(row),
            "cells": table.cells_of(row)[-_MOST_NIGHTS:],
        }

    with translation.override(report.language):
        builder = _builder(report)
        pages = builder.numbered(
            "season",
            [line(row) for row in table.rows],
            ROWS_A_PAGE,
            title=fitted(report.title, 188, 8, 18),
            nights=nights,
            clubs=clubs,
            note=fitted(_note(table), 160, 6, 8),
        )
        return builder.document(report.title, "lists season", pages)


def season_diplomas(report: SeasonReport, places: int) -> Document:
    """All who share a place get one."""
    table = report.table
    sharing = Counter(row.rank for row in table.rows)
    ranked = ((row.rank, table.people[row.person]) for row in table.rows if row.rank)
    if not (best := [(rank, person) for rank, person in ranked if rank <= places]):
        raise no_results()
    with translation.override(report.language):
        awarded = [
            Diploma(person.name, person.club, report.title, rank, shared=sharing[rank] > 1)
            for rank, person in best
        ]
        return diplomas(_builder(report), awarded, provisional=report.nights_left)


def _builder(report: SeasonReport) -> Builder:
    return Builder(report.series.title, report.dates, report.latest)


def _note(table: SeasonTable) -> str:
    notes = render_to_string("series/rules.html", {"season": table.season}).split()
    if any(not night.counts for row in table.rows for night in row.nights):
        notes.append(_("Dropped nights are in brackets."))
    if len(table.nights) > _MOST_NIGHTS:
        sentence = _("The sums are over all %(all)d nights, and the latest %(shown)d are shown.")
        notes.append(sentence % {"all": len(table.nights), "shown": _MOST_NIGHTS})
    notes += render_to_string("series/left_out.html", {"table": table, "all": True}).split()
    if table.parts_equal_sums:
        notes.append(_("Equal sums are ranked by the best night, then the next best."))
    return " ".join(notes)
