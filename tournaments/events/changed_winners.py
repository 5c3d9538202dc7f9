"""Who has stopped winning since the event was finished, so that what is printed is wrong."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from scoring.ranking import Standing
from tournaments.models import Action, Event, Player, facts
from tournaments.models.values import has_lapsed
from tournaments.standings.podium import podium
from tournaments.standings.prizes import Award, awards_of, prize_list
from tournaments.standings.ranking import Standings, standings
from tournaments.standings.settled_ties import is_first_place_settled


class ChangedWinners(NamedTuple):
    former_leaders: Sequence[Player]
    # Their titles. Without a prize list, the podium counts as one that has none.
    prizes: Sequence[str]


def finishing_facts(found: Standings) -> facts.Finished:
    ranks = _ranks(found)
    return facts.Finished(leaders=ranks[0] if ranks else [], ranks=ranks)


def changed_winners(event: Event) -> ChangedWinners:
    """Both results are held against today's prize list, so only the ranks make a difference."""
    found, line = standings(event), event.changes.filter(action=Action.FINISHED).last()
    then: facts.Finished = line.facts if line else {}
    now = finishing_facts(found)
    if then.get("leaders") != now["leaders"]:
        then = _with_first_place_settled(event, then)
    leaders = [] if then.get("leaders") == now["leaders"] else then.get("leaders", [])
    prizes = []
    if then.get("ranks", now["ranks"]) != now["ranks"]:
        old, new = (_awards(event, found, one["ranks"]) for one in (then, now))
        prizes = [a.prize.title for a, b in zip(old, new, strict=True) if _won(a) != _won(b)]
    return ChangedWinners([found.players[n] for n in leaders if n in found.players], prizes)


def _with_first_place_settled(event: Event, then: facts.Finished) -> facts.Finished:
    """A play-off or lot had named one winner, though a correction has since ended the tie."""
    first = event.first_place
    if (
        not first
        or first["among"] != then.get("leaders")
        or has_lapsed(first, event.tables.count())
    ):
        return then
    settled = then | facts.Finished(leaders=[first["winner"]])
    if "ranks" in then:
        second = [number for number in first["among"] if number != first["winner"]]
        settled["ranks"] = [[first["winner"]], second, *then["ranks"][1:]]
    return settled


def _ranks(found: Standings) -> list[list[int]]:
    """Those who share each rank, as it stands before any play-off or lot."""
    ranked = [row for row in found.result if row.rank]
    first = (1, 2) if is_first_place_settled(found) else (1,)
    by_rank = groupby(ranked, lambda row: 1 if row.rank in first else row.rank)
    return [sorted(row.player for row in rows) for _rank, rows in by_rank]


def _awards(event: Event, found: Standings, ranks: Sequence[Sequence[int]]) -> list[Award]:
    rows = {row.player: row for row in found.result}
    result: list[Standing] = []
    for level in ranks:
        rank = len(result) + 1
        result += (rows.pop(n)._replace(rank=rank) for n in level if n in rows)
    found = replace(found, result=result)
    return awards_of(event, found, prize_list(event)) or [podium(found)]


def _won(award: Award) -> set[tuple[int, str]]:
    return {(winner.place, winner.label) for winner in award.winners}
