import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.building import ORGANISER, new_event, player
from tests.support.folders import LISTS
from tests.support.registering import entered
from tournaments.models import Member, Role
from tournaments.players.editing import edit
from tournaments.players.entering import add_player


def test_a_file_is_previewed_imported_and_undone(server, new_page, organiser):
    event = new_event(organiser, 0)
    page = new_page(user=organiser)
    page.goto(f"{server}/o/selbu-open/players/")
    page.get_by_label("Choose a file").set_input_files(LISTS / "championship.csv")
    expect(page.get_by_role("button", name="Enter 23 players")).to_be_visible()
    assert entered(event) == []

    page.locator("#preview").get_by_label("Klubb").select_option(label="Not used")
    # Without their clubs, the two called Ola Hansen are one.
    expect(page.get_by_text("Ola Hansen is already in row 8.")).to_be_visible()
    page.get_by_role("button", name="Enter 22 players").dblclick()
    expect(page.get_by_text("22 players entered.")).to_be_visible()
    assert page.url == f"{server}/o/selbu-open/"
    assert (set(entered(event, "club")), len(entered(event))) == ({""}, 22)

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Undone.")).to_be_visible()
    assert entered(event) == []


def test_garbled_names_are_put_right_by_choosing_the_encoding(server, new_page, organiser):
    event = new_event(organiser, 0)
    page = new_page(PHONE, user=organiser)
    page.goto(f"{server}/o/selbu-open/players/")
    data = "Navn\nOla Moe\nHåkon Lie\n".encode("mac_roman")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": data}
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.get_by_text("looks garbled")).to_be_visible()

    page.get_by_label("The file's encoding", exact=True).select_option("macintosh")
    page.get_by_role("button", name="Enter 2 players").click()
    expect(page.get_by_text("2 players entered.")).to_be_visible()
    assert entered(event) == ["Ola Moe", "Håkon Lie"]


def test_names_are_pasted_typed_and_changed_in_bulk(server, new_page, organiser):
    event = new_event(organiser, 0)
    page = new_page(user=organiser)
    page.goto(f"{server}/o/selbu-open/players/")
    page.get_by_label("Or paste names").fill("Åse Vik\nOla Li")
    page.get_by_role("button", name="Enter 2 players").click()
    page.get_by_role("link", name="Players", exact=True).click()

    name = page.get_by_label("Name", exact=True)
    name.focus()
    for typed in ("Eva Moe", "Liv Moe"):
        expect(name).to_be_focused()
        page.keyboard.type(f"{typed}\n")
        expect(page.get_by_text(f"{typed} is entered")).to_be_visible()

    page.get_by_role("searchbox").fill("moe")
    page.get_by_label("Tick all 2").check()
    page.get_by_label("What to do").select_option(label="Mark as paid")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("2 players updated.")).to_be_visible()
    assert entered(event, "paid") == [False, False, True, True]


def test_two_phones_share_the_door(server, new_page, organiser):
    event = new_event(organiser, 5)
    add_player(event, "Øystein Ødegård", by=ORGANISER)
    one, other = phones = [new_page(PHONE, user=organiser) for _ in range(2)]
    for phone in phones:
        phone.goto(f"{server}/o/selbu-open/check-in/")

    def button(phone, number, name):
        return phone.locator(f"#player-{number}").get_by_role("button", name=name)

    one.get_by_role("searchbox").press_sequentially("odegard")
    expect(one.locator(".check-in li")).to_have_count(1)
    button(one, 6, "Here").tap()
    expect(button(other, 6, "Here")).to_have_attribute("aria-pressed", "true")
    button(other, 6, "Paid").tap()
    button(other, 1, "Here").tap()
    expect(one.get_by_text("2 of 6 are here")).to_be_visible()
    expect(button(one, 6, "Paid")).to_have_attribute("aria-pressed", "true")
    expect(one.locator(".check-in li")).to_have_count(1)

    other.context.set_offline(True)
    button(other, 2, "Here").tap()
    expect(other.get_by_role("alert")).to_contain_text("Player 2: Not saved.")
    other.context.set_offline(False)
    button(other, 2, "Here").tap()
    expect(other.get_by_role("alert")).to_be_hidden()

    one.keyboard.type("eva moe")
    expect(one.get_by_text("Nobody matches.")).to_be_visible()
    one.get_by_role("link", name="Add a walk-in").tap()
    one.get_by_role("button", name="Add and check in").tap()
    expect(other.get_by_text("That gives 1 table of 4.")).to_be_visible()
    here = event.players.filter(checked_in=True).values_list("name", flat=True)
    assert list(here) == ["Player 1", "Player 2", "Øystein Ødegård", "Eva Moe"]


@pytest.fixture
def door(server, new_page, organiser, stranger):
    """A desk helper's phone under “Not checked in”, where time passes only when the test says."""
    event = new_event(organiser, 4)
    Member.objects.create(event=event, user=stranger, role=Role.DESK)
    page = new_page(PHONE, user=stranger)
    page.add_init_script(
        "window.now = 0; Object.defineProperty(Event.prototype, 'timeStamp', { get: () => now })"
    )
    page.goto(f"{server}/o/selbu-open/check-in/?show=missing")
    box = page.locator("#player-1 [name=checked_in]").bounding_box()

    def tap_the_top_row(at_ms):
        page.evaluate(f"now = {at_ms}")
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    return event, page, tap_the_top_row


def test_a_double_tap_checks_in_one_though_the_next_row_slides_under_it(door):
    event, page, tap_the_top_row = door
    tap_the_top_row(at_ms=0)
    expect(page.locator("#player-1")).to_have_count(0)
    tap_the_top_row(at_ms=300)
    page.locator("#player-2 [name=checked_in]:not([aria-busy])").wait_for()
    page.evaluate("now = 1000")
    page.locator("#player-4 [name=checked_in]").tap()
    expect(page.locator("#player-4")).to_have_count(0)
    assert entered(event, "checked_in") == [True, False, False, True]
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_tap_on_a_row_that_another_phone_has_just_moved_is_asked_for_again(door):
    event, page, tap_the_top_row = door
    edit(player(event, 1), checked_in=True, by=ORGANISER)
    expect(page.locator("#player-1")).to_have_count(0)
    tap_the_top_row(at_ms=300)
    expect(page.get_by_role("alert")).to_contain_text("Player 2: Not saved, since the list moved.")
    assert entered(event, "checked_in") == [True, False, False, False]


def test_a_helper_who_is_removed_or_signed_out_is_told_so(door, stranger):
    event, page, tap_the_top_row = door
    Member.objects.filter(user=stranger).delete()
    tap_the_top_row(at_ms=0)
    expect(page.get_by_role("alert")).to_contain_text("You no longer have access to this event.")
    page.context.clear_cookies(name="sessionid")
    page.locator("#player-1 [name=checked_in]").tap()
    expect(page.get_by_role("alert")).to_contain_text("You are signed out.")
    assert entered(event, "checked_in") == [False] * 4
