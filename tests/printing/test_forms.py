"""Pages that share a form look as they do when WeasyPrint lays each of them out in full."""

import re
from contextlib import closing
from dataclasses import replace

import pytest
from PIL import ImageChops, ImageFilter

from scoring import house_rules
from tests.support.building import ORGANISER, draw, save
from tests.support.printouts import named_event, picture
from tests.support.reading_pdfs import pdf_text, pictures
from tournaments.core.access import VisibleScores
from tournaments.events.logos import set_logo
from tournaments.printing import cards, results, seating
from tournaments.printing.document import Page
from tournaments.printing.forms import Filling, taken_apart
from tournaments.printing.renderer import Renderer

NAMES = [
    "Åse Bø",
    "محمد عبد الله",
    "שרה כהן (Sara)",
    "Ǩiurrâl Nguyễn Иванов",
    "கவிதா 王芳 😀",
    "Anne-Marie Kristoffersen Wammervold av Hammerås og Sandbakken",
    "W" * 100,
    "<b>Li</b> & data-blank>",
]
PRINTS = {
    "results": lambda event, sitting: results.results(event, VisibleScores.ALL),
    "by name": seating.by_name,
    "by table": seating.by_table,
    "slips": seating.slips,
    "filled cards": lambda event, sitting: cards.filled_cards(event, sitting.tables.all()),
}


@pytest.fixture(scope="module")
def pdf_of():
    with closing(Renderer()) as renderer:
        yield lambda document: renderer.render(document, lambda pages_done: None)


def without_blanks(document):
    def unmarked(html):
        return re.sub(" data-blanks?>", ">", html)

    pages = [Page(unmarked(page.body), unmarked(page.background)) for page in document.pages]
    return replace(document, pages=tuple(pages))


@pytest.mark.parametrize("kind", PRINTS)
def test_filled_blanks_look_like_a_full_layout(db, organiser, pdf_of, kind):
    rules = house_rules.from_data({"cards": [1, 2, 3, 4, 5]})
    event = named_event(organiser, NAMES, rules=rules, table_size=4)
    set_logo(event, picture(), by=ORGANISER)
    one, two = draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])
    save(one, 1, [1, 1, 0, 0], [1, 0, 0, 0])
    save(two, 1, [0, 1, 1, 1], [0, 0, 0, 1])
    document = PRINTS[kind](event, one.sitting)

    quick, full = pdf_of(document), pdf_of(without_blanks(document))

    assert quick != full
    assert [sorted(text.replace(" ", "")) for text in pdf_text(quick)] == [
        sorted(text.replace(" ", "")) for text in pdf_text(full)
    ]
    for pair in zip(pictures(quick, 3), pictures(full, 3), strict=True):
        for this, other in (pair, pair[::-1]):
            # All ink has ink within a pixel, an eighth of a millimetre, in the other picture.
            spread = other.convert("L").filter(ImageFilter.MinFilter(3))
            assert ImageChops.subtract(spread, this.convert("L")).getextrema()[1] < 128


def test_pages_that_differ_only_in_their_blanks_have_one_form():
    page = "<h2 data-blank>{}</h2><table data-blanks><tr><th>Name</th><td>{}</td></tr></table>"
    one = taken_apart(page.format("<b>1</b>", '<div class="pt9"> Li &amp;\n Bø</div>'))
    other = taken_apart(page.format("", '<img src="/spades.svg" alt=""> Spades'))
    assert one.form == other.form
    assert one.fillings == [Filling("1", bold=True), Filling("Li & Bø", points=9)]
    assert other.fillings == [Filling(""), Filling("Spades", picture="/spades.svg")]


def test_a_blank_with_other_markup_stays_in_the_form():
    filled = taken_apart("<p data-blank>Åse <i>Bø</i></p>")
    assert (filled.form, filled.fillings) == ("<p data-blank>Åse <i>Bø</i></p>", [])


def test_the_pages_of_a_long_list_share_forms(db, organiser):
    event = named_event(organiser, [f"{'Ida ' * (n % 20)}{n}" for n in range(108)], table_size=4)
    sitting = draw(event)[0].sitting
    pages = seating.by_name(event, sitting).pages
    # Three full pages, and one of three rows.
    assert (len(pages), len({taken_apart(page.html()).form for page in pages})) == (4, 2)
