"""What a hall screen shows when it is steered, between two sittings, and after the last."""

import re
from datetime import UTC, datetime

import pytest

from tests.support.building import BY, change, draw, new_event, play, play_sitting, player, save
from tests.support.following import WITH_FINAL, played, two_tables
from tests.support.programmes import plan
from tests.support.replies import rows, text, words
from tournaments.common.addresses import qr_image
from tournaments.events import finishing, hall, scheduling, screens
from tournaments.events.format import change_stage
from tournaments.events.programme import Item, stored_programme
from tournaments.live.board import stream_head
from tournaments.models import Action
from tournaments.players import editing, sign_ups
from tournaments.sheets import confirming, paper

HALL, CONTROL = "/e/selbu-open/hall/", "/o/selbu-open/"
API = "/api/v1/events/selbu-open/screens/"


def scene(client, **query):
    return re.search(r'data-scene="([\w-]+)"', client.get(HALL, query).text)[1]


def steer(pages, view, screen=1, **more):
    return pages.post(f"{CONTROL}hall/{screen}/", {"view": view, **more}, follow=True)


def offered(pages):
    return re.findall(r'name="view" value="(\w+)" aria-pressed="(\w)', pages.get(CONTROL).text)


def test_each_screen_stays_on_what_it_is_held_on(visitor, pages, organiser):
    event, _ = played(organiser)
    event.players.filter(number__lte=4).update(club="Selbu")
    event.players.filter(number__gte=5).update(club="Tydal")
    old = stored_programme(event)
    lunch = Item(datetime(2027, 3, 6, 11, tzinfo=UTC), 30, name="Lunch <b>")
    scheduling.set_programme(event, [lunch], version=old.version, **BY)

    steer(pages, "seating")
    steer(pages, "clubs", screen=2)
    steer(pages, "programme", screen=3)
    steer(pages, "table", screen=4, table=2)

    assert "Player 4 Table 1 Player 5 Table 2" in text(visitor, HALL)
    # The ranks are 1, 3, 6, 8 in Selbu and 2, 3, 5, 6 in Tydal. Selbu has the best player.
    assert (
        "1 Selbu 1. Player 1 · 3. Player 2 · 6. Player 3 10 "
        "2 Tydal 2. Player 5 · 3. Player 6 · 5. Player 7 10"
    ) in text(visitor, f"{HALL}?screen=2")
    assert "12:00 Lunch <b>" in text(visitor, f"{HALL}?screen=3")
    assert "Points 21 20 11 10" in text(visitor, f"{HALL}?screen=4")
    assert [view for view, pressed in offered(pages) if pressed == "t"] == ["seating"]

    steer(pages, "automatic")
    assert (scene(visitor), scene(visitor, screen=2)) == ("standings", "clubs")
    assert {visitor.get(HALL, {"screen": n}).status_code for n in (0, 5, "x")} == {404}


def test_steering_changes_nothing_that_a_phone_fetches_for(organiser):
    event, _ = two_tables(organiser)
    before = stream_head(event)
    for _twice in range(2):
        screens.steer(event, 1, "code", **BY)
    assert stream_head(event) == before | {"revision": before["revision"] + 1, "steerings": 1}
    assert event.changes.filter(action=Action.STEERED).count() == 1


def test_only_views_with_something_to_show_are_offered(pages, organiser):
    event = new_event(organiser, 8)
    assert offered(pages) == [("automatic", "t"), ("code", "f")]
    assert "There are no tables until" in steer(pages, "table", table=1).text
    draw(event)
    assert [view for view, _ in offered(pages)] == [
        *("automatic", "standings", "seating", "code", "table")
    ]
    for wrong in ({"table": 3}, {}):
        assert "Give a table of sitting 1, from 1 to 2." in steer(pages, "table", **wrong).text
    assert 'role="alert"' in steer(pages, "draft").text
    assert not event.screens.exists()


def test_the_code_leads_to_the_sign_up_form_while_it_is_open(visitor, pages, organiser):
    event = new_event(organiser, 8)
    sign_ups.set_terms(event, open=True, closes_at=None, cap=None, **BY)
    steer(pages, "code")

    def leads_to(path):
        page = visitor.get(HALL, HTTP_HOST="hall.test")
        return page.context["qr"] == qr_image(f"http://hall.test/e/selbu-open/{path}")

    assert leads_to("sign-up/")
    draw(event)
    assert leads_to("")


def test_a_held_table_that_the_final_lacks_leaves_the_screen_to_choose(visitor, organiser):
    event, _ = played(organiser, stages=WITH_FINAL)
    screens.steer(event, 1, "table", 2, **BY)
    (table,) = draw(event, tables=[[1, 5, 6]], advance=[6])
    save(table, 1, [1, 0, 1])
    assert "Player 1 Player 5 Player 6 1 card" in text(visitor, HALL)


def test_a_held_table_shows_no_more_than_the_public_may_see(visitor, organiser):
    event, (first, second) = two_tables(organiser, visibility="confirmed")
    play(first)
    screens.steer(event, 1, "table", 1, **BY)
    assert "Player 4 Scores appear as the sheets are confirmed." in text(visitor, HALL)
    confirming.confirm(first, **BY)
    assert scene(visitor) == "final"

    change(event, visibility="live")
    paper.set_on_paper(second, True, **BY)
    screens.steer(event, 1, "table", 2, **BY)
    assert "Player 8 This table keeps score on the paper card." in text(visitor, HALL)


@pytest.mark.parametrize("view", ["standings", "clubs", "table"])
def test_no_view_shows_hidden_standings_even_to_an_organiser(pages, organiser, view):
    event, tables = played(organiser, visibility="hidden")
    screens.steer(event, 1, view, 1, **BY)
    page = pages.get(HALL).text
    assert "The organiser has hidden the standings." in page
    assert ("<table" in page, 'data-board=""' in page, tables[0].key in page) == (
        False,
        True,
        False,
    )


def test_a_finished_sittings_standings_come_before_the_next_seating(visitor, organiser):
    event, _ = played(organiser, stages=[{"sitting_count": 2}])
    tables = draw(event)
    assert "After sitting 1" in text(visitor, HALL)
    assert (scene(visitor), scene(visitor, seen=1)) == ("standings", "seating")

    change(event, visibility="hidden")
    assert scene(visitor) == "seating"
    change(event, visibility="live")
    for table in tables:
        save(table, 1, [1, 0, 0, 1])
    assert "After sitting" not in text(visitor, HALL)


def test_a_name_stays_text_in_the_standings(visitor, organiser):
    event, _ = played(organiser)
    editing.edit(player(event, 1), name='<i>"Åse"</i>', club="<u>A & B</u>", **BY)
    assert rows(visitor, HALL)[0] == '1 <i>"Åse"</i> <u>A & B</u> 23 1'


def test_qualifying_is_shown_whole_before_the_final(visitor, organiser):
    event, _ = played(organiser, stages=WITH_FINAL)
    draw(event, tables=[[1, 5, 6]], advance=[6])
    listed = [re.findall(r"\d+", row)[:2] for row in rows(visitor, HALL)]
    assert listed[:4] == [["1", "1"], ["2", "5"], ["3", "2"], ["3", "6"]]
    assert len(listed) == 8
    assert scene(visitor, seen=1) == "final"


def test_the_result_waits_for_the_ceremony_on_every_screen(visitor, pages, organiser):
    event, _ = played(organiser)
    for number, view in enumerate(["standings", "clubs", "table"], 2):
        screens.steer(event, number, view, 1, **BY)

    def shown():
        return [scene(visitor, screen=number) for number in screens.NUMBERS]

    finishing.finish(event, **BY)
    assert shown() == ["held"] * 4
    assert "Player" not in words(visitor.get(HALL).text)
    assert rows(visitor, "/e/selbu-open/")

    pages.post(f"{CONTROL}hall/result/", {"let_out": ""})
    assert shown() == ["standings", "standings", "clubs", "final"]
    pages.post(f"{CONTROL}hall/result/")
    screens.steer(event, 1, "code", **BY)
    hall.show_podium(event, 2, **BY)
    assert shown() == ["podium", "held", "held", "held"]
    hall.show_podium(event, None, **BY)
    assert scene(visitor) == "held"
    hall.show_podium(event, 3, **BY)
    assert shown() == ["podium", "standings", "clubs", "final"]

    finishing.resume(event, **BY)
    finishing.finish(event, **BY)
    assert scene(visitor) == "held"
    finishing.resume(event, **BY)
    assert scene(visitor) == "standings"


def test_a_screen_held_on_a_programme_that_is_missing_keeps_the_result_back(visitor, organiser):
    event, _ = played(organiser)
    screens.steer(event, 2, "programme", **BY)
    finishing.finish(event, **BY)
    assert scene(visitor, screen=2) == "held"


def test_a_program_steers_the_screens(api, visitor, organiser):
    event, _ = played(organiser)

    def put(path, **body):
        return api.put(f"{API}{path}/", body, content_type="application/json")

    held = {"number": 2, "view": "table", "table": 1}
    assert put(2, view="table", table=1).json() == held
    assert api.get(API).json()[:2] == [{"number": 1, "view": "automatic", "table": None}, held]
    refused = [put(2, view="table", table=3), put(2), put(5, view="code"), put("result", held=True)]
    assert [reply.status_code for reply in refused] == [400, 400, 404, 409]

    finishing.finish(event, **BY)
    assert api.get(f"{API}result/").json() == {"held": True}
    assert put("result", held=False).json() == {"held": False}
    assert scene(visitor) == "standings"


def test_a_screen_held_overnight_names_the_next_days_first_sitting(visitor, pages, organiser):
    event, _ = played(organiser, stages=[{"sitting_count": 2}], language="en")
    plan(event)
    steer(pages, "standings")
    tables = draw(event)
    assert "Sunday 10:00 Sitting 2 10:05 Prize-giving" in text(visitor, HALL)

    play(tables[0], 1)

    assert "Sunday 10:05 Prize-giving" in text(visitor, HALL)


def test_a_sitting_without_a_time_leaves_the_screen_on_its_day(visitor, pages, organiser):
    event, _ = played(organiser, stages=[{"sitting_count": 2}], language="en")
    plan(event)
    play_sitting(event)
    change_stage(event.stages.get(), sitting_count=3, **BY)
    draw(event)
    assert "Sunday 10:05 Prize-giving" in text(visitor, HALL)

    steer(pages, "programme")

    assert "Saturday" not in text(visitor, HALL)


def test_the_seating_names_the_group_and_the_organiser_is_told_if_it_is_not_shown(
    visitor, pages, organiser
):
    event, _ = played(organiser, stages=[WITH_FINAL[0], WITH_FINAL[1] | {"cut": 4, "groups": [4]}])
    steer(pages, "standings")
    draw(event)
    assert "does not show the new seating" in text(pages, CONTROL)

    steer(pages, "seating")

    assert "does not show the new seating" not in text(pages, CONTROL)
    assert "Player 2 A Table 1 Player 3 B Table 2" in text(visitor, HALL)


def test_a_break_before_a_published_sitting_is_to_come_until_it_is_over(
    visitor, organiser, monkeypatch
):
    event, _ = played(organiser, stages=[{"sitting_count": 2}], language="en")
    old, noon = stored_programme(event), datetime(2027, 3, 6, 11, tzinfo=UTC)
    items = [
        Item(noon.replace(hour=9), 60, old.sittings[0]),
        Item(noon, 30, name="Lunch"),
        Item(noon.replace(hour=12), 60, old.sittings[1]),
    ]
    scheduling.set_programme(event, items, version=old.version, **BY)
    draw(event)
    monkeypatch.setattr("django.utils.timezone.now", lambda: noon)
    assert "12:00 Lunch 13:00 Sitting 2" in text(visitor, HALL)

    monkeypatch.setattr("django.utils.timezone.now", lambda: noon.replace(minute=30))

    assert "Lunch" not in text(visitor, HALL)
