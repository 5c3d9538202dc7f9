"""The results and every sheet as one HTML file, which asks nothing of any server."""

import re
from base64 import b64encode
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from tournaments.core.access import VisibleScores
from tournaments.events.letterhead import date_and_venue, how_far, sitting_titles
from tournaments.events.logos import logo_of
from tournaments.exporting.sheet_rows import row_writer
from tournaments.models import Event
from tournaments.sheets.table_sheet import sheets_of
from tournaments.standings.clubs import club_table, has_club_table
from tournaments.standings.prizes import awards
from tournaments.standings.ranking import standings
from tournaments.standings.rows import sections
from tournaments.standings.settled_ties import settled_by_hand

_CSS = Path(settings.PACKAGE, "static", "css")


def web_page(event: Event) -> bytes:
    titles, logo, rows = sitting_titles(event), logo_of(event), row_writer()
    games = sheets_of(event.tables.all())
    facts = {
        "event": event,
        "when_and_where": date_and_venue(event),
        "how_far": "" if event.finished_at else how_far(event, VisibleScores.ALL),
        "logo": logo and _data_address("image/png", logo),
        "styles": mark_safe(_styles()),
        "sections": sections(event, VisibleScores.ALL),
        "settled": settled_by_hand(event, standings(event)),
        "awards": awards(event, VisibleScores.ALL) if event.finished_at else (),
        "clubs": club_table(event, VisibleScores.ALL) if has_club_table(event) else (),
        "games": [(titles[game.table.sitting_id], game, rows(game)) for game in games],
    }
    page = render_to_string("exporting/web_page.html", facts)
    # The templates' indentation would be a fifth of a large event's file.
    return re.sub(r"\n\s+", "\n", page).encode()


def _styles() -> str:
    """The site's own stylesheets, with the pictures that they name put in."""

    def with_picture(named: re.Match[str]) -> str:
        return f'url("{_data_address("image/svg+xml", (_CSS / named[1]).read_bytes())}")'

    names = ("tokens", "base", "components", "sheet", "medals", "result", "web-page")
    css = "".join((_CSS / f"{name}.css").read_text("utf-8") for name in names)
    return re.sub(r'url\("([^"]+\.svg)"\)', with_picture, css)


def _data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
