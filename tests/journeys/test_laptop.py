"""The laptop in a hall that is playing: a restore from the page, and the projector."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.cards import POINTS, now
from tests.support.tapping import expect_saved, tap_round
from tournaments.backups import local
from tournaments.backups.folder import Trigger


@pytest.mark.usefixtures("first")
def test_phones_bring_back_what_a_restore_took_and_send_what_waited(
    server, new_page, organiser, table
):
    phone, desk = new_page(PHONE), new_page(user=organiser)
    phone.goto(f"{server}/t/{table.key}/")
    tap_round(phone, [1, 1, 0], [1, 0, 0])
    expect_saved(phone)
    local.back_up(Trigger.PLAY)
    tap_round(phone, [0, 2, 1], [0, 2, 0])
    expect_saved(phone)
    (watcher := new_page(PHONE)).goto(f"{server}/e/selbu-open/")
    points = watcher.locator(".ranking tbody tr > :nth-child(3)")
    expect(points).to_have_text(["21", "12", "10"])
    phone.route("**/api/v1/sheets/**", lambda route: route.abort())
    tap_round(phone, [1, 1, 0], [1, 1, 1])

    desk.goto(f"{server}/backups/")
    desk.get_by_role("link", name="Restore a backup").click()
    desk.locator("[name=backup]").click()
    expect(desk.locator("main")).to_contain_text("1 round entered or corrected")
    desk.get_by_role("button", name="Restore the backup").dblclick()
    expect(desk.locator("main")).to_contain_text("The backup is restored.")
    assert len(now(table).rounds) == 1
    expect(points).to_have_text(["11", "10", "0"])

    phone.unroute("**/api/v1/sheets/**")
    expect_saved(phone)
    assert list(now(table).sheet.totals()) == POINTS
    expect(points).to_have_text(list(map(str, POINTS)))


def test_the_hall_screen_keeps_the_display_on(server, new_page, table):
    screen = new_page()
    screen.add_init_script("navigator.wakeLock.request = async (kind) => { document.title = kind }")
    screen.goto(f"{server}/e/selbu-open/hall/")
    expect(screen).to_have_title("screen")
