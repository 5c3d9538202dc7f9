"""Where a former home's sheet meets what the desk has entered on the new home."""

from tests.support.building import BY, SHORT, draw, new_event, play
from tests.support.parting import Parting
from tournaments.copies.filling_in import take_offer
from tournaments.copies.offer import LeftOut, Taken
from tournaments.sheets import confirming, paper
from tournaments.sheets.disagreements import open_disagreements


def test_a_disagreement_that_nobody_has_seen_waits_for_the_desk(organiser):
    event = new_event(organiser, 4, rules=SHORT)
    (table,) = draw(event)
    parting = Parting(event)
    play(table)
    confirming.confirm(table, **BY)
    offer = parting.take_over()
    paper.enter_totals(table, [10, 10, 0, 0], [1, 1, 0, 0], **BY)
    assert take_offer(event, offer) == Taken(3, 0, [LeftOut("confirmation", "differs", 1, 1)])
    (found,) = open_disagreements(event)
    assert found.game.totals == [10, 10, 0, 0]
