"""250 score cards, beside the same cards as one plain WeasyPrint table a page."""

import sys
import time
from contextlib import closing
from html import escape

from benchmarks.championship import SITTINGS
from benchmarks.figures import Figure
from tournaments.models import Event, Sitting
from tournaments.printing.cards import score_cards
from tournaments.printing.renderer import Renderer
from tournaments.sheets.table_sheet import sheets_of

# The baseline is slow and the same for every page, so it is timed on these and scaled up.
_BASELINE_PAGES = 50
_PLAIN_STYLE = """<style>
@page { size: A4; margin: 10mm }
table { width: 100%; border-collapse: collapse; break-after: page; font: 8pt sans-serif }
td, th { height: 8mm; border: 1px solid }
</style>"""


def printing(event: Event) -> list[Figure]:
    """From the database to the PDF, with a renderer that has started."""
    sitting, site = event.sittings.get(number=SITTINGS), "http://hall.example:8000"
    with closing(Renderer()) as renderer:
        if not renderer.works:
            print("Score cards are left out, since WeasyPrint cannot find Pango.", file=sys.stderr)
            return []
        renderer.render(score_cards(event, sitting.tables.filter(number=1), site), _ignore)
        start = time.perf_counter()
        document = score_cards(event, sitting.tables.all(), site)
        renderer.render(document, _ignore)
        seconds = time.perf_counter() - start
    cards, plain = len(document.pages), 1 / _seconds_a_plain_page(sitting)
    return [Figure(f"{cards} score cards", cards / seconds, "a second", plain, at_least=8)]


def _seconds_a_plain_page(sitting: Sitting) -> float:
    """Names, rounds and empty boxes in one table, with no QR code and no suit symbols."""
    import weasyprint

    pages = []
    for game in sheets_of(sitting.tables.filter(number__lte=_BASELINE_PAGES)):
        names = "".join(f"<th colspan=3>{escape(name)}" for name in game.labels)
        headings = "<th>Bid<th>Tricks<th>Total" * len(game.seats)
        rounds = "".join(
            f"<tr><td>{deal.number}<td>{deal.cards}<td>{deal.trump or ''}<td>{deal.dealer}"
            + "<td><td><td>" * len(game.seats)
            for deal in game.sheet.schedule
        )
        pages.append(
            f"<table><tr><th colspan=4>Table {game.table.number}{names}"
            f"<tr><th>Round<th>Cards<th>Trump<th>Dealer{headings}{rounds}</table>"
        )
    weasyprint.HTML(string=_PLAIN_STYLE + pages[0]).write_pdf()
    start = time.perf_counter()
    weasyprint.HTML(string=_PLAIN_STYLE + "".join(pages)).write_pdf()
    return (time.perf_counter() - start) / len(pages)


def _ignore(pages_done: int) -> None:
    pass
