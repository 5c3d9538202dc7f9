"""A print says how far play has come, and the Print page says what will not print well."""

import datetime
import re

from tests.support.building import BY, SHORT, draw, new_event, play
from tests.support.groups import qualified
from tests.support.printouts import SITE, named_event, played_event
from tests.support.reading_pdfs import pdf_text
from tests.support.replies import fetch, text, words
from tournaments.events import finishing
from tournaments.models import Event
from tournaments.sheets import confirming

PRINT = "/o/selbu-open/print/"
MOVED = "http://moved.test"


def test_printed_standings_say_after_which_sitting(pages, visitor, organiser):
    stages = [{"sitting_count": 2}, {"sitting_count": 1}]
    event = named_event(organiser, stages=stages, visibility="confirmed")

    def says(address=f"{PRINT}standings.pdf?browser=1", client=pages):
        return re.search(r'"how-far"><b>(.*?)<', client.get(address).text)[1]

    one, two = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    ahead = draw(event, force=True)
    assert says() == "No game counts yet"
    play(one)
    assert says() == "During sitting 1 of 3"
    play(two)
    assert says() == "After sitting 1 of 3"
    confirming.confirm(one, **BY)
    assert says("/e/selbu-open/results.pdf?browser=1", visitor) == "During sitting 1 of 3"
    for table in ahead:
        play(table)
    play(draw(event)[0], 1)
    assert says() == "During sitting 3 of 3"
    assert says(f"{PRINT}standings.pdf?browser=1&stage=1") == "After sitting 2 of 3"


def test_printed_standings_have_the_time_of_the_last_change(pages, organiser):
    event = played_event(organiser)

    def printed_after_a_change_at(hour):
        event.changes.update(at=datetime.datetime(2027, 3, 6, hour, 5, tzinfo=datetime.UTC))
        return pdf_text(fetch(pages, f"{PRINT}standings.pdf").content)[0]

    assert "As it stood on March 6, 2027 at 14:05" in printed_after_a_change_at(13)
    play(event.tables.get(number=2))
    assert "As it stood on March 6, 2027 at 15:05" in printed_after_a_change_at(14)


def test_diplomas_are_provisional_while_games_are_left(pages, organiser):
    event = played_event(organiser, stages=[{"sitting_count": 2}])

    def provisional():
        return "Provisional" in text(pages, f"{PRINT}diplomas.pdf?browser=1")

    assert provisional()
    play(event.tables.get(number=2))
    assert provisional()
    assert "Diplomas are marked as provisional" in text(pages, PRINT)
    finishing.finish(event, **BY)
    assert not provisional()
    assert "Diplomas are marked as provisional" not in text(pages, PRINT)


def warned_of(pages):
    notice = re.search(r'id="moved-cards".*?</p>(.*?)</div>', pages.get(PRINT).text, re.DOTALL)
    return notice and words(notice[1])


def test_each_card_is_warned_of_until_it_is_printed_for_the_new_address(pages, organiser, settings):
    settings.SITE_URL = SITE
    event = new_event(organiser, 9, rules=SHORT, table_size=3)
    draw(event)
    draw(event, force=True)
    pages.get(f"{PRINT}1/score-cards.pdf?browser=1")

    settings.SITE_URL = MOVED
    pages.get(f"{PRINT}1/score-cards.pdf?browser=1&table=2")
    assert warned_of(pages) == "Sitting 1: table 1, 3"
    assert f"lead to {SITE}" in text(pages, "/o/selbu-open/")

    settings.SITE_URL = SITE
    assert warned_of(pages) == "Sitting 1: table 2"
    address = re.search(r'href="([^"]*only=[^"]*)"', pages.get(PRINT).text)[1]
    assert pages.get(address.replace("&amp;", "&") + "&browser=1").text.count('"paper"') == 1
    assert warned_of(pages) is None


def test_cards_that_an_earlier_release_printed_keep_their_warning(pages, organiser, settings):
    settings.SITE_URL = MOVED
    draw(new_event(organiser, 9, rules=SHORT, table_size=3))
    Event.objects.update(printed_address=SITE)
    pages.get(f"{PRINT}1/score-cards.pdf?browser=1&table=2")
    assert warned_of(pages) == "Sitting 1: table 1, 3"


def test_the_print_page_names_those_whose_letters_no_font_has(pages, organiser):
    # Skolt Sami's letters are in DejaVu, and not in the font that comes with the program.
    event = named_event(organiser, ["Åse Bø", "Ǩiurrâl Moe", "Иван Ли", "கவிதா", "王芳", "Per Li"])
    event.players.filter(name="Per Li").update(club="ชมรม")
    assert "as boxes: #4 கவிதா , #5 王芳 , #6 Per Li (ชมรม) Install a font" in text(pages, PRINT)

    event.players.filter(number__gt=3).delete()
    assert "as boxes" not in text(pages, PRINT)


def test_lots_at_many_borders_leave_the_result_lists_footnote_readable(visitor, organiser):
    event = qualified(organiser, 24, level=range(5, 25), group_per_table=True)
    draw(event)

    printed = visitor.get("/e/selbu-open/results.pdf?browser=1").text

    assert re.search(r'"note"><div class="pt(\d+)"', printed)[1] == "7"
    assert text(visitor, "/e/selbu-open/").count("Were level at the border of group") > 1
