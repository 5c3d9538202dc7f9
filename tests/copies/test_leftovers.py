"""What a former home alone holds."""

import msgspec
import pytest

from tests.support.building import BY, SHORT, draw, new_event, play, player
from tests.support.copies import NOWHERE
from tournaments.copies import leftovers, line, links, packing, taking_over
from tournaments.copies.format import Reply, Tables
from tournaments.copies.line import LineFault
from tournaments.models import Event, Round
from tournaments.players import withdrawals
from tournaments.sheets import adjustments, confirming, hosting, paper


@pytest.fixture
def event(organiser):
    """Its spare has all that has happened so far."""
    event = new_event(organiser, 8, rules=SHORT)
    draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])
    event.refresh_from_db()
    event.followers.create(
        kind="spare",
        link=links.address_of(NOWHERE, "spare", "key"),
        revision=event.revision,
        history_line=event.changes.last().pk,
    )
    return event


def test_what_is_not_sent_on_is_listed_under_its_sheet(event, organiser, client):
    one, two = event.tables.all()
    play(one)
    confirming.confirm(one, **BY)
    hosting.call_organiser(two, **BY)
    paper.enter_totals(two, [10, 10, 0, 0], [1, 1, 0, 0], **BY)
    adjustments.adjust(two.sitting, player(event, 5), -3, "Revoke", **BY)
    withdrawals.set_withdrawn(player(event, 2), True, **BY)
    taking_over.stand_down(event, 2)
    client.force_login(organiser)
    page = client.get(f"/o/{event.slug}/copies/", headers={"Accept-Language": "en"}).text
    first, second = page.partition("Sitting 1, table 1")[2].split("Sitting 1, table 2")
    assert first.count('<p class="small">') == 1
    assert "Sheet confirmed" in first
    assert second.count('<p class="small">') == 2
    assert "Signed totals entered" in second
    assert "Adjustment of −3 for Player 5 (Revoke)" in second
    assert "kari: Withdrawn: start number 2" in page.partition("To do again")[2]


@pytest.mark.parametrize("generation", [0, 2])
def test_only_the_new_home_can_say_that_it_has_the_rounds(event, monkeypatch, generation):
    taking_over.stand_down(event, 2)
    monkeypatch.setattr(line, "call", lambda *sent: Reply(generation=generation, proof="ab"))
    with pytest.raises(LineFault) as raised:
        leftovers.send_on(Event.objects.get())
    assert raised.value.fault == "nonsense"


def test_a_sheet_that_does_not_fit_holds_back_no_other(event):
    for table in event.tables.all():
        play(table, 1)
    offer = msgspec.convert(msgspec.to_builtins(packing.changed_tables(event, 0)), Tables)
    offer[0][1].rounds[0].tricks = (1, 1, 1, 1)
    Round.objects.all().delete()
    assert leftovers.take_offer(event, offer) == (1, [(1, 1)])
