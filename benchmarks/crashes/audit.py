"""Compares what the server holds with what it acknowledged. It uses nothing from `scoring`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from benchmarks.crashes.hall import CARDS, PLAYERS, Acknowledged, seating
from benchmarks.crashes.take_overs import Outcome

_MEASURES = ("points", "wins", "made", "best_game")


def faults(acknowledged: Acknowledged, get: Callable[[str], Any]) -> Iterator[str]:
    """`get` reads a path of the API."""
    for slug, draws in acknowledged.draws.items():
        stored = [seating(sitting["tables"]) for sitting in get(f"events/{slug}/sittings/")]
        if stored != draws:
            yield f"{slug}: the draws are not those that were acknowledged"
        games = []
        for number, tables in enumerate(stored, 1):
            seated = sorted(player for players in tables.values() for player in players)
            if seated != list(range(1, PLAYERS + 1)):
                yield f"{slug}: sitting {number} is half drawn"
            for key, players in tables.items():
                rows = get(f"sheets/{key}/")["rounds"]
                rounds = {row["number"]: (row["bids"], row["tricks"]) for row in rows}
                if rounds != acknowledged.rounds.get(key, {}):
                    yield f"{slug}: a sheet of sitting {number} is not as it was acknowledged"
                games.append((players, [entry for entry in rounds.values() if entry[1]]))
        if _shown(get(f"events/{slug}/standings/")) != _recount(games):
            yield f"{slug}: the standings differ from a recount"


def faults_in_copies(outcome: Outcome) -> Iterator[str]:
    games = [(page.players, list(page.acknowledged.values())) for page in outcome.pages]
    for name, (archive, standings) in outcome.sites.items():
        where = f"{outcome.slug} on the {name}"
        stored = [
            (
                [seat["player"] for seat in table["seats"]],
                [(row["bids"], row["tricks"]) for row in table["rounds"]],
            )
            for table in archive["sittings"][0]["tables"]
        ]
        if stored != games:
            yield f"{where}: a sheet is not as it was acknowledged"
        if _shown(standings) != _recount(games):
            yield f"{where}: the standings differ from a recount"
        # No host enters the same numbers twice in one round.
        saves = [
            str([line["table"], line["facts"]["round"], line["facts"]["after"]])
            for line in archive.get("history", [])
            if line["action"] == "round"
        ]
        if len(saves) > len(set(saves)):
            yield f"{where}: a save is in the history twice"
    (home, _), (spare, _) = outcome.sites["new home"], outcome.sites["spare"]
    if home["history"] != spare["history"]:
        yield f"{outcome.slug}: the spare's history is not the home's"


def _shown(standings: Any) -> dict[int, tuple[float | None, ...]]:
    return {
        row["number"]: (row["rank"], *(row[measure] for measure in _MEASURES))
        for row in standings["rows"]
    }


def _recount(games: list[Any]) -> dict[int, tuple[float | None, ...]]:
    """Each player's rank and measures. Wins are counted in twelfths, to be exact."""
    figures: dict[int, Counter[str]] = defaultdict(Counter)
    for players, rounds in games:
        totals = dict.fromkeys(players, 0)
        for bids, tricks in rounds:
            for player, bid, taken in zip(players, bids, tricks, strict=True):
                if bid == taken:
                    totals[player] += 10 + taken
                    figures[player].update(points=10 + taken, made=1)
        if len(rounds) == len(CARDS):
            winners = [player for player in players if totals[player] == max(totals.values())]
            for player in players:
                figures[player]["wins"] += 12 // len(winners) if player in winners else 0
                figures[player]["best_game"] = max(figures[player]["best_game"], totals[player])
    rows = {n: [figures[n][measure] for measure in _MEASURES] for n in range(1, PLAYERS + 1)}
    played = {player for players, rounds in games if rounds for player in players}
    return {
        n: (
            1 + sum(rows[other] > row for other in played) if n in played else None,
            row[0],
            round(row[1] / 12, 4),
            *row[2:],
        )
        for n, row in rows.items()
    }
