import re

import pytest

from tests.support.building import SHORT, draw, new_event, player
from tests.support.incidents import INCIDENTS, report


@pytest.fixture
def event(organiser):
    """One more table than the page lists. Players 1 to 4 sit at table 1, and so on."""
    event = new_event(organiser, 204, rules=SHORT)
    event.players.filter(number__in=[5, 204]).update(name="Åse <b>", label="Åse <b>")
    draw(event, tables=[range(n, n + 4) for n in range(1, 205, 4)])
    return event


def options(reply, field):
    select = re.search(rf'(?s)<select name="{field}".*?</select>', reply.text)
    return select and re.findall(r'<option value="(\d+)"', select[0])


def test_players_are_offered_once_they_are_searched_for(pages, event):
    first = pages.get(INCIDENTS)
    assert "Search for a player" in first.text
    assert options(first, "adjust-player") is options(first, "swap-other") is None
    assert len(options(first, "end-table")) == 51

    found = pages.get(INCIDENTS, {"q": "aase"})

    for field in ("adjust-player", "move-player", "swap-one", "leave-player", "withdraw-player"):
        assert options(found, field) == ["5", "204"]
    assert len(options(found, "swap-other")) == 204
    assert "Åse &lt;b&gt;, table 51" in found.text
    assert "Åse <b>" not in found.text
    assert re.findall(r'/desk/1/(\d+)/"', found.text) == ["2", "51"]
    assert "Nobody matches" in pages.get(INCIDENTS, {"q": "zz"}).text
    assert "Too many players match" in pages.get(INCIDENTS, {"q": "player"}).text


def test_any_player_can_be_sent_and_stays_chosen_after_an_error(pages, event):
    refused = report(pages, "adjust", player=77, points="x", reason="Revoke")
    assert '<option value="77" selected>' in refused.text
    report(pages, "swap", one=1, other=203)
    assert player(event, 1).seats.get().table.number == 51


def test_a_form_is_refused_when_a_found_number_has_passed_to_another(pages, event):
    text = pages.get(INCIDENTS, {"q": "aase"}).text
    made_for = re.search(r'(?s)id="withdraw".*?name="made_for" value="([^"]*)"', text)[1]
    event.players.filter(number=5).update(stamp="other")
    sent = {"incident": "withdraw", "withdraw-player": 5, "made_for": made_for}
    assert "made for someone else" in pages.post(INCIDENTS, sent, follow=True).text
    assert not player(event, 5).withdrawn


def test_200_players_need_no_search(pages, organiser):
    new_event(organiser, 200)
    reply = pages.get(INCIDENTS)
    assert "Search for a player" not in reply.text
    assert len(options(reply, "withdraw-player")) == 200
