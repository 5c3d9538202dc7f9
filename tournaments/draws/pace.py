"""How long a game takes, and how each table of a sitting is getting on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median

from django.db.models import Count, Max, Min

from tournaments.models import Round, Seat, Sitting, Table

# Rules of thumb, not measurements. They make version 1 last about an hour at a table of four.
_DEAL_AND_BID = timedelta(seconds=60)
_PLAY_A_CARD = timedelta(seconds=5)
BETWEEN_SITTINGS = timedelta(minutes=10)
# The rules of thumb count as this much play, so that a quick first round does not set the pace.
_WEIGHT = timedelta(minutes=5)
_QUIET = timedelta(minutes=10)
# A table is ahead or behind from this many rounds.
_NOTICEABLE = 2


@dataclass(frozen=True)
class TablePace:
    table: Table
    players: Sequence[str]
    rounds: int
    # Rounds ahead of the middle table, or behind it when negative. None where it is not known.
    lead: int | None
    finish: datetime | None
    minutes_silent: int | None

    @property
    def round(self) -> int:
        return min(self.table.complete + 1, self.rounds)

    @property
    def behind(self) -> int:
        return -self.lead if self.lead and self.lead <= -_NOTICEABLE else 0

    @property
    def ahead(self) -> int:
        return self.lead if self.lead and self.lead >= _NOTICEABLE else 0

    @property
    def quiet(self) -> bool:
        return not self.table.finished and timedelta(minutes=self.minutes_silent or 0) >= _QUIET


def playing_time(ladder: Sequence[int], players: int) -> timedelta:
    return len(ladder) * _DEAL_AND_BID + sum(ladder) * players * _PLAY_A_CARD


def paces(sitting: Sitting, now: datetime) -> list[TablePace]:
    """Every table of the sitting, in three queries."""
    tables = list(sitting.tables.all())
    players = defaultdict(list)
    for table_id, label in Seat.objects.filter(sitting=sitting).values_list(
        "table", "player__label"
    ):
        players[table_id].append(label)
    entered = {
        table_id: times
        for table_id, *times in Round.objects.filter(table__sitting=sitting)
        .order_by()
        .values_list("table")
        .annotate(Min("entered_at"), Max("entered_at"), Count("pk"))
    }
    rules = sitting.game_rules
    # A sitting that is taken back between these queries leaves tables without seats.
    ladders = {t: rules.ladder(len(players[t.pk])) for t in tables if players[t.pk]}
    shares = {
        table: 1.0 if table.finished else table.complete / len(ladder)
        for table, ladder in ladders.items()
        if not table.on_paper
    }
    middle = median(shares.values()) if len(shares) > 1 and entered else None

    result = []
    for table, ladder in ladders.items():
        lead = finish = silent = None
        if table in shares and not table.finished:
            if middle is not None:
                lead = round((shares[table] - middle) * len(ladder))
            if table.pk in entered:
                finish = _finish(ladder, len(players[table.pk]), now, *entered[table.pk])
        if table in shares and table.heard_at:
            silent = max(0, (now - table.heard_at) // timedelta(minutes=1))
        result.append(TablePace(table, players[table.pk], len(ladder), lead, finish, silent))
    return result


def _finish(
    ladder: Sequence[int], players: int, now: datetime, first: datetime, last: datetime, rounds: int
) -> datetime:
    """A round is entered as it is bid, so the latest one is still to be played at `last`."""
    slowness = (last - first + _WEIGHT) / (playing_time(ladder[: rounds - 1], players) + _WEIGHT)
    on_time = last + slowness * playing_time(ladder[rounds - 1 :], players)
    return max(on_time, now + slowness * playing_time(ladder[rounds:], players))
