"""A season's table as rows of plain values."""

from django.utils.translation import gettext as _

from scoring.series import SeasonRow
from tournaments.exporting.lists import Cell, Listing
from tournaments.series.table import SeasonTable


def season_listing(table: SeasonTable) -> Listing:
    """A column for each night. The last column names a person's dropped nights."""
    dates = [night.date.isoformat() for night in table.nights]

    def cells(row: SeasonRow) -> list[Cell]:
        person = table.people[row.person]
        scores: list[Cell] = [None] * len(dates)
        for night in row.nights:
            scores[night.night] = night.score
        dropped = ", ".join(dates[night.night] for night in row.nights if not night.counts)
        return [row.rank, person.name, person.club, row.score, len(row.nights), *scores, dropped]

    headings = [_("Rank"), _("Name"), _("Club"), _("Sum"), _("Nights"), *dates, _("Dropped nights")]
    return Listing(_("Season table"), headings, [cells(row) for row in table.rows])
