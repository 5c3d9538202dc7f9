"""Tabu search: swap a player who sits badly with someone at another table, again and again."""

from operator import itemgetter
from typing import NamedTuple

from scoring.seating._board import ODD_TURN, WISH, Aim, Board, Score
from scoring.seating._field import Field, Tables
from scoring.seating._lot import Lot

PLAYERS_A_STEP = 12
TABLES_A_PLAYER = 16
LONGEST_REST = 2
"""For how many steps a player who has moved may have to sit still."""

# Work is counted in swaps weighed, never in seconds, so that every machine stops at the same plan.
PATIENCE = 200_000
"""Work done without finding a better plan before giving up."""
MOST_WORK = 500_000
MOST_WORK_A_CHAIR = 100
WORK_OF_A_SWAP = 60


class Found(NamedTuple):
    score: Score
    plan: list[Tables]
    flawless: bool


def improve(field: Field, plan: list[Tables], aim: Aim, lot: Lot) -> Found:
    """The best plan seen, which is never worse than the one given."""
    board = Board(field, plan, aim)
    best = board.score
    since_best: list[tuple[int, int, int]] = []
    resting = [[0] * field.count for _ in plan]
    step = work = 0
    flawless = False
    give_up, limit = PATIENCE, MOST_WORK + MOST_WORK_A_CHAIR * field.count * len(plan)
    while work < min(give_up, limit) and len(field.sizes) > 1:
        step += 1
        troubled = _troubled(board, lot)
        if not troubled:
            flawless = board.score <= best
            break
        cheapest = 0
        choices: list[tuple[int, int, int]] = []
        for sitting, player in troubled:
            work += min(field.count, TABLES_A_PLAYER * field.sizes[0])
            if resting[sitting][player] >= step:
                continue
            change, partners = _best_partners(board, sitting, player, resting[sitting], step, lot)
            if partners and (not choices or change <= cheapest):
                if change < cheapest or not choices:
                    cheapest, choices = change, []
                choices += [(sitting, player, partner) for partner in partners]
                if change < 0:
                    break
        if not choices:
            continue
        sitting, player, partner = choices[lot.below(len(choices))]
        board.swap(sitting, player, partner)
        work += WORK_OF_A_SWAP
        for moved in (player, partner):
            resting[sitting][moved] = step + lot.below(LONGEST_REST + 1)
        since_best.append((sitting, player, partner))
        if board.score < best:
            best, since_best, give_up = board.score, [], work + PATIENCE
    return Found(best, taken_back(board, since_best), flawless)


def _troubled(board: Board, lot: Lot) -> list[tuple[int, int]]:
    """A few of those who sit badly, by lot. Suspects who are found to sit well are let go."""
    suspects = board.suspects
    found = 0
    while found < min(PLAYERS_A_STEP, len(suspects)):
        pick = found + lot.below(len(suspects) - found)
        sitting, player = suspects[pick]
        if board.sits_badly(sitting, player):
            suspects[found], suspects[pick] = suspects[pick], suspects[found]
            found += 1
        else:
            board.suspected[sitting][player] = False
            suspects[pick] = suspects[-1]
            suspects.pop()
    return suspects[:found]


def _best_partners(
    board: Board, sitting: int, player: int, resting: list[int], step: int, lot: Lot
) -> tuple[int, list[int]]:
    """The change in cost of the player's best swap, and everyone who offers that swap."""
    price, odd, turns, turn_prices = board.price, board.odd, board.turns, board.turn_prices
    fixed, scorers = board.field.fixed, board.field.scorers
    tables, burden, hosts = board.plan[sitting], board.burden[sitting], board.scorers_at[sitting]
    home = board.table_of[sitting][player]
    at_home = itemgetter(*tables[home])
    own = price[player]
    cheapest = 1 << 30
    partners: list[int] = []
    first = lot.below(len(tables))
    for number in range(first - min(len(tables), TABLES_A_PLAYER), first):
        table = tables[number]
        if table is tables[home]:
            continue
        joining = sum(itemgetter(*table)(own)) - burden[player]
        towards_odd = odd[number] - odd[home]
        for other in table:
            change = joining + sum(at_home(price[other])) - 2 * own[other] - burden[other]
            if towards_odd:
                taker, giver = (player, other) if towards_odd > 0 else (other, player)
                change += ODD_TURN * (turn_prices[turns[taker]] - turn_prices[turns[giver] - 1])
            if scorers and (player in scorers) != (other in scorers):
                losing, gaining = (home, number) if player in scorers else (number, home)
                change += WISH * ((hosts[losing] == 1) - (hosts[gaining] == 0))
            if change <= cheapest and resting[other] < step and other not in fixed:
                if change < cheapest:
                    cheapest, partners = change, []
                partners.append(other)
    return cheapest, partners


def taken_back(board: Board, swaps: list[tuple[int, int, int]]) -> list[Tables]:
    """The board's plan without its latest swaps. This spends the board."""
    for sitting, one, other in reversed(swaps):
        table_of = board.table_of[sitting]
        table_of[one], table_of[other] = table_of[other], table_of[one]
    plan: list[Tables] = [[[] for _ in tables] for tables in board.plan]
    for tables, table_of in zip(plan, board.table_of, strict=True):
        for player, number in enumerate(table_of):
            tables[number].append(player)
    return plan
