"""Paper cards at the desk, in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scoring.rules import V1, V2
from tests.support.browsing import PHONE
from tests.support.building import BY, SHORT, draw, new_event, save
from tests.support.cards import CARD, HELPER, MADE, POINTS, now, one_table, type_card
from tournaments.sheets import interruptions, paper

DESK = "/o/selbu-open/desk/1/"
# CARD, as it is typed.
KEYS = ["111000", "002210", "111101"]


@pytest.fixture
def open_page(new_page, server, organiser):
    def at(path):
        page = new_page(user=organiser)
        page.goto(server + DESK + path)
        return page

    return at


def box(page, name):
    return page.get_by_label(name, exact=True)


def expect_saved(page, totals):
    expect(page.locator(".notice.success")).to_contain_text(f"Table 1 is saved: {totals}.")


def test_the_longest_version_1_card_takes_173_keystrokes_and_no_mouse(open_page, organiser):
    table = one_table(organiser, V1, players=4)
    # Everyone bids every trick and seat 1 takes them, so no card has more tens.
    hands = ["+0" if cards == 10 else str(cards) for cards in V1.cards]
    card = "".join(f"{hand}{hand}" + f"{hand}0" * 3 for hand in hands)
    page = open_page("")
    expect(box(page, "Table number")).to_be_focused()
    page.keyboard.type("1\n")
    expect(box(page, "Round 1, Player 1, bid")).to_be_focused()
    page.keyboard.type(f"{card}\n")
    expect_saved(page, "310, 0, 0, 0")
    expect(box(page, "Table number")).to_be_focused()
    assert len(f"1\n{card}\n") == 173
    assert now(table).rounds[10].bids == [10, 10, 10, 10]
    assert now(table).table.confirmed


def test_a_fault_is_explained_within_the_screen_of_a_phone(new_page, server, organiser):
    one_table(organiser)
    page = new_page(PHONE, user=organiser)
    page.goto(f"{server}{DESK}1/card/")
    box(page, "Round 1, Player 3, bid").click()
    page.keyboard.type("2")
    expect(page.locator("#note-1")).to_have_text("Player 3: the number must be from 0 to 1.")
    expect(page.locator("#note-1")).to_be_in_viewport(ratio=0.99)


def test_faults_are_marked_as_typed_and_mended_with_arrows_and_backspace(open_page, organiser):
    table = one_table(organiser)
    page = open_page("1/card/")
    page.keyboard.type("2")
    expect(page.locator("#note-1")).to_have_text("Player 1: the number must be from 0 to 1.")
    page.keyboard.press("Backspace")
    page.keyboard.type(f"{KEYS[0]}012210{KEYS[2]}\n")
    expect(page.locator("#note-2")).to_have_text("The tricks add up to 3, but must add up to 2.")
    expect(box(page, "Round 2, Player 1, tricks")).to_be_focused()
    expect(box(page, "Round 2, Player 1, tricks")).to_have_attribute("aria-invalid", "true")
    assert Axe().run(page).violations_count == 0
    assert not table.rounds.exists()
    for key in ("ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft", "0"):
        page.keyboard.press(key)
    expect(page.locator("tbody .running")).to_have_text(
        ["11", "0", "10", "21", "12", "10", "32", "23", "10"]
    )
    page.get_by_label("Confirm the sheet").uncheck()
    page.locator("#save").click()
    expect_saved(page, "32, 23, 10")
    assert not now(table).table.confirmed


def test_a_card_that_is_unfinished_or_unlike_its_signed_totals_stays_open(open_page, organiser):
    table = one_table(organiser)
    paper.enter_totals(table, [31, 23, 10], MADE, by=HELPER)
    for keys, totals in [(KEYS[0] + KEYS[1], "31, 23, 10"), (KEYS[2], "32, 23, 10")]:
        page = open_page("1/card/")
        page.keyboard.type(keys)
        expect(page.get_by_label("Confirm the sheet")).to_be_disabled()
        page.locator("#save").click()
        expect_saved(page, totals)
        assert not now(table).table.confirmed


def test_a_version_2_card_that_ended_early_with_another_first_dealer(open_page, organiser):
    table = one_table(organiser, V2)
    page = open_page("1/card/")
    page.keyboard.type("h+3+34410" + "g00+6+610")
    for key in ("Tab", "Space", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("tbody .dealer").first).to_have_text("2")
    page.get_by_role("button", name="Save the card").click()
    expect_saved(page, "33, 40, 0")
    game = now(table)
    assert [row.trump for row in game.rounds] == ["hearts", "none"]
    assert (game.table.finished, game.table.ended_after, game.table.first_dealer) == (True, 2, 2)


def test_a_failed_save_and_a_reload_keep_what_was_typed(open_page, organiser):
    one_table(organiser)
    page = open_page("1/card/")
    page.route("**/api/**/card/", lambda route: route.abort(), times=1)
    page.keyboard.type("".join(KEYS) + "\n")
    expect(page.locator("#refusal")).to_contain_text("The server did not answer")
    page.reload()
    expect(page.locator("#news")).to_contain_text("what you typed earlier")
    page.keyboard.press("Enter")
    expect_saved(page, "32, 23, 10")


def test_a_save_whose_reply_was_lost_is_known_to_be_saved_after_a_reload(open_page, organiser):
    table = one_table(organiser)
    page = open_page("1/card/")
    page.route("**/api/**/card/", lambda route: route.fetch() and route.abort(), times=1)
    page.keyboard.type("".join(KEYS) + "\n")
    expect(page.locator("#refusal")).to_contain_text("The server did not answer")
    page.reload()
    expect(page.locator("#news")).to_have_text("What you typed earlier is saved.")
    assert (now(table).totals, table.changes.count()) == (POINTS, 1)


@pytest.mark.parametrize("reloaded", [False, True])
def test_what_a_phone_saved_meanwhile_is_shown_beside_the_card(open_page, organiser, reloaded):
    table = one_table(organiser)
    page = open_page("1/card/")
    page.keyboard.type("".join(KEYS))
    save(table, 1, (1, 1, 0), (0, 1, 0))
    if reloaded:
        page.reload()
    else:
        page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_be_focused()
    expect(page.locator("#note-1")).to_have_text("Saved: Player 1 took 0, Player 2 took 1.")
    expect(box(page, "Round 1, Player 1, tricks")).to_have_value("1")
    assert now(table).totals == [0, 11, 10]
    if reloaded:
        page.get_by_role("button", name="Use the saved").click()
    page.locator("#save").click()
    expect_saved(page, "21, 34, 10" if reloaded else "32, 23, 10")


def test_a_card_is_checked_against_the_phone_and_the_signed_totals(open_page, organiser):
    table = one_table(organiser)
    paper.enter_totals(table, POINTS, MADE, by=HELPER)
    type_card(table, CARD[:2])
    page = open_page("1/card/?check=1")
    page.keyboard.type(f"{KEYS[0]}102210{KEYS[2]}\n")
    expect(page.locator("#note-2")).to_have_text("Saved: Player 1 bid 0.")
    expect(page.locator("#points td")).to_have_text(["22 (signed 32)", "23", "10"])
    expect(page.locator("#verdict")).to_contain_text("what was signed for Player 1.")
    expect(page.get_by_role("button", name="Save the card as typed")).to_be_focused()
    page.get_by_role("button", name="Use the saved").click()
    expect(page.locator("#verdict")).to_have_text("The card matches the signed totals.")


def test_an_uploaded_card_whose_bids_add_up_is_accepted_as_a_ruling(open_page, organiser):
    table = one_table(organiser)
    page = open_page("1/card/")
    text = b"round,player,bid,tricks\n1,Player 3,1,1\n1,Player 1,0,0\n1,Player 2,0,0\n"
    page.get_by_text("Fill the grid from a sheet file").click()
    page.set_input_files("#file", {"name": "card.csv", "mimeType": "text/csv", "buffer": text})
    expect(page.locator("#note-1")).to_have_text("1 bid on 1 card: Player 2 must change.")
    assert not table.rounds.exists()
    page.get_by_label("Ruling:").check()
    page.locator("#save").click()
    expect(page.locator("#refusal")).to_have_text("A ruling needs a reason.")
    page.keyboard.type("Nobody noticed\n")
    expect_saved(page, "10, 10, 11")
    page.get_by_role("link", name="Table 1").click()
    expect(page.get_by_text("Ruling in round 1: Nobody noticed")).to_be_visible()


def test_signed_totals_go_in_card_after_card_without_the_mouse(open_page, organiser):
    tables = draw(new_event(organiser, 9, rules=SHORT, table_size=3))
    page = open_page("totals/")
    for number in (3, 1, 2):
        expect(box(page, "Table number")).to_be_focused()
        page.keyboard.type(f"{number}\n")
        expect(box(page, "Total points").first).to_be_focused()
        page.wait_for_load_state()
        page.keyboard.type(f"3{number}\n3\n23\n2\n10\n1\n")
    expect(page.get_by_text("Every table has a result.")).to_be_visible()
    assert [now(table).totals for table in tables] == [[31, 23, 10], [32, 23, 10], [33, 23, 10]]


def test_a_card_matches_signed_totals_that_gave_no_bids_made(open_page, organiser):
    table = one_table(organiser)
    page = open_page("1/totals/")
    expect(box(page, "Total points").first).to_be_focused()
    page.keyboard.type("32\n\n23\n2\n10\n\n")
    expect_saved(page, "32, 23, 10")
    assert [seat.made for seat in now(table).seats] == [None, 2, None]

    page = open_page("1/card/")
    page.keyboard.type("".join(KEYS))
    expect(page.locator("#made td")).to_have_text(["3", "2", "1"])
    expect(page.locator("#verdict")).to_have_text("The card matches the signed totals.")


def test_a_check_of_the_first_rounds_leaves_the_others_alone(open_page, organiser):
    table = one_table(organiser)
    type_card(table)
    page = open_page("1/card/?check=1")
    page.locator("#save").click()
    expect(page.locator("#refusal")).to_have_text("Nothing is typed, so nothing was checked.")
    box(page, "Round 1, Player 1, bid").click()
    page.keyboard.type(KEYS[0])
    expect(page.locator("#verdict")).to_have_text("Not typed, and kept as saved: rounds 2–3.")
    page.locator("#save").click()
    expect(page.locator(".notice.success")).to_contain_text("The others were not checked.")

    page = open_page("1/card/?check=1")
    page.keyboard.type("101100")
    page.locator("#save").click()
    expect_saved(page, "21, 34, 10")
    assert (table.rounds.count(), now(table).table.confirmed) == (3, False)


def test_rounds_go_from_the_grid_only_after_a_yes_that_names_them(open_page, organiser):
    table = one_table(organiser)
    type_card(table)
    page = open_page("1/card/?check=1")
    page.keyboard.type(KEYS[0])
    page.get_by_label("The game was ended").check()
    page.locator("#save").click()
    expect(page.locator("#removal")).to_be_focused()
    assert Axe().run(page).violations_count == 0
    assert table.rounds.count() == 3
    page.get_by_role("button", name="Yes, remove rounds 2–3").click()
    expect_saved(page, "11, 0, 10")


def test_a_short_file_and_a_rubbed_out_round_keep_what_is_saved(open_page, organiser):
    table = one_table(organiser)
    type_card(table)
    page = open_page("1/card/")
    text = b"round,player,bid,tricks\n1,Player 1,1,0\n1,Player 2,1,1\n1,Player 3,0,0\n"
    page.get_by_text("Fill the grid from a sheet file").click()
    page.set_input_files("#file", {"name": "card.csv", "mimeType": "text/csv", "buffer": text})
    expect(page.locator("#news")).to_contain_text("Not in the file, and kept as saved: rounds 2–3.")
    box(page, "Round 3, Player 3, tricks").click()
    for _box in range(6):
        page.keyboard.press("Backspace")
    page.locator("#save").click()
    page.get_by_role("button", name="Keep round 3").click()
    page.locator("#save").click()
    expect_saved(page, "21, 34, 10")


@pytest.mark.parametrize("query", ["", "?check=1"])
def test_a_game_ended_in_mid_round_is_whole_and_can_be_confirmed(open_page, organiser, query):
    table = one_table(organiser)
    save(table, 1, CARD[0].bids, CARD[0].tricks)
    save(table, 2, CARD[1].bids)
    interruptions.end_game(table, **BY)
    page = open_page(f"1/card/{query}")
    if query:
        page.keyboard.type(KEYS[0])
    expect(page.locator("#verdict")).to_have_text("The card matches the saved rounds.")
    page.locator("#save").click()
    expect_saved(page, "11, 0, 10")
    game = now(table)
    assert (game.table.confirmed, game.table.ended_after, len(game.rounds)) == (True, 1, 2)


def test_a_helper_who_has_been_removed_is_told_so(open_page, organiser):
    table = one_table(organiser)
    page = open_page("1/card/")
    table.event.members.all().delete()
    page.keyboard.type("".join(KEYS) + "\n")
    expect(page.locator("#refusal")).to_contain_text("you are no longer a helper")
