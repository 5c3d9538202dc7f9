"""What a player's phone shows without scrolling, with the browser's bars in view."""

from datetime import date, timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.building import BY, change, draw, new_event, play
from tournaments.events.invitation import change_invitation
from tournaments.models import Player

HOME = "/e/selbu-open/"
FIRST = "Ingeborg", "Torbjørn", "Aud", "Sigurd", "Ragnhild", "Per Arne", "Solveig", "Eirik"
LAST = "Fjellheim", "Vik", "Storsletten", "Aune", "Brekkestø", "Lien", "Nordgård", "Sæther"
CLUBS = "Selbu Kortklubb", "Bergen Bondebridgelag", "Tynset"
_IN_VIEW = "(all) => all.filter((one) => one.getBoundingClientRect().bottom <= innerHeight).length"
_ROWS = "(all) => new Set(all.map((one) => one.offsetTop)).size"


def test_the_first_screen_has_eight_players_or_the_readers_own_table(server, new_page, organiser):
    stages = [{"sitting_count": 2}, {"sitting_count": 1, "cut": 16}]
    event = new_event(organiser, 64, stages=stages)
    players = list(event.players.all())
    for index, player in enumerate(players):
        player.name = player.label = f"{FIRST[index % 8]} {LAST[index // 8]}"
        player.club = CLUBS[index % 3]
    Player.objects.bulk_update(players, ["name", "label", "club"])
    for seed, table in enumerate(draw(event)):
        play(table, 3, seed=seed)
    event.sittings.update(starts_at=timezone.now(), ends_at=timezone.now() + timedelta(hours=1))
    change(event, date=date(2027, 3, 6), venue="Selbuhallen")
    change_invitation(event, description="Velkommen!", **BY)
    phone = new_page(PHONE | {"viewport": {"width": 390, "height": 664}}, locale="nb-NO")

    phone.goto(server + HOME)
    expect(phone.locator("#show-all")).to_be_visible()
    assert phone.locator("tbody tr:visible").evaluate_all(_IN_VIEW) >= 8
    tabs = phone.locator("#tabs :is(a, button):visible")
    assert (tabs.count(), tabs.evaluate_all(_ROWS)) == (4, 1)

    phone.goto(f"{server}{HOME}player/40/")
    phone.get_by_label("Dette er meg").check()
    for address in ("player/40/", ""):
        phone.goto(server + HOME + address)
        expect(phone.locator("#mine-seats")).to_contain_text("bord")
        assert phone.locator("#mine-seats, [data-own=rank]").evaluate_all(_IN_VIEW) == 2
