"""A whole list typed on one line: “Ola, Kari og Ida”."""

import re

from tournaments.importing.guessing import is_class
from tournaments.importing.headings import is_heading
from tournaments.importing.person_names import is_club, is_suffix, is_wording
from tournaments.importing.statuses import answer
from tournaments.importing.table import Row, Table

_AND = re.compile(r"(?:^| )(?:og|and|&) ")


def a_row_each(table: Table) -> Table:
    """Two cells alone may be “Hansen, Ola”, so it takes three, or an “and”."""
    if len(table.rows) > 1:
        return table
    cells = [text for text in table.rows[0].texts if text]
    last = _AND.split(cells[-1])
    names = [name for name in (*cells[:-1], *last) if name]
    if (len(names) < 3 and len(last) < 2) or not all(map(_could_be_a_player, names)):
        return table
    return Table(tuple(Row(number, (name,)) for number, name in enumerate(names, 1)), table.name)


def _could_be_a_player(text: str) -> bool:
    is_other = is_heading(text) or is_club(text) or is_suffix(text) or is_class(text)
    return is_wording(text) and not is_other and answer(text) is None
