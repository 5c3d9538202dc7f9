import pytest

from tests.support.building import BY, change, new_event
from tests.support.prize_day import prize_day
from tests.support.reading_pdfs import pdf_text
from tests.support.replies import fetch, text, words
from tournaments.events import finishing
from tournaments.events.prizes import set_prizes
from tournaments.printing.diplomas import for_the_prizes
from tournaments.printing.prizes import hand_out_list

PRINT = "/o/selbu-open/print/"


def test_the_list_and_the_diplomas_are_in_the_order_of_the_ceremony(pages, organiser):
    event = prize_day(organiser)

    (page,) = pdf_text(fetch(pages, f"{PRINT}prizes.pdf").content)
    order = ["Best club", "Flora", "Best woman", "Player 6 has another", "Player 7", "The cup"]
    places = [page.index(part) for part in [*order, "Player 5"]]
    assert places == sorted(places)
    assert [words(one.body) for one in for_the_prizes(event).pages] == [
        "Flora Player 2, Player 3 1st place Best club",
        "Player 7 1st place Best woman",
        "Player 6 Flora BK 1st place Best veteran",
        "Player 5 Tydal 2nd place The cup",
        "Player 1 Selbu BK 1st place The cup",
    ]
    assert "Best woman" in text(pages, f"{PRINT}diplomas.pdf?browser=1")
    assert "Best woman" not in text(pages, f"{PRINT}diplomas.pdf?browser=1&places=3")
    assert "3 Tydal Player 5 (2), Player 8 (7) 9" in text(pages, f"{PRINT}clubs.pdf?browser=1")


def test_a_prize_is_not_split_between_two_pages(organiser):
    event = prize_day(organiser)
    set_prizes(event, [{"title": f"Prize {n}", "places": 8} for n in range(3)], **BY)
    change(event, one_prize_each=False)
    assert [page.body.count('class="box"') for page in hand_out_list(event).pages] == [16, 8]


def test_the_clubs_and_the_prizes_are_exported(pages, organiser):
    finishing.finish(prize_day(organiser), **BY)

    def lines(name):
        return pages.get(f"{PRINT}export/{name}.csv").content.decode("utf-8-sig").splitlines()

    assert lines("clubs")[1::3] == [
        "1;Flora;8;Player 2 (3), Player 3 (5)",
        ";Flora BK;;Player 6 (3)",
    ]
    assert lines("prizes")[3::2] == [
        "Best veteran;1;6;Player 6;Flora BK;Veteran, Dame",
        "Best club;1;;Player 2, Player 3;Flora;",
    ]
    page = text(pages, f"{PRINT}export/results.html")
    assert "Best woman 1 Player 7" in page
    assert "1 Flora Player 2 (3) Player 3 (5) 8" in page


@pytest.mark.parametrize(
    ("name", "reason"),
    [("prizes", "This event has no prize list."), ("diplomas", "There are no results")],
)
def test_a_print_is_refused_in_the_readers_language(pages, organiser, name, reason):
    new_event(organiser, 4, language="nb")
    assert reason in pages.get(f"{PRINT}{name}.pdf?browser=1", follow=True).text
