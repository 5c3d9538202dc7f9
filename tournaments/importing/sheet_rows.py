"""Finds the rows of a sheet file, and tells whose they are."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.common.names import identity
from tournaments.importing.exceptions import InvalidFile
from tournaments.importing.files import read_tables
from tournaments.importing.headings import normalize
from tournaments.importing.table import HEADER_SEARCH_ROWS, Row, excerpt, parse_integer, quoted

_HEADINGS = {
    "round": r"(?:round|runde|rnd)(?: ?(?:nr|no|nummer|number|#))?",
    "player": r"(?:player|spiller|deltaker)(?: ?(?:name|navn))?|name|navn",
    "bid": r"bids?|melding(?:er)?|meldt|meldte stikk|bud|tricks bid",
    "tricks": r"tricks?(?: taken| won)?|taken|(?:antall )?stikk(?: tatt)?|tatte stikk|tatt",
    "trump": r"trumps?(?: suit)?|trumf(?:farge)?",
    "seat": r"(?:seat|sete)(?: ?(?:nr|no|nummer|number|#))?",
}
_REQUIRED = ("round", "player", "bid", "tricks")
_TOTAL = re.compile(r"(?i)(?:sum|total|totals|totalt|i alt):?")
_ROUND_WORD = re.compile(r"(?i)^(?:round|runde|r) ?")
_MIN_ROUNDS_TO_SPOT_MISSPELLING = 3

# A sentence, and the round it is sorted by.
Fault = tuple[int, str]


@dataclass(frozen=True)
class SheetRow:
    """One player's round, as written."""

    row: int
    round: int
    player: str
    bid: str
    tricks: str
    trump: str
    seat: str
    garbled: bool

    @property
    def player_key(self) -> str:
        return identity(self.player, "")


def round_fault(number: int, message: str, **params: object) -> Fault:
    return number, _("Round %(round)d: %(fault)s") % {"round": number, "fault": message % params}


def read_sheet_rows(data: bytes, encoding: str, faults: list[Fault]) -> list[SheetRow]:
    """A round's number need only stand on its first row, as it does in merged cells."""
    columns, rows = _find_table(data, encoding)
    lines = []
    number: int | None = None
    unreadable = False
    for row in rows:
        cells = {field: row.text(columns.get(field)) for field in _HEADINGS}
        round_text = cells.pop("round")
        given = parse_integer(_ROUND_WORD.sub("", round_text))
        if len(row.filled_columns) == 1 and not (cells["bid"] or cells["tricks"]):
            number = number if given is None else given
            continue
        if _field_of(round_text) == "round" or _TOTAL.fullmatch(round_text):
            continue
        if not round_text and (_TOTAL.fullmatch(cells["player"]) or not any(cells.values())):
            continue
        if round_text:
            unreadable = given is None
            number = number if given is None else given
        if number is None or unreadable:
            name = excerpt(cells["player"]) or "?"
            message = _("Row %(row)d (%(name)s): “%(text)s” is not the number of a round.")
            params = {"row": row.number, "name": name, "text": excerpt(round_text)}
            faults.append((number or 0, message % params))
        elif not cells["player"]:
            faults.append(round_fault(number, _("row %(row)d has no player."), row=row.number))
        else:
            garbled = row.is_garbled(columns["player"])
            lines.append(SheetRow(row.number, number, **cells, garbled=garbled))
    return lines


def assign_seats(lines: list[SheetRow], faults: list[Fault]) -> tuple[list[str], dict[int, int]]:
    """The names in seat order, and the seat of each row that has one."""
    if any(line.seat for line in lines):
        return _by_seat_column(lines, faults)
    misspelt = _in_one_round_only(lines)
    names: dict[str, str] = {}
    for line in lines:
        if line.player_key in misspelt:
            message = _("%(name)s (row %(row)d) is in no other round. Is the name misspelt?")
            faults.append(round_fault(line.round, message, name=excerpt(line.player), row=line.row))
        else:
            names.setdefault(line.player_key, line.player)
    seats = {key: seat for seat, key in enumerate(names, 1)}
    rows = {line.row: seats[line.player_key] for line in lines if line.player_key in seats}
    return list(names.values()), rows


def _in_one_round_only(lines: list[SheetRow]) -> set[str]:
    """Names in one round only, which would otherwise put a fault in every other round."""
    rounds = defaultdict(set)
    for line in lines:
        rounds[line.player_key].add(line.round)
    if all(len(played) < _MIN_ROUNDS_TO_SPOT_MISSPELLING for played in rounds.values()):
        return set()
    return {key for key, played in rounds.items() if len(played) == 1}


def _by_seat_column(lines: list[SheetRow], faults: list[Fault]) -> tuple[list[str], dict[int, int]]:
    claims = Counter((parse_integer(line.seat) or 0, line.player_key) for line in lines)
    holders: dict[int, str] = {}
    for (seat, key), _count in claims.most_common():
        if seat > 0:
            holders.setdefault(seat, key)
    seats_of = defaultdict(list)
    for seat, key in holders.items():
        seats_of[key].append(seat)
    names: dict[int, str] = {}
    rows = {}
    for line in lines:
        own = seats_of[line.player_key]
        seat = own[0] if len(own) == 1 and not line.seat else parse_integer(line.seat) or 0
        if seat in own:
            names.setdefault(seat, line.player)
            rows[line.row] = seat
            continue
        if seat in holders:
            message = _("%(name)s (row %(row)d) has seat %(text)s, which is another player's.")
        else:
            message = _("%(name)s (row %(row)d) has “%(text)s” where a seat's number should be.")
        params = {"name": excerpt(line.player), "row": line.row, "text": excerpt(line.seat)}
        faults.append(round_fault(line.round, message, **params))
    order = {seat: place for place, seat in enumerate(sorted(names), 1)}
    if any(seat != place for seat, place in order.items()):
        message = _("The seats must be numbered from 1 without a gap, but are %(seats)s.")
        faults.append((0, message % {"seats": excerpt(", ".join(map(str, order)))}))
    return [names[seat] for seat in order], {row: order[seat] for row, seat in rows.items()}


def _field_of(text: str) -> str | None:
    key = normalize(text)
    return next((field for field, known in _HEADINGS.items() if re.fullmatch(known, key)), None)


def _find_table(data: bytes, encoding: str) -> tuple[dict[str, int], tuple[Row, ...]]:
    """Where each column is, and the rows under the headings."""
    tables = read_tables(data, lambda text: _field_of(text) is not None, encoding)
    candidates = [
        (table, index, [_field_of(text) for text in row.texts])
        for table in tables
        for index, row in enumerate(table.rows[:HEADER_SEARCH_ROWS])
    ]
    table, index, found = max(candidates, key=lambda one: len(set(one[2]) & set(_REQUIRED)))
    if missing := [field for field in _REQUIRED if field not in found]:
        texts = [quoted(text) for text in table.rows[index].texts if text]
        raise InvalidFile(
            _(
                "A sheet needs the columns round, player, bid and tricks (or runde, spiller, "
                "melding and stikk). Missing: %(missing)s. Found: %(headings)s."
            )
            % {"missing": ", ".join(missing), "headings": ", ".join(texts)}
        )
    if duplicated := [field for field in _HEADINGS if found.count(field) > 1]:
        message = _("More than one column could hold the same thing: %(columns)s. Choose one.")
        raise InvalidFile(message % {"columns": ", ".join(duplicated)})
    for other, start, headings in candidates:
        if other is not table and set(headings) >= set(_REQUIRED) and other.rows[start + 1 :]:
            message = _("The sheets “%(first)s” and “%(second)s” both hold a game. Keep one.")
            raise InvalidFile(message % {"first": table.name, "second": other.name})
    columns = {field: column for column, field in enumerate(found) if field}
    return columns, table.rows[index + 1 :]
