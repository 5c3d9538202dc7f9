"""The host's page, used as a host uses it. These work in either language."""

from playwright.sync_api import expect


def press(page, action, value=None):
    value = "" if value is None else f'[data-value="{value}"]'
    page.locator(f'button[data-action="{action}"]{value}').click()


def tap_numbers(page, numbers):
    """Taps one number a seat, skipping None. Returns the number of taps."""
    taps = [(seat, number) for seat, number in enumerate(numbers, 1) if number is not None]
    for seat, number in taps:
        page.locator(f'[data-seat="{seat}"] [data-value="{number}"]').click()
    return len(taps)


def tap_bids(page, bids, trump=None):
    if trump:
        press(page, "chooseTrump", trump)
    taps = tap_numbers(page, bids)
    press(page, "save")
    return bool(trump) + taps + 1


def tap_tricks(page, tricks):
    taps = tap_numbers(page, tricks)
    press(page, "save")
    return taps + 1


def tap_round(page, bids, tricks, trump=None):
    """Enters the round in play; give `trump` only where it is drawn. Returns the number of taps."""
    return tap_bids(page, bids, trump) + tap_tricks(page, tricks)


def expect_saved(page):
    expect(page.locator("#status .success")).to_be_visible()


def confirm_sheet(page):
    """Confirms a finished sheet, and waits until the server has all of it."""
    press(page, "ask", "confirm")
    press(page, "confirm")
    expect(page.locator("#confirmed")).to_be_visible()
    expect_saved(page)


def expect_round(page, number):
    expect(page.locator("#round")).to_have_attribute("data-round", str(number))


def expect_totals(page, totals):
    expect(page.locator(".whole tfoot td")).to_have_text([str(total) for total in totals])
