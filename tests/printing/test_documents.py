"""Every document, read back from WeasyPrint's PDF, a headless browser's, and the print page's."""

import re
from io import BytesIO

import pypdfium2
import pytest

from scoring import house_rules
from scoring.rules import V1
from tests.support.building import ORGANISER, draw, new_event, save
from tests.support.following import played
from tests.support.printouts import NAMES, SITE, named_event, picture, played_event
from tests.support.reading_pdfs import (
    MM,
    fonts_of,
    pdf_text,
    pictures,
    places_of,
    qr_codes,
    smallest_types,
)
from tests.support.replies import fetch
from tournaments.events.logos import set_logo
from tournaments.sheets import adjustments


@pytest.fixture(
    params=[
        "weasyprint",
        pytest.param("headless", marks=pytest.mark.browser),
        pytest.param("chromium", marks=pytest.mark.browser),
    ]
)
def printed(request, transactional_db, settings, organiser):
    """The PDF of an address under the event's print page."""
    settings.SITE_URL = SITE
    if request.param == "headless":
        request.getfixturevalue("headless_pdfs")
    if request.param != "chromium":
        client = request.getfixturevalue("pages")
        return lambda event, name: fetch(client, _address(event, name)).content
    server = request.getfixturevalue("server")
    page = request.getfixturevalue("new_page")(user=organiser)

    def through_the_browser(event, name):
        page.goto(f"{server}{_address(event, name)}{'&' if '?' in name else '?'}browser=1")
        return page.pdf(prefer_css_page_size=True)

    return through_the_browser


def _address(event, name):
    return f"/e/{event.slug}/{name}" if name == "results.pdf" else f"/o/{event.slug}/print/{name}"


def in_order(text, *parts):
    return bool(re.search(".*".join(map(re.escape, parts)), text))


def test_a_card_has_all_that_a_table_needs(printed, organiser):
    event = named_event(organiser, rules=house_rules.from_data({}))
    event.players.filter(number=1).update(keeps_score=True)
    one, two = draw(event, tables=[[3, 1, 2], [4, 5, 6]])
    event.tables.filter(number=2).update(first_dealer=3)

    pdf = printed(event, "1/score-cards.pdf")

    first, second = pdf_text(pdf)
    assert in_order(first, "No. 3", "Zara Moe", "No. 1", "Åse Bø", "No. 2", "Øyvind Li")
    for expected in (
        *("Selbu Open", "March 6, 2027 · Selbuhallen", "Table 1", "Sitting 1"),
        "An exact bid scores 10, plus 1 for each trick. A missed bid scores nothing.",
        *("Table host: Åse Bø", "hall.test:8000/t/", f"{one.code[:4]} {one.code[4:]}"),
        *("1 1 No trump 1 2 2 No trump 2", "11 10 Spades 2", "20 1 No trump 2"),
        *("Total points", "Bids made", "Signature"),
    ):
        assert expected in first
    assert "1 1 No trump 3 2 2 No trump 1" in second
    assert "Table host" not in second
    assert qr_codes(pdf) == [f"{SITE}/t/{table.key}/" for table in (one, two)]
    assert [round(side / MM) for side in pypdfium2.PdfDocument(pdf)[0].get_size()] == [210, 297]


@pytest.mark.parametrize(
    ("count", "rules", "last_round"),
    [
        (2, {"preset": "v2", "forehead": True}, "26 1* 2"),
        (7, {"cards": [1, 2, 3, 4, 5, 6] * 10, "max_players": 7}, "60 6 No trump 4"),
    ],
)
def test_a_card_is_one_page_at_the_limits(printed, organiser, count, rules, last_round):
    names = [letter * 100 for letter in "WQXYZÆØ"[:count]]
    rules = house_rules.from_data(rules)
    event = named_event(organiser, names, name="Long " * 20, rules=rules, table_size=count)
    [table] = draw(event, tables=[list(range(1, count + 1))])

    pdf = printed(event, "1/score-cards.pdf")

    [text] = pdf_text(pdf)
    assert last_round in text
    assert qr_codes(pdf) == [f"{SITE}/t/{table.key}/"]
    headings_top = places_of(pdf, "Round")[0][1]
    for seat, name in enumerate(names):
        assert name in text.replace(" ", "")
        for left, _top, right, bottom in places_of(pdf, name[0]):
            if bottom > 45:
                assert 59 + seat * 141 / count <= left < right <= 59 + (seat + 1) * 141 / count
                assert bottom < headings_top
    assert places_of(pdf, "Signature")[0][3] < 272


def test_no_type_on_a_card_is_under_nine_points(printed, organiser):
    names = [f"{name} Kristoffersen" for name in NAMES] + [f"Ida Moe {n}" for n in range(8)]
    stages = [
        {"sitting_count": 1},
        {"sitting_count": 1, "rules": house_rules.from_data({"preset": "v2", "forehead": True})},
        {"sitting_count": 1, "rules": house_rules.from_data({"cards": [2] * 45, "max_players": 7})},
    ]
    event = named_event(organiser, names, rules=V1, stages=stages, language="nb")
    event.players.filter(number=1).update(keeps_score=True)
    draw(event, tables=[[1, 2, 3, 4, 5], [6, 7, 8, 9], [10, 11, 12], [13, 14]])

    assert smallest_types(printed(event, "1/score-cards.pdf")) == [9] * 4
    for choice in ("stage=2&players=2", "stage=2&players=5", "stage=3&players=7"):
        assert smallest_types(printed(event, f"blank-card.pdf?{choice}")) == [9]


def test_a_large_print_card_has_every_round_in_fourteen_points_or_more(printed, organiser):
    event = named_event(organiser, [*NAMES, "Jo Li"], rules=V1)
    one, two = draw(event, tables=[[1, 2, 3, 4, 5], [6, 7]])

    pdf = printed(event, "1/score-cards.pdf?large=1")

    assert smallest_types(pdf) == [14] * 4
    front, back, *_ = pdf_text(pdf)
    assert in_order(front, "1 1 No trump 1", "12 9 Clubs 2", "Page 1 of 2")
    assert in_order(back, "Total from the page before", "13 8 Diamonds 3", "20 1 No trump 5")
    assert ("Signature" in front, "Signature" in back, "Anna Vik" in back) == (False, True, True)
    assert qr_codes(pdf) == [f"{SITE}/t/{table.key}/" for table in (one, one, two, two)]
    assert [round(side / MM) for side in pypdfium2.PdfDocument(pdf)[0].get_size()] == [297, 210]
    # Nothing of the next page's code stands at the foot of this one.
    foot = pictures(pdf)[0].convert("L").crop([2 * MM * mm for mm in (200, 195, 296, 209)])
    assert foot.getextrema() == (255, 255)


def test_filled_and_blank_cards_carry_no_key(printed, organiser):
    event = played_event(organiser)
    player = event.players.get(number=3)
    adjustments.adjust(event.sittings.get(), player, -15, "Revoke", by=ORGANISER)

    filled = printed(event, "1/sheets.pdf?table=1")
    blank = printed(event, "blank-card.pdf?players=5")

    [text] = pdf_text(filled)
    assert "3 3 No trump 3 3 3 34 1 0 20 0 0 10" in text
    assert "Total points 34 20 −5 Bids made 3 2 1" in text
    assert "Seat 3: −15 points (Revoke)" in text
    [text] = pdf_text(blank)
    assert in_order(text, "Seat 5", "3 3 No trump 3")
    assert qr_codes(filled) == qr_codes(blank) == []


def test_seating_lists_and_slips_are_in_norwegian_order(printed, organiser):
    event = named_event(organiser, language="nb")
    draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    draw(event, tables=[[6, 2, 4], [3, 1, 5]], force=True)
    alphabet = "Anna Vik", "Per Aas", "Zara Moe", "Ærle Dahl", "Øyvind Li", "Åse Bø"

    [by_name] = pdf_text(printed(event, "2/seating-by-name.pdf"))
    [by_table] = pdf_text(printed(event, "2/seating-by-table.pdf"))
    [slips] = pdf_text(printed(event, "1/slips.pdf"))

    assert in_order(by_name, "6. mars 2027", "Omgang 2", *alphabet)
    assert "Anna Vik Selbu BK 5 2 3" in by_name
    assert "Bord 2 1 Zara Moe Nr. 3 2 Åse Bø Nr. 1 3 Anna Vik Nr. 5" in by_table
    assert in_order(slips, *alphabet)
    assert "Per Aas Nr. 6 Poeng Sum Omgang 1 Bord 2 Sete 3 Omgang 2 Bord 1 Sete 1" in slips


def test_long_lists_of_long_names_lose_nobody(printed, organiser):
    names = [f"{number:02} {'Kristoffersen ' * 7}"[:100].strip() for number in range(37)]
    event = named_event(organiser, names, table_size=2)
    draw(event)

    for name, pages in [("results.pdf", 2), ("1/seating-by-table.pdf", 2), ("1/slips.pdf", 4)]:
        pdf = printed(event, name)
        texts = pdf_text(pdf)
        assert len(texts) == pages
        assert [name for name in names if name not in " ".join(texts)] == []
        assert max(bottom for *_, bottom in places_of(pdf, "Kristoffersen")) < 282


def test_the_results_say_what_separates_level_players(printed, organiser):
    event, _ = played(organiser, ranking="placement")
    [results] = pdf_text(printed(event, "results.pdf"))
    assert "1 Player 1 foran på poeng, 23 mot 21 12 23 1 2 2 Player 5 12 21 1 2" in results


def test_results_standings_and_diplomas(printed, organiser):
    event = played_event(organiser, stages=[{"sitting_count": 1}, {"sitting_count": 1, "cut": 2}])
    event.players.filter(number__in=[3, 6]).update(category="Junior")
    set_logo(event, picture(), by=ORGANISER)

    [results] = pdf_text(printed(event, "results.pdf"))
    [standings] = pdf_text(printed(event, "standings.pdf"))
    diplomas = printed(event, "diplomas.pdf?places=4")
    [junior] = pdf_text(printed(event, "diplomas.pdf?places=1&category=Junior"))

    assert "1 Åse Bø Selbu BK 34 1 3 34 2 Øyvind Li Selbu BK 20 0 2 20" in results
    assert "4 Ærle Dahl Selbu BK Provisional 10 0 1 0" in results
    assert "3 Zara Moe Selbu BK ahead on best game, 10 to 0 10 0 1 10" in results
    assert in_order(standings, "Standings", "Qualifying", "1 Åse Bø", "6 Per Aas")
    texts = pdf_text(diplomas)
    places = [re.search(r"(Shared )?\w+ place", text)[0] for text in texts]
    assert places == ["1st place", "2nd place", "3rd place", *["Shared 4th place"] * 2]
    assert "Åse Bø" in texts[0]
    assert "March 6, 2027 · Selbuhallen" in texts[0]
    middle_of_the_logo = round(105 * MM), round(53 * MM)
    assert pictures(diplomas, 1)[4].convert("RGB").getpixel(middle_of_the_logo) == (255, 0, 0)
    assert in_order(junior, "Zara Moe", "1st place", "Junior")


def test_the_longest_rules_fit_on_one_page(printed, organiser):
    rules = {
        "cards": [*[11, 12, 13, 10] * 14, 12, 11, 10, 1],
        "max_players": 4,
        "trump": "drawn",
        "forehead": True,
        "made": {"base": 77, "per_trick_squared": 2, "zero_bid": 5},
        "missed": {"per_trick_taken": 1, "per_trick_off": -5, "growth": "triangular"},
    }
    event = named_event(organiser, rules=house_rules.from_data(rules), language="nb")
    pdf = printed(event, "rules.pdf")
    [text] = pdf_text(pdf)
    assert in_order(text, "Selbuhallen", "12, 11, 10, 1", "pannen", "77", "feilgiv")
    assert max(bottom for *_, bottom in places_of(pdf, ".")) < 287


def test_table_signs_lead_to_the_public_page(printed, organiser):
    event = new_event(organiser, language="en")
    pdf = printed(event, "table-signs.pdf?tables=2")
    assert [text.count("2") for text in pdf_text(pdf)] == [0, 2]
    assert qr_codes(pdf) == [f"{SITE}/e/selbu-open/"] * 2


def test_markup_in_names_stays_text(printed, organiser):
    names = ["<img src=x> & <b>Li</b>", "</section><style>*{display:none}"]
    event = named_event(organiser, names, name="</title><i>Cup", table_size=2)
    [table] = draw(event, tables=[[1, 2]])
    save(table, 1, [1, 1], [1, 0])
    for document in ("1/score-cards.pdf", "results.pdf"):
        [text] = pdf_text(printed(event, document))
        for expected in (*names, event.name):
            assert expected.replace(" ", "") in text.replace(" ", "")


@pytest.mark.parametrize("seats", [5, 7])
def test_no_name_is_broken_on_a_crowded_card(printed, organiser, seats):
    surnames = "Andreassen Sandbakken Kristoffersen Wammervold Hammerås Gundersen Mohammed"
    names = [f"Ida {surname}" for surname in surnames.split()[:seats]]
    rules = house_rules.from_data({"cards": [1], "max_players": 7})
    event = named_event(organiser, names, rules=rules, table_size=seats)
    draw(event, tables=[list(range(1, seats + 1))])
    [text] = pdf_text(printed(event, "1/score-cards.pdf"))
    assert in_order(text, *names)


def test_a_shared_place_keeps_clear_of_the_events_name(printed, organiser):
    event = named_event(organiser, NAMES[:3], table_size=3)
    event.players.update(category="Junior")
    [table] = draw(event, tables=[[1, 2, 3]])
    save(table, 1, [1, 1, 1], [1, 0, 0])
    pdf = pypdfium2.PdfDocument(printed(event, "diplomas.pdf?places=2&category=Junior"))
    pdf.del_page(0)
    pdf.save(saved := BytesIO())
    second = saved.getvalue()

    assert "Shared 2nd place" in pdf_text(second)[0]
    # The rule under the place is the lowest ink at its left end, which is 50 mm into the page.
    tenths = pictures(second, 10 / MM)[0].convert("L")
    rule = max(y for y in range(1500, 2500) if tenths.getpixel((510, y)) < 128) / 10
    assert places_of(second, "Junior")[0][3] < rule < places_of(second, "Selbu Open")[0][1]


@pytest.mark.parametrize("document", ["1/score-cards.pdf", "results.pdf", "diplomas.pdf?places=3"])
def test_sami_and_polish_names_need_no_font_from_the_machine(printed, organiser, document):
    names = ["Áŋŋel Čuđŧeš Ižá", "Łucja Żółć-Gęślą", "Læjla Sïjhte Ødegård"]
    event = named_event(organiser, names, table_size=3)
    event.players.update(club="Kárášjoga Ŋ Ŧ")
    [table] = draw(event, tables=[[1, 2, 3]])
    save(table, 1, [1, 1, 1], [1, 0, 0])
    pdf = printed(event, document)
    assert [name for name in names if name not in " ".join(pdf_text(pdf))] == []
    # WeasyPrint names a font as the stylesheet does, and Chromium as the file does.
    assert fonts_of(pdf) in (
        {"Print", "Print-Bold"},
        {"SourceSansPro-Regular", "SourceSansPro-Bold"},
    )
