"""An event whose laptop is lost: the play that reached the server, and all that it had before."""

from itertools import count

from msgspec.structs import replace

from tournaments.archiving import export
from tournaments.archiving.format import Archive, Player, Table
from tournaments.copies.filling_sheets import has_play
from tournaments.copies.matching import same_people
from tournaments.core.access import VisibleScores, public_scores
from tournaments.draws.progress import progress
from tournaments.models import Event

_PRIVATE = "person_key", "paid", "note", "keeps_score", "fixed_table", "merged_club"
_OF_THE_CARD = "key", "code", "reprint", "printed_address", "calling_since"


def joined(event: Event, kept: Archive) -> Archive:
    """Its `results` are not to be trusted. They are counted from the sheets when it is stored."""
    now = export.archive_of(event)
    numbers = _join_players(now, kept)
    scores = public_scores(event)
    # Before the sheets, since a kept one may be confirmed and still not have been shown.
    _join_adjustments(now, kept, scores)
    _join_sheets(now, kept, scores, _last_in_play(event))
    if scores is VisibleScores.NONE:
        _join_ties(now, kept)
    now.event.series_key = kept.event.series_key
    now.sign_up_terms, now.reserves = kept.sign_up_terms, kept.reserves
    now.sign_ups = [replace(row, player=numbers.get(row.player or 0)) for row in kept.sign_ups]
    now.protests = [
        replace(row, gone=[n for n in row.players if n in row.gone or numbers.get(n) != n])
        for row in kept.protests
    ]
    places = {(one.number, table.number) for one in now.sittings for table in one.tables}
    now.history = [one if one.table in places else replace(one, table=None) for one in kept.history]
    if _field(now) == _field(kept) and _seating(now) == _seating(kept):
        _join_draws(now, kept)
    return now


def _join_players(now: Archive, kept: Archive) -> dict[int, int]:
    """Nobody is left out. Gives the start number that each of the kept players has now."""
    were = same_people(now.players, kept.players)
    numbers = {was.number: number for number, was in were.items()}
    taken = {player.number for player in now.players}
    used = taken | {player.number for player in kept.players}
    free = (number for number in count(1) if number not in used)
    was_public = {row.number for row in kept.results.final}
    for was in kept.players:
        if was.number in numbers:
            continue
        is_replaced = was.number in taken
        number = numbers[was.number] = next(free) if is_replaced else was.number
        # Where only those checked in play, being absent from the hall's list says no more.
        has_left = is_replaced or (was.number in was_public and not now.event.checked_in_only)
        now.players.append(
            replace(was, number=number, checked_in=False, withdrawn=was.withdrawn or has_left)
        )
        were[number] = was
    for player in now.players:
        if before := were.get(player.number):
            _take_private(player, before, numbers)
            player.checked_in |= before.checked_in and not now.event.checked_in_only
    return numbers


def _take_private(player: Player, was: Player, numbers: dict[int, int]) -> None:
    for name in _PRIVATE:
        setattr(player, name, getattr(was, name))
    player.apart = tuple(numbers[other] for other in was.apart)


def _last_in_play(event: Event) -> int:
    """The sitting that the hall had come to, or 0 if it had finished no game."""
    current = progress(event).current
    return current.number if current and event.tables.filter(finished=True).exists() else 0


def _join_sheets(now: Archive, kept: Archive, scores: VisibleScores, reached: int) -> None:
    """A sheet whose scores were held back never came, and is opened to be typed from the card.

    It is put on paper, since a table that seems not to have begun is reseated at the next entry.
    """
    before = {(one.number, t.number): t for one in kept.sittings for t in one.tables}
    for sitting in now.sittings:
        for index, table in enumerate(sitting.tables):
            was = before.get((sitting.number, table.number))
            was = was if was and _seated(was) == _seated(table) else None
            if not scores.shows(table.confirmed_at is not None):
                is_played = sitting.number <= reached or table.ended_after is not None
                table = was or replace(table, ended_after=None, confirmed_at=None)
                table = (
                    replace(table, on_paper=True) if is_played and not has_play(table) else table
                )
                now.event.finished_at, now.event.result_held = None, False
            sitting.tables[index] = replace(
                table, **{name: getattr(was, name) for name in _OF_THE_CARD if was}
            )


def _join_adjustments(now: Archive, kept: Archive, scores: VisibleScores) -> None:
    """Those of a sheet that was shown have come with it, as the hall left them."""
    if scores is VisibleScores.ALL:
        return
    shown = {
        (sitting.number, player)
        for sitting in now.sittings
        for table in sitting.tables
        if scores.shows(table.confirmed_at is not None)
        for player in _seated(table)
    }
    now.adjustments += [
        row
        for row in kept.adjustments
        if (row.sitting, row.player) not in shown and row.sitting <= len(now.sittings)
    ]


def _join_ties(now: Archive, kept: Archive) -> None:
    """Hidden standings hide how ties were settled. That holds where the same players went on."""
    now.event.first_place = kept.event.first_place
    for stage, was in zip(now.stages, kept.stages, strict=False):
        if (stage.entrants, stage.group_entrants) == (was.entrants, was.group_entrants):
            stage.tie, stage.border_ties = was.tie, was.border_ties


def _join_draws(now: Archive, kept: Archive) -> None:
    """Where the hall has drawn nothing, the wishes, the plan and the draft still hold."""
    for sitting, was in zip(now.sittings, kept.sittings, strict=True):
        sitting.basis = was.basis
    plans = {stage.number: stage.plan for stage in kept.stages}
    if _format(now) == _format(kept):
        now.stages = [replace(stage, plan=plans[stage.number]) for stage in now.stages]
        now.draft = kept.draft


def _field(archive: Archive) -> set[tuple[int, bool, bool]]:
    return {(one.number, one.withdrawn, one.checked_in) for one in archive.players}


def _format(archive: Archive) -> list[object]:
    stages = [(s.sitting_count, s.seating, s.cut, s.table_size, s.groups) for s in archive.stages]
    return [archive.event.table_size, stages]


def _seating(archive: Archive) -> list[list[list[int]]]:
    return [[_seated(table) for table in sitting.tables] for sitting in archive.sittings]


def _seated(table: Table) -> list[int]:
    return [seat.player for seat in table.seats]
