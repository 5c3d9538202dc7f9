"""Tells titles in mid-list from players, and which rows each title puts in doubt."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from statistics import median_low

from tournaments.common.names import identity
from tournaments.importing import name_cells
from tournaments.importing.columns import Column
from tournaments.importing.headings import NAME_ROLES, is_heading, means_absence, normalize
from tournaments.importing.person_names import (
    is_capitalised,
    is_club,
    is_full_name,
    is_name_like,
    is_surely_club,
    name_words,
    parse_line,
)
from tournaments.importing.sections import Section, is_group
from tournaments.importing.statuses import mentions_absence, parse_status
from tournaments.importing.table import Row

_COUNT = re.compile(r"\(?\d{1,3}(?: [^\W\d_]+\.?)?\)?")
_DECORATION = re.compile(r"^[\W_]+|(?: \(\d[^)]{0,20}\))?[\W_]{0,40}$")
_EVERYONE = re.compile(
    r"(?:(?:deltaker|start|spiller)liste|delta[kg][ea]re?|pameldte|spillere|participants|players)"
    r"(?: \d+)?"
)
_NEGATION = re.compile(r"\b(?:ikke|ikkje|inte|not)\b")
# Words that are in nobody's name.
_NO_ONES_NAME = re.compile(
    r"\b(?:\w*(?:melding(?:er)?|meldte?|liste|medlem(?:mer)?|spillere|delta[kg]ere|gjester|betalte?"
    r"|kontingent|inviterte|bekreftet?|bekreftede)|(?:man|tirs|ons|tors|fre|lor|son)dag"
    r"|bare|nye|ovrige|usik(?:ker|re)|avventer|venter|svar|mangler"
    r"|only|members|guests|invited|unpaid|pending|(?:un)?confirmed)\b"
)
# Few first names are this long, and many titles are.
_LONG_WORD = 10
_FEW_ROWS = 4


@dataclass
class Titles:
    """By row number: `rows` are taken for titles, and `over` has the title that is not plain."""

    rows: dict[int, str] = field(default_factory=dict)
    plain: set[int] = field(default_factory=set)
    over: dict[int, str] = field(default_factory=dict)


def find_titles(sections: Sequence[tuple[Section, Sequence[Column]]]) -> Titles:
    """A title holds until the next, also past new headings."""
    found = Titles()
    caption = sections[0][0].caption
    current = caption if means_absence(caption) or mentions_absence(caption) else ""
    rows_under, has_parts = 0, False
    for section, columns in sections:
        shape = _Shape(section, columns, last=sections[-1][0].rows[-1].number)
        sure = {row.number for row in section.titles}
        for row in sorted([*section.rows, *section.titles], key=attrgetter("number")):
            text = shape.text_of(row)
            if shape.is_plain_title(row):
                found.plain.add(row.number)
                # A class right under “Waiting list” is a part of it, and so is the next class.
                has_parts = has_parts or (bool(current) and not rows_under)
                if not has_parts or parse_status(text) or _EVERYONE.fullmatch(normalize(text)):
                    current, has_parts = "", False
            elif row.number in sure or shape.is_title(row):
                if row.number not in sure:
                    found.rows[row.number] = text
                current, rows_under, has_parts = text, 0, False
            else:
                rows_under += 1
                if current:
                    found.over[row.number] = current
    return found


class _Shape:
    """What the players' rows of a section look like. A title is a row that looks otherwise."""

    def __init__(self, section: Section, columns: Sequence[Column], last: int) -> None:
        rows = section.rows
        self.roles = {column.index: column.role for column in columns}
        self.name_columns = [index for index, role in self.roles.items() if role in NAME_ROLES]
        self.groups = {
            normalize(text)
            for index, role in self.roles.items()
            if role in ("club", "category")
            for text in {row.text(index) for row in rows if not row.has_one_cell}
        } - {""}
        names = [self._name(row) for row in rows]
        self.times = Counter(identity(name, "") for name in names)
        self.full_names = sum(len(name_words(name)) > 1 for name in names) >= len(rows) / 2
        self.capitalised = sum(map(is_capitalised, names)) > len(rows) / 2
        self.capitals = sum(map(str.isupper, names)) > len(rows) / 2
        self.wide = sum(not row.has_one_cell for row in rows) >= len(rows) / 2
        lines = [row.first_text for row in rows if row.has_one_cell]
        self.numbered = sum(bool(parse_line(line).number) for line in lines) > len(rows) / 2
        self.by_club = any(row.has_one_cell and is_surely_club(self._name(row)) for row in rows)
        self.all_but_one_numbered = (
            len(rows) > _FEW_ROWS
            and len(lines) == 1
            and any(
                sum(bool(row.text(index)) for row in rows) == len(rows) - 1
                for index, role in self.roles.items()
                if role == "number"
            )
            and "club" in self.roles.values()
        )
        self.first, self.last = rows[0].number, last
        self.above_lone_cell = {row.number for row, after in pairwise(rows) if after.has_one_cell}
        numbers = sorted(row.number for row in (*rows, *section.titles))
        gaps = {after: after - before for before, after in pairwise(numbers)}
        usual = median_low(gaps.values()) if gaps else 1
        self.set_apart = {number for number, gap in gaps.items() if gap > usual}

    def text_of(self, row: Row) -> str:
        return row.first_text if self._holds_one_text(row) else self._name(row)

    def is_plain_title(self, row: Row) -> bool:
        """A class or a club, or a word for all who play."""
        if not row.has_one_cell:
            return self._lacks_details(row) and self.full_names and is_group(self._name(row))
        text = _DECORATION.sub("", row.first_text[:200])
        if is_group(text) or _EVERYONE.fullmatch(normalize(text)):
            return True
        if mentions_absence(text) or not self._may_be_title(row) or row.number == self.last:
            return False
        # A club in its own column, after an empty name, is a row that has lost its name.
        if row.filled_columns[0] > max(self.name_columns):
            return False
        if normalize(text) in self.groups:
            return True
        text = re.sub(r"(?i)^(?:klubb|club): ", "", text)
        if not (is_club(text) and is_name_like(text) and is_capitalised(text)):
            return False
        # A known club with another word before or after it.
        words = normalize(text).split()
        if len(words) > 2 and not self.groups.isdisjoint(map(" ".join, (words[1:], words[:-1]))):
            return False
        stands_out = row.first_text != text or (self.by_club and self._is_set_apart(row))
        return is_surely_club(text) or stands_out

    def is_title(self, row: Row) -> bool:
        if not self._holds_one_text(row):
            return self._lacks_details(row) and self._reads_as_title(row)
        if not self._may_be_title(row):
            return False
        apart, column = row.number in self.set_apart, row.filled_columns[0]
        is_last = row.number == self.last
        if is_last and (column not in self.name_columns or name_cells.is_no_name(row.first_text)):
            return False
        if column not in self.name_columns:
            before_names = column < min(self.name_columns) and self.roles.get(column) != "club"
            return apart or before_names or mentions_absence(row.first_text)
        line = parse_line(row.first_text)
        name = name_cells.without_remark(line.name)
        if self._has_words_of_a_title(line.name, name):
            return True
        if line.number or name_cells.several_names(line.name):
            return False
        if name != line.name and (is_last or is_full_name(name)):
            return False
        return self._looks_otherwise(row, line.name, name)

    def _has_words_of_a_title(self, text: str, name: str) -> bool:
        """`name` is the text without any remark, as “Junior” in “Junior (called off)”."""
        of_group = is_group(name) or is_surely_club(name) or normalize(name) in self.groups
        return bool(
            (means_absence(text.split()[0]) and ":" not in text and text[0].isalpha())
            or mentions_absence(name)
            or _NEGATION.search(normalize(name))
            or (_NO_ONES_NAME.search(normalize(name)) and len(name.split()) == 2)
            or (of_group and name != text)
            or (self.by_club and is_club(name))
        )

    def _looks_otherwise(self, row: Row, text: str, name: str) -> bool:
        apart, is_last = row.number in self.set_apart, row.number == self.last
        words = name_words(name)
        if not name[:1].isalpha():
            return (apart and not name[-1].isalnum()) or _is_ruled(name)
        if self.times[identity(text, "")] > 1 or name.upper() == name.lower():
            return False
        if len(words) < 2 and self.full_names:
            odd = len(name.split()[0]) >= _LONG_WORD or (name.isupper() and not self.capitals)
            among_details = (self.wide or self.numbered) and not is_last
            return bool(apart or odd or among_details or re.search(r"\(\d", text))
        if not is_capitalised(name) and self.capitalised:
            return apart or not name.islower() or (self.wide and len(words) > 2)
        if self.all_but_one_numbered and not is_last:
            return True
        alone = (self.wide and row.number not in self.above_lone_cell) or self.numbered
        return apart and ((alone and not is_last) or (name.isupper() and not self.capitals))

    def _lacks_details(self, row: Row) -> bool:
        """A row number or a formula may run down the whole sheet, past the titles too."""
        beside = {self.roles.get(index) for index in row.filled_columns} - {*NAME_ROLES}
        return "club" in self.roles.values() and beside <= {"number", "status", "paid", "ignored"}

    def _reads_as_title(self, row: Row) -> bool:
        """With other cells beside it, it takes more than an odd name."""
        text = self._name(row)
        name = name_cells.without_remark(text)
        if is_full_name(name) or name_cells.is_placeholder(name) or name_cells.several_names(text):
            return means_absence(name)
        counted = bool(re.search(r"\(\d|:$", text))
        apart = row.number in self.set_apart and self.full_names and self.capitalised
        return counted or mentions_absence(name) or (apart and not name.islower())

    def _is_set_apart(self, row: Row) -> bool:
        return row.number in self.set_apart or row.number <= self.first

    def _may_be_title(self, row: Row) -> bool:
        """It has words that can be read."""
        text = row.first_text
        return not (
            name_cells.is_placeholder(text)
            or name_cells.is_total(text)
            or row.is_garbled(row.filled_columns[0])
        )

    def _holds_one_text(self, row: Row) -> bool:
        """Beside a title there may be a count, a column's heading, or the title once more."""
        first, *rest = row.filled_columns
        return all(
            row.text(index) == row.text(first)
            or (self.roles.get(index) == "club" and _is_label(row.text(index)))
            for index in rest
        ) or (first in self.name_columns and means_absence(row.first_text))

    def _name(self, row: Row) -> str:
        return parse_line(" ".join(filter(None, map(row.text, self.name_columns)))).name


def _is_label(text: str) -> bool:
    return bool(_COUNT.fullmatch(text)) or (is_heading(text) and " " not in text)


def _is_ruled(text: str) -> bool:
    """As “--- Reserves ---”."""
    return text[:1] in "-–—=*_#~[" and text[-1] in "-–—=*_#~]"
