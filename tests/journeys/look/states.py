"""What a reader does to an open page. Each function yields a name at every new look it gives."""

from django.utils import timezone
from playwright.sync_api import expect

from tests.support.building import save
from tests.support.tapping import press, tap_numbers, tap_round
from tournaments.laptop import links
from tournaments.models import Event, Table


def as_opened(page):
    yield ""


def picking_a_name(then_shown):
    def states(page):
        page.locator(".names button").first.click()
        expect(page.locator(then_shown).first).to_be_visible()
        yield "a name is picked"

    return states


def keeping_score(table):
    """At a table of four where no round is entered."""

    def states(page):
        tap_numbers(page, [1, 0, 0, 0])
        press(page, "ask", "nameDealer")
        expect(page.locator(".verdict.fault")).to_be_visible()
        yield "choosing the dealer, bids at fault"
        page.route("**/api/v1/**", lambda route: route.abort())
        tap_round(page, [1, 1, 0, 0], [1, 0, 0, 0])
        press(page, "correct", 1)
        press(page, "call")
        expect(page.locator("#call .error")).to_be_visible()
        yield "correcting tricks while offline"
        save(table, 1, [1, 1, 1, 0], [0, 1, 0, 0])
        page.unroute("**/api/v1/**")
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(page.locator("#conflict")).to_be_visible()
        yield "conflict"
        Table.objects.filter(pk=table.pk).update(key="another-key")
        page.reload()
        press(page, "ask", "discardAll")
        yield "the key is gone"

    return states


def confirming(page):
    press(page, "ask", "confirm")
    yield "asked to confirm"


def mistyping_a_card(page):
    page.get_by_label("Runde 1, trumf").focus()
    page.keyboard.type("h9")
    expect(page.locator("#verdict.error")).to_be_visible()
    yield "faults and differences"


def pasting_a_list(page):
    page.locator("#list-text").fill("Navn;Klubb\nEva Moe;Flora\nÅse Ødegård;Tydal\n;Selbu")
    expect(page.locator("[name=agree]")).to_be_visible()
    yield "preview"
    page.locator("#list-text").fill(
        "Navn;Status\nÅse Ødegård;Avmeldt\nPer og Eva Lie;Ja\nJon Ro;Ja?\nSiv (syk);Ja\nLiv;Nei"
    )
    page.locator("[name=leave]").first.check()
    expect(page.locator("[name=agree]")).to_be_enabled()
    yield "doubtful and cancelled rows"


def pasting_a_close_name(page):
    page.locator("#list-text").fill("Ase Odegard\nEva Moe")
    expect(page.locator("#same-people")).to_be_visible()
    yield "the same person?"


def pasting_past_nights(page):
    page.locator("#list-text").fill(
        "Navn;6.1.26;3/2/26;17.2;Sum\nAse Odegard;;5;1;6\nEva Moe;12,5;;2;2\nJon Ro;3;4\nSum;9"
    )
    expect(page.locator("#same-people")).to_be_visible()
    yield "doubts, a close name and a replaced night"


def taking_qualifiers(page):
    page.locator("[name=count]").fill("2")
    page.locator("#other-sources summary").click()
    page.locator("#list-text").fill(
        "1. Eva Moe\n2. Jon Ro\n2. Siv Lie\n4. Ida Vik (syk)\n5. Liv Ås"
    )
    page.locator("#source-name").fill("Kretsmesterskapet i Trøndelag")
    expect(page.locator("#tie")).to_be_visible()
    yield "a tie"
    page.locator("[name=chosen]").first.check()
    page.locator("#agree").click()
    expect(page.locator("#reserves")).to_be_visible()
    yield "reserves"


def ticking_a_row(page):
    page.locator("[name=chosen]").first.check()
    # Here the bar that appears lies over no row.
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    yield "a row is ticked"


def losing_a_tick(page):
    page.route("**/tick/", lambda route: route.abort(), times=1)
    page.locator("[name=checked_in]").first.click()
    expect(page.locator("#not-saved")).to_be_visible()
    yield "not saved"


def finding_oneself_offline(page):
    page.get_by_role("searchbox").fill("anne")
    page.locator("#p1 a").click()
    page.locator("#claim input").check()
    page.go_back()
    expect(page.locator("#mine")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('offline'))")
    expect(page.locator("#contact")).to_be_visible()
    yield "own card, no contact"


def opening_the_menu(page):
    page.locator("[popovertarget]").click()
    yield "menu"


def trying_the_demo(page):
    page.get_by_role("button", name="Start en demo").click()
    expect(page.locator("#demo")).to_be_visible()
    yield "the demo waits for its visitor"
    control = page.url
    for address in page.locator("#demo .button").evaluate_all("all => all.map((a) => a.href)"):
        page.goto(address)
        yield f"the demo at {address}"
    Table.objects.filter(event__demo=True).update(finished=True)
    Event.objects.filter(demo=True).update(finished_at=timezone.now())
    page.goto(control)
    yield "the demo is over"


def opening_the_link(page):
    forgotten = page.url
    page.goto(forgotten.replace("new-password", f"opened/{links.new_key()}"))
    page.goto(forgotten)
    expect(page.locator("[name=account]")).to_be_visible()
    yield "with the link's proof"


def running_the_laptop(page):
    yield "phones shut out"
    laptop = page.url
    for button in ("let-in", "port", "stop"):
        page.goto(laptop)
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        with page.expect_navigation():
            page.locator(f"form[action$='/{button}/'] button").click()
        yield f"after {button}"


def sending(button, fields=None):
    """Fills in fields by name, and presses a button past the browser's own checks."""

    def states(page):
        for name, text in (fields or {}).items():
            page.locator(f"[name={name}]").evaluate("(field, text) => field.value = text", text)
        page.locator(button).first.evaluate("button => button.form.noValidate = true")
        with page.expect_navigation():
            page.locator(button).first.click()
        yield f"after {button}"

    return states
