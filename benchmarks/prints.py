"""The long lists beside one plain WeasyPrint table, and filled-in cards beside empty ones."""

import gc
import sys
import time
from collections.abc import Callable, Sequence
from html import escape

from benchmarks.championship import SITTINGS
from benchmarks.figures import Figure
from tournaments.core.access import VisibleScores
from tournaments.models import Event, Seat
from tournaments.printing import cards, results, seating
from tournaments.printing.document import Document
from tournaments.printing.renderer import pdf_browser
from tournaments.sheets.table_sheet import with_players
from tournaments.standings.rows import sections

_Rows = Sequence[Sequence[object]]

# The baseline is slow, so it is timed on this many rows and scaled up.
_BASELINE_ROWS = 500
_PLAIN_STYLE = """<style>
@page { size: A4; margin: 10mm }
table { width: 100%; border-collapse: collapse; font: 10pt sans-serif }
td { border-bottom: 1px solid }
</style>"""


def lists_and_filled_cards(event: Event) -> list[Figure]:
    """Processor time from the database to the PDF, with WeasyPrint loaded in this process."""
    if pdf_browser() != "":
        print("Prints are left out, since WeasyPrint cannot find Pango.", file=sys.stderr)
        return []
    first, played, last = (event.sittings.get(number=n) for n in (1, SITTINGS - 1, SITTINGS))
    seats = list(with_players(Seat.objects.filter(sitting__event=event)))
    seated = [seat for seat in seats if seat.sitting_id == last.pk]
    lists: dict[str, tuple[Callable[[], Document], _Rows]] = {
        "Standings": (
            lambda: results.results(event, VisibleScores.ALL, stage=1),
            [
                (row.rank, row.player.label, row.player.club, row.remarks, *row.values)
                for section in sections(event, VisibleScores.ALL, stage=1)
                for row in section.rows
            ],
        ),
        "Seating by name": (
            lambda: seating.by_name(event, last),
            [
                (s.player.label, s.player.club, s.player.number, s.table.number, s.position)
                for s in seated
            ],
        ),
        "Seating by table": (
            lambda: seating.by_table(event, last),
            [(s.table.number, s.position, s.player.label, s.player.number) for s in seated],
        ),
        f"Slips for {SITTINGS} sittings": (
            lambda: seating.slips(event, first),
            [(s.player.label, s.sitting.number, s.table.number, s.position) for s in seats],
        ),
    }
    _seconds(lambda: cards.filled_cards(event, played.tables.filter(number=1)))
    figures = [
        Figure(
            f"{name} as PDF", len(rows) / _seconds(build), "rows a second", _plain(rows), at_least=4
        )
        for name, (build, rows) in lists.items()
    ]
    tables = played.tables.all()
    empty = _seconds(lambda: cards.score_cards(event, tables, "http://hall.example:8000"))
    filled = _seconds(lambda: cards.filled_cards(event, tables))
    return [*figures, Figure(f"{tables.count()} filled-in cards", filled, "s", empty, at_most=3)]


def _seconds(build: Callable[[], Document]) -> float:
    from tournaments.printing.pdf_writer import write_pdf

    gc.collect()
    start = time.process_time()
    write_pdf(build(), lambda _pages_done: None)
    return time.process_time() - start


def _plain(rows: _Rows) -> float:
    """Rows a second as one table, with no heading, no page numbers and no fitting of names."""
    import weasyprint

    lines = [
        "<tr>" + "".join(f"<td>{escape(str(cell))}" for cell in row)
        for row in rows[:_BASELINE_ROWS]
    ]
    weasyprint.HTML(string=f"{_PLAIN_STYLE}<table>{lines[0]}</table>").write_pdf()
    gc.collect()
    start = time.process_time()
    weasyprint.HTML(string=f"{_PLAIN_STYLE}<table>{''.join(lines)}</table>").write_pdf()
    return len(lines) / (time.process_time() - start)
