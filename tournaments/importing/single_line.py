"""A whole list typed on one line: “Ola, Kari og Ida”."""

import re

from django.utils.translation import gettext as _

from tournaments.importing.column_contents import is_class
from tournaments.importing.exceptions import InvalidFile
from tournaments.importing.headings import is_heading
from tournaments.importing.person_names import is_club, is_name_like, is_suffix
from tournaments.importing.statuses import parse_status
from tournaments.importing.table import Row, Table
from tournaments.importing.text import is_garbled

_AND = re.compile(r"(?:^| )(?:og|and|&) ")
# A workbook has no separator, and pasted cells have tabs. Neither was typed as a line.
_SPREADSHEET_SEPARATORS = ("", "\t")


def split_single_line(table: Table) -> Table:
    """Two cells alone may be “Hansen, Ola”, so it takes three, or an “and”."""
    if len(table.rows) > 1 or table.separator in _SPREADSHEET_SEPARATORS:
        return table
    cells = [text for text in table.rows[0].texts if text]
    last = _AND.split(cells[-1])
    names = [name for name in (*cells[:-1], *last) if name]
    if (len(names) < 3 and len(last) < 2) or not all(map(_could_be_a_player, names)):
        return table
    # One full name before single words may as well be a player with a club and a town.
    if " " in names[0] and not any(" " in name for name in names[1:]):
        if table.separator == ";":
            return table
        if len(last) < 2:
            message = _("It is unclear whether this is one player or several. Give each a line.")
            raise InvalidFile(message)
    doubtful = table.rows[0].encoding_doubtful
    return Table(tuple(Row(number, (name,), doubtful) for number, name in enumerate(names, 1)))


def _could_be_a_player(text: str) -> bool:
    is_other = is_heading(text) or is_club(text) or is_suffix(text) or is_class(text)
    return (is_name_like(text) or is_garbled(text)) and not is_other and parse_status(text) is None
