"""An archive's results, and where those that it states differ from what its rounds give."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from django.utils.translation import gettext as _

from scoring.ranking import Game, SeatResult, Standing
from tournaments.archiving import unpacking
from tournaments.archiving.format import ClubRow, Results, Row, Winner
from tournaments.archiving.unpacking import Unpacked, place
from tournaments.models import Event, Prize, Seat
from tournaments.standings.clubs import ranked_clubs
from tournaments.standings.games import seat_result, who_played
from tournaments.standings.prizes import awards_of
from tournaments.standings.ranking import Played, Standings, ranked, row_data

_SEAT_FIGURES = ("points", "made", "kept_points")


def differences(unpacked: Unpacked) -> Iterator[str]:
    """Rounds that break the rules give no results, so with any of those only they are named."""
    if unpacked.faults:
        yield from unpacked.faults
        return
    yield from differences_at_tables(unpacked.games)

    stated = unpacked.archive.results
    field = unpacked.event, unpacked.stages, unpacked.players, _games(unpacked)
    standings = ranked(*field, rank_every_entrant=unpacked.archive.version == 1)
    found = results_of(unpacked.event, standings, unpacked.prizes)
    for index in range(max(len(stated.stages), len(found.stages))):
        rows = [one.stages[index] if index < len(one.stages) else [] for one in (stated, found)]
        yield from _compare(unpacked, _("Stage %(number)d") % {"number": index + 1}, *rows)
    yield from _compare(unpacked, _("The final result"), stated.final, found.final)
    # These follow from the final result, so a fault there is named only once.
    if stated.final == found.final:
        yield from _compare_clubs(stated.clubs, found.clubs or [])
        yield from _compare_prizes(unpacked, stated.prizes, found.prizes or [])


def differences_at_tables(games: Sequence[unpacking.Game]) -> Iterator[str]:
    for game in games:
        for written, seat in zip(game.written.seats, game.seats, strict=True):
            for figure in _SEAT_FIGURES:
                if (said := getattr(written, figure)) != (counted := getattr(seat, figure)):
                    yield _difference(place(game.table), seat.player.label, figure, said, counted)


def _compare_clubs(stated: list[ClubRow] | None, found: list[ClubRow]) -> Iterator[str]:
    if stated is not None and stated != found:
        row = next(one or other for one, other in zip_longest(stated, found) if one != other)
        yield _("The club table: the row of “%(club)s” is not what the result gives.") % {
            "club": row.club
        }


def _compare_prizes(
    unpacked: Unpacked, stated: list[list[Winner]] | None, found: list[list[Winner]]
) -> Iterator[str]:
    if stated is None:
        return
    if len(stated) != len(found):
        yield _("The winners are not those of the prize list.")
        return
    for prize, said, counted in zip(unpacked.prizes, stated, found, strict=True):
        if said != counted:
            sentence = _("The prize “%(title)s”: the winners are not those that the result gives.")
            yield sentence % {"title": prize.title}


def _games(unpacked: Unpacked) -> Iterator[Played]:
    adjusted = Counter[tuple[int, int]]()
    for adjustment in unpacked.archive.adjustments:
        adjusted[adjustment.sitting, adjustment.player] += adjustment.points
    for game in unpacked.games:
        table, sitting = game.table, game.table.sitting
        results = tuple(
            _result(seat, adjusted[sitting.number, seat.player.number]) for seat in game.seats
        )
        counted = who_played((seat.player.number, seat.left_after) for seat in game.seats)
        yield Played(
            sitting.stage.number,
            [result.player for result in results],
            Game(results, table.finished) if table.counts else None,
            counted if table.counts else (),
            awaiting_card=False,
            unchecked=table.unchecked,
        )


def _result(seat: Seat, adjusted: int) -> SeatResult:
    return seat_result(seat.player.number, seat.points, seat.made, seat.kept_points, adjusted)


def _compare(
    unpacked: Unpacked, where: str, stated: Sequence[Row], found: Sequence[Row]
) -> Iterator[str]:
    if stated == found:
        return
    said, counted = ({row.number: row for row in rows} for rows in (stated, found))
    if len(said) < len(stated) or (said == counted):
        yield _("%(where)s: the rows are repeated or out of order.") % {"where": where}
    for number in counted | said:
        player = unpacked.players.get(number)
        facts = {"where": where, "name": player.label if player else f"#{number}"}
        if number not in said:
            yield _("%(where)s: %(name)s is missing.") % facts
        elif number not in counted:
            yield _("%(where)s: %(name)s does not belong there.") % facts
        else:
            for figure in Row.__struct_fields__:
                pair = getattr(said[number], figure), getattr(counted[number], figure)
                if pair[0] != pair[1]:
                    yield _difference(where, facts["name"], figure, *pair)


def _difference(where: str, name: str, figure: str, said: object, counted: object) -> str:
    sentence = _("%(where)s, %(name)s: “%(figure)s” is %(said)s, but the rounds give %(counted)s.")
    facts = {"where": where, "name": name, "figure": figure, "said": said, "counted": counted}
    return sentence % facts


def results_of(event: Event, standings: Standings, prizes: Sequence[Prize]) -> Results:
    def rows(listed: Sequence[Standing]) -> list[Row]:
        return [Row(**row_data(row, standings)) for row in listed]

    return Results(
        rows(standings.result),
        [rows(stage) for stage in standings.by_stage],
        [
            ClubRow(row.rank, row.club, row.score, list(row.players))
            for row in ranked_clubs(standings, event.club_size)
        ],
        [
            [
                Winner(one.place, one.player.number)
                if one.player
                else Winner(one.place, club=one.label)
                for one in award.winners
            ]
            for award in awards_of(event, standings, prizes)
        ],
    )
