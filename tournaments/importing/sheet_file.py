"""Reads one game from a file with a row for each player and round, and finds every fault."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring import errors
from scoring import sheet as sheets
from scoring.cards import Trump
from scoring.rules import Deal, Rules
from scoring.sheet import Entry, Sheet
from tournaments.common import limits
from tournaments.common.error_messages import explain
from tournaments.importing import sheet_rows
from tournaments.importing.exceptions import InvalidFile
from tournaments.importing.headings import normalize
from tournaments.importing.sheet_rows import Fault, SheetRow, round_fault
from tournaments.importing.table import excerpt, parse_integer

_TRUMPS = {
    Trump.CLUBS: "clubs?|klover|[♣♧]",
    Trump.DIAMONDS: "diamonds?|ruter|[♦♢]",
    Trump.HEARTS: "hearts?|hjerter|[♥♡❤]",
    Trump.SPADES: "spades?|spar|[♠♤]",
    Trump.NONE: "none|no ?trumps?|nt|grand|ingen(?: trumf)?|uten trumf|[-–—]",
}


@dataclass(frozen=True)
class SheetFile:
    players: tuple[str, ...]
    sheet: Sheet
    # They are not stored and do not change the score, so they are no fault.
    garbled_names: tuple[str, ...]


class SheetFaults(InvalidFile):
    """Everything that is wrong with the game, in the order of its rounds."""

    def __init__(self, faults: Iterable[str]) -> None:
        self.faults = tuple(faults)
        super().__init__("\n".join(self.faults))


def read_sheet_file(
    data: bytes, rules: Rules, first_dealer: int = 1, *, ruling: bool = False, encoding: str = ""
) -> SheetFile:
    """A `ruling` lets bids that add up to the cards stand, and is kept with just those rounds."""
    faults: list[Fault] = []
    lines = sheet_rows.read_sheet_rows(data, encoding, faults)
    players, seats = sheet_rows.assign_seats(lines, faults)
    entries = []
    if problem := _table_error(players, rules, first_dealer):
        faults.append((0, problem))
    else:
        blank = Sheet(rules, len(players), first_dealer)
        rounds = defaultdict(list)
        for line in lines:
            rounds[line.round].append(line)
        # A form may list rounds that were never played.
        played = {line.round for line in lines if line.bid or line.tricks}
        scheduled = {deal.number for deal in blank.schedule}
        for number in played - scheduled:
            faults.append((number, explain(errors.NoSuchRound(number, len(scheduled)))))
        last = max(played & scheduled, default=0)
        for deal in blank.schedule[:last]:
            if deal.number in played:
                reader = _RoundReader(deal, players, faults)
                entries.append(reader.read(rounds[deal.number], seats, deal.number == last, ruling))
            else:
                message = _("it is missing, and a later round is there.")
                faults.append(round_fault(deal.number, message))
    if faults:
        raise SheetFaults(message for _round, message in sorted(faults, key=lambda one: one[0]))
    garbled = tuple(dict.fromkeys(line.player for line in lines if line.garbled))
    sheet = Sheet(rules, len(players), first_dealer, tuple(entries))
    return SheetFile(tuple(players), sheet, garbled)


def _table_error(players: Sequence[str], rules: Rules, first_dealer: int) -> str | None:
    if not players:
        return _("The sheet has no rounds.")
    try:
        rules.ladder(len(players))
    except errors.TableSizeNotAllowed as refusal:
        names = ", ".join(map(excerpt, players[: 2 * rules.max_players]))
        return f"{explain(refusal)} " + _("The sheet has: %(names)s.") % {"names": names}
    if len(longest := max(players, key=len)) > limits.NAME_LENGTH:
        params = {"text": excerpt(longest), "most": limits.NAME_LENGTH}
        return _("“%(text)s” is longer than %(most)d characters.") % params
    if not 1 <= first_dealer <= len(players):
        return _("The first dealer must be a seat from 1 to %(most)d.") % {"most": len(players)}
    return None


@dataclass
class _RoundReader:
    deal: Deal
    players: Sequence[str]
    faults: list[Fault]

    def read(
        self, lines: list[SheetRow], seats: Mapping[int, int], last: bool, ruling: bool
    ) -> Entry:
        """The round as far as it can be read. It is sound only if no fault was added."""
        seated = self._row_by_seat(lines, seats)
        bids = self._numbers(
            {seat: line.bid for seat, line in seated.items()},
            missing=_("%(name)s has no bid."),
            unreadable=_("the bid of %(name)s is “%(text)s”, which is not a whole number."),
        )
        tricks = None
        if any(line.tricks for line in lines):
            tricks = self._numbers(
                {seat: line.tricks for seat, line in seated.items()},
                missing=_("the tricks of %(name)s are missing."),
                unreadable=_("the tricks of %(name)s are “%(text)s”, which is not a whole number."),
            )
        elif not last:
            self._add_rule_fault(
                errors.RoundOutOfOrder(self.deal.number, incomplete=self.deal.number)
            )
        trump = self._trump(lines)

        # What could not be read stands as 0, so that the rest is checked; its sum means nothing.
        entry = Entry(
            self._in_seat_order(bids),
            None if tricks is None else self._in_seat_order(tricks),
            trump,
        )
        waived = False
        for found in sheets.faults(self.deal, len(self.players), entry):
            match found:
                case errors.BidsEqualCards() if ruling or len(bids) < len(self.players):
                    waived = True
                case errors.TricksDoNotAddUp() if len(tricks or ()) < len(self.players):
                    pass
                case errors.TrumpRequired() if any(line.trump for line in lines):
                    pass
                case _:
                    self._add_rule_fault(found)
        return Entry(entry.bids, entry.tricks, self.deal.trump or trump, ruling=waived)

    def _row_by_seat(self, lines: list[SheetRow], seats: Mapping[int, int]) -> dict[int, SheetRow]:
        seated = {}
        for seat, name in enumerate(self.players, 1):
            own = [line for line in lines if seats.get(line.row) == seat]
            if len(own) == 1:
                seated[seat] = own[0]
            elif own:
                message = _(
                    "%(name)s has more than one row (%(rows)s). Namesakes need a seat column."
                )
                self._add_fault(
                    message, name=name, rows=excerpt(", ".join(str(o.row) for o in own))
                )
            else:
                self._add_fault(_("%(name)s has no row."), name=name)
        return seated

    def _numbers(self, cells: Mapping[int, str], missing: str, unreadable: str) -> dict[int, int]:
        numbers = {}
        for seat, text in cells.items():
            if (number := parse_integer(text)) is None:
                message = unreadable if text else missing
                self._add_fault(message, name=self.players[seat - 1], text=excerpt(text))
            else:
                numbers[seat] = number
        return numbers

    def _trump(self, lines: list[SheetRow]) -> Trump | None:
        trumps_found: dict[Trump, str] = {}
        for text in dict.fromkeys(line.trump for line in lines if line.trump):
            normalized = normalize(text) or text.rstrip("\ufe0e\ufe0f")
            trump = next(
                (one for one, known in _TRUMPS.items() if re.fullmatch(known, normalized)), None
            )
            if trump:
                trumps_found.setdefault(trump, text)
            else:
                message = _("the trump “%(text)s” is not clubs, diamonds, hearts, spades or none.")
                self._add_fault(message, text=excerpt(text))
        # A dash under the first row's suit only says that there is nothing to add.
        if len(trumps_found) > 1 and not normalize(trumps_found.get(Trump.NONE, "none")):
            del trumps_found[Trump.NONE]
        if len(trumps_found) > 1:
            trumps = ", ".join(trumps_found.values())
            self._add_fault(_("the rows disagree about the trump: %(trumps)s."), trumps=trumps)
            return None
        return next(iter(trumps_found), None)

    def _in_seat_order(self, numbers: Mapping[int, int]) -> tuple[int, ...]:
        return tuple(numbers.get(seat, 0) for seat in range(1, len(self.players) + 1))

    def _add_fault(self, message: str, **params: object) -> None:
        self.faults.append(round_fault(self.deal.number, message, **params))

    def _add_rule_fault(self, found: errors.RoundFault) -> None:
        self.faults.append((found.round, explain(found, self.players)))
