from benchmarks import championship
from benchmarks.hosts import saves_to_come
from tournaments.sheets import recount
from tournaments.sheets.table_sheet import sheets_of


def test_the_event_has_right_totals_and_takes_the_saves_that_are_to_come(visitor):
    event = championship.build(8)

    games = sheets_of(event.tables.all())
    assert [game.table.complete for game in games] == [20] * 14 + [8, 9]
    assert [game.table.confirmed for game in games] == [True] * 14 + [False] * 2
    assert not any(recount.set_totals(game.table, game.seats, game.sheet) for game in games)

    saves = list(saves_to_come(event)[0])
    replies = [visitor.put(path, body, content_type="application/json") for path, body in saves]
    revisions = [reply.json()["revision"] for reply in replies]
    assert revisions == list(range(event.revision + 1, event.revision + 25))
    assert replies[-1].json()["finished"]
