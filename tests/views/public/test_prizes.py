import re
from io import BytesIO

from PIL import Image

from tests.support.building import BY, change, player
from tests.support.prize_day import PRIZES, prize_day
from tests.support.replies import rows, text, words
from tournaments.events import finishing, hall
from tournaments.events.screens import hold_result
from tournaments.players.editing import edit
from tournaments.players.privacy import anonymise
from tournaments.sheets.adjustments import adjust

HOME, CONTROLS = "/e/selbu-open/", "/o/selbu-open/hall/"


def on_the_screen(visitor):
    page = visitor.get(f"{HOME}hall/").text
    return words(re.search(r'(?s)class="ceremony.*?>(.*)</ol>', page)[1])


def test_a_player_in_two_classes_is_on_both_lists(visitor, organiser):
    prize_day(organiser)

    def listed(category):
        return [row.split()[:3:2] for row in rows(visitor, f"{HOME}?class={category}")]

    assert listed("Veteran") == [["1", "1"], ["2", "6"], ["3", "8"]]
    assert listed("Dame") == [["1", "6"], ["2", "7"]]
    assert "All classes Dame Veteran Show" in text(visitor, HOME)
    assert "Standings · Flora · Dame" in text(visitor, f"{HOME}?class=dame&club=flora")
    assert "Junior" not in text(visitor, f"{HOME}?class=Junior")


def test_the_club_table_is_linked_only_where_two_clubs_have_enough(visitor, organiser):
    event = prize_day(organiser)
    assert f"{HOME}clubs/" in visitor.get(HOME).text
    assert "1 Flora Player 2 (3) Player 3 (5) 8 2 Selbu BK" in text(visitor, f"{HOME}clubs/")

    change(event, club_size=3)
    assert f"{HOME}clubs/" not in visitor.get(HOME).text
    change(event, visibility="hidden")
    assert "Flora" not in text(visitor, f"{HOME}clubs/")


def test_the_ceremony_goes_through_the_list_from_its_end(visitor, pages, organiser):
    nobody = {"title": "Best junior", "among": "class", "name": "Junior"}
    event = prize_day(organiser, [*PRIZES[:2], nobody, PRIZES[3]], visibility="hidden")
    finishing.finish(event, **BY)

    screens, buttons = [], []
    button = r'<button class="primary" name="step" value="(\d+)".*?>(.*?)<'
    while step := re.search(button, pages.get(CONTROLS).text):
        pages.post(f"{CONTROLS}podium/", {"step": step[1]})
        buttons.append(step[2])
        screens.append(on_the_screen(visitor))

    assert screens == [
        "Best club ? 1",
        "Best club Flora Player 2, Player 3 1 8 rank sum",
        "Best veteran ? 1",
        "Best veteran Player 6 Flora BK 1 3 points rank 3 overall",
        "The cup ? 1 ? 2",
        "The cup ? 1 Player 5 Tydal 2 4 points",
        "The cup Player 1 Selbu BK 1 5 points Player 5 Tydal 2 4 points",
    ]
    assert buttons[1:3] == ["Reveal place 1", "Next prize: Best veteran"]
    event.refresh_from_db()
    assert not event.result_held


def test_a_correction_during_the_ceremony_gives_no_later_prize_away(visitor, organiser):
    runners = {"title": "The rest", "places": 5}
    event = prize_day(organiser, [{"title": "The cup"}, runners], one_prize_each=False)
    finishing.finish(event, **BY)
    hall.show_podium(event, 1, **BY)
    assert on_the_screen(visitor) == "The rest ? 1 ? 2 ? 3 5 Player 3 2 points 5 Player 7 2 points"

    hall.show_podium(event, 4, **BY)
    adjust(event.sittings.get(), player(event, 3), 1, "A misread card", **BY)

    assert on_the_screen(visitor).startswith("The rest Player 1")


def test_the_result_opens_with_the_winner(visitor, organiser):
    event = prize_day(organiser)
    assert "Winner of" not in text(visitor, HOME)

    finishing.finish(event, **BY)
    assert (
        "Winner of Selbu Open 1 Player 1 Selbu BK 5 points 2 Player 5 Tydal 4 points "
        "3 Player 2 Flora Player 6 Flora BK 3 points Prizes Club table"
    ) in text(visitor, HOME)
    assert "Winner of" not in text(visitor, f"{HOME}?class=Dame")
    change(event, visibility="hidden")
    assert "Winner of" not in text(visitor, HOME)


def test_previews_and_prizes_tell_the_winners_only_once_the_result_is_out(
    visitor, pages, organiser
):
    event = prize_day(organiser)

    def told(client=visitor):
        tags = dict(re.findall(r'"og:(\w+)" content="(.*?)"', client.get(HOME).text))
        assert tags["image"].startswith(f"http://testserver{HOME}share.png?")
        prizes = text(client, f"{HOME}prizes/")
        assert "Best veteran" in prizes
        return tags["description"], "Player 6" in prizes, client.get(tags["image"]).content

    plain = told()
    assert plain[:2] == ("Bondebridge", False)
    finishing.finish(event, **BY)
    assert told() == plain

    hold_result(event, False, **BY)
    *out, picture = told()
    assert out == ["Won by Player 1", True]
    assert picture != plain[2]
    assert Image.open(BytesIO(picture)).size == (1200, 630)
    etag = visitor.get(f"{HOME}share.png")["ETag"]
    assert visitor.get(f"{HOME}share.png", headers={"If-None-Match": etag}).status_code == 304

    anonymise(player(event, 1), **BY)
    edit(player(event, 5), name="王小明", **BY)
    assert told()[2] not in (picture, plain[2])
    change(event, visibility="hidden")
    assert told() == told(pages) == plain
