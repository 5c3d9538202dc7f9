import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.building import ORGANISER, draw, new_event, play
from tests.support.formats import quick_event, score_sitting
from tests.support.replies import words
from tests.support.storage import queries
from tournaments.draws import drawing
from tournaments.events import protests
from tournaments.models import Event, Member, Role
from tournaments.players import entering

CONTROL = "/o/selbu-open/"


def cards(page):
    found = re.findall(r'<li id="table-.*?</li>', page.text, re.DOTALL)
    return [words(card) for card in found]


def test_the_next_step_follows_the_day(pages, organiser):
    event = quick_event(organiser, 1, stages=[{"sitting_count": 2}])
    steps = []
    for act in (
        lambda: None,
        lambda: [entering.add_player(event, name, by=ORGANISER) for name in "ABCDE"],
        lambda: draw(event),
        lambda: play(event.tables.first()),
        lambda: score_sitting(event),
        lambda: (draw(event), score_sitting(event)),
        lambda: pages.post(f"{CONTROL}finish/"),
        lambda: pages.post(f"{CONTROL}resume/"),
    ):
        act()
        steps.append(pages.get(CONTROL).context["step"])
    assert steps == ["players", "draw", "print", "play", "draw", "finish", "results", "finish"]


def test_opening_again_warns_that_a_held_result_comes_out(pages, organiser):
    event = quick_event(organiser, 4)
    draw(event)
    score_sitting(event)
    pages.post(f"{CONTROL}finish/")
    assert "and so the winner" in pages.get(CONTROL).text
    pages.post(f"{CONTROL}hall/result/", {"let_out": ""})
    page = pages.get(CONTROL).text
    assert ("and so the winner" in page, "Open the event again" in page) == (False, True)


@pytest.mark.parametrize(("field", "offered"), [(3, True), (8, False)])
def test_the_only_tables_sheet_opens_from_the_control_page(pages, organiser, field, offered):
    table = draw(new_event(organiser, field))[0]
    assert (f'href="/t/{table.key}/"' in pages.get(CONTROL).text) == offered


def test_the_grid_shows_first_what_needs_attention(pages, organiser):
    event = new_event(organiser, 24)
    tables = draw(event)
    players = {t.number: ", ".join(s.player.label for s in t.seats.all()) for t in tables}
    for number, rounds in {1: 1, 2: 5, 6: 5}.items():
        play(tables[number - 1], rounds)
    protests.open_on_table(tables[4], "A revoke", by=ORGANISER)
    for number, state in {
        1: {"calling_since": timezone.now()},
        3: {"on_paper": True, "reprint": True},
        4: {"on_paper": True, "unchecked": True, "finished": True},
        5: {"finished": True, "confirmed_at": timezone.now()},
        6: {"heard_at": timezone.now() - timedelta(minutes=12)},
    }.items():
        event.tables.filter(number=number).update(**state)
    page = pages.get(CONTROL)
    (done_about,) = re.findall(r"Done about \d\d:\d\d", page.text)
    assert cards(page) == [
        f"Table {number} {state} {players[number]}"
        for number, state in [
            (1, "Round 2 of 20 Calling 4 rounds behind"),
            (3, "On paper Needs a new card"),
            (5, "✓ Confirmed Open protest"),
            (6, "Round 6 of 20 Silent 12 min"),
            (2, f"Round 6 of 20 {done_about}"),
            (4, "Finished Unchecked totals"),
        ]
    ]
    assert "Table 1 is calling" in page.text
    assert "1 score card for sitting 1 has changed" in page.text


def test_a_call_is_answered_from_the_control_page(pages, organiser):
    event = quick_event(organiser)
    drawing.draw_stage(event.stages.get(), by=ORGANISER)
    event.tables.filter(sitting__number=2, number=2).update(calling_since=timezone.now())
    action = re.search(r'id="call-\d+" method="post" action="(.*?)"', pages.get(CONTROL).text)
    pages.post(action[1])
    assert "is calling" not in pages.get(CONTROL).text


@pytest.mark.parametrize(("asked", "shown"), [("", 1), ("3", 3), ("9", 1), ("x", 1)])
def test_any_published_sitting_can_be_shown(pages, organiser, asked, shown):
    drawing.draw_stage(quick_event(organiser).stages.get(), by=ORGANISER)
    assert f"Sitting {shown} of 3" in pages.get(CONTROL, {"sitting": asked}).text


def test_mixed_tables_offer_placement_in_one_click(pages, organiser):
    event = quick_event(organiser, 7)
    draw(event)
    action = re.search(r'id="mixed-sizes" method="post" action="(.*?)"', pages.get(CONTROL).text)
    assert "mixed-sizes" not in pages.post(action[1], follow=True).text
    event.refresh_from_db()
    assert event.ranking == "placement"


def test_equal_tables_need_no_such_notice(pages, organiser):
    draw(quick_event(organiser))
    assert "mixed-sizes" not in pages.get(CONTROL).text


@pytest.mark.parametrize(("host", "warned"), [("localhost:8000", True), ("hall.test", False)])
def test_cards_that_no_phone_can_open_are_warned_of(pages, organiser, host, warned):
    draw(quick_event(organiser))
    assert ("phones must be let in" in pages.get(CONTROL, HTTP_HOST=host).text) == warned


def test_cards_printed_for_another_address_are_warned_of_until_they_are_used_up(pages, organiser):
    def warned():
        return "moved-address" in pages.get(CONTROL, HTTP_HOST="hall.test").text

    event = quick_event(organiser, stages=[{"sitting_count": 3}])
    first = draw(event)
    Event.objects.update(printed_address="http://old.test")
    assert warned()
    second = draw(event, force=True)
    assert warned()
    for table in first + second:
        play(table)
    assert not warned()
    draw(event)
    assert not warned()


def test_a_table_that_enters_nothing_is_taken_to_be_on_paper(pages, organiser):
    for table in draw(new_event(organiser, 12))[:2]:
        play(table, 5)
    page = pages.get(CONTROL)
    silent = cards(page)[0]
    assert f'href="{CONTROL}desk/1/#table-3"' in page.text
    assert ("Playing on paper?" in silent, "behind" in silent) == (True, False)


@pytest.mark.parametrize(
    ("sittings", "first"), [(1, "Keep the score here"), (2, "Print the score cards")]
)
def test_a_single_game_needs_no_printer(pages, organiser, sittings, first):
    draw(quick_event(organiser, 3, stages=[{"sitting_count": sittings}]))
    assert re.findall(r'class="button primary"[^>]*>([^<]*)', pages.get(CONTROL).text) == [first]


def test_the_desk_sees_the_tables_and_none_of_the_organisers_buttons(pages, organiser, stranger):
    event = quick_event(stranger, 7)
    draw(event)
    Member.objects.create(event=event, user=organiser, role=Role.DESK)
    page = pages.get(CONTROL)
    assert (len(cards(page)), "<form" in page.text) == (2, False)
    links = set(re.findall(r'href="(/o/[^"#]*)', page.text))
    assert {pages.get(link, follow=True).status_code for link in links} == {200}


def test_taking_a_draw_back_twice_is_no_error(pages, organiser):
    event = quick_event(organiser)
    draw(event)
    for _ in range(2):
        page = pages.post(f"{CONTROL}take-back/1/", follow=True)
        assert (page.context["step"], "notice error" in page.text) == ("draw", False)


def test_an_old_page_does_not_take_back_a_new_draw(pages, organiser):
    def shown():
        return {"drawn": re.search(r'name="drawn" value="(\d+)"', pages.get(CONTROL).text)[1]}

    event = quick_event(organiser)
    draw(event)
    old = shown()
    pages.post(f"{CONTROL}take-back/1/", old)
    draw(event)
    assert "drawn anew" in pages.post(f"{CONTROL}take-back/1/", old, follow=True).text
    assert event.sittings.count() == 1
    pages.post(f"{CONTROL}take-back/1/", shown())
    assert event.sittings.count() == 0


@pytest.mark.parametrize("route", ["", "draft/"])
def test_queries_do_not_grow_with_the_field(pages, organiser, route):
    counts = []
    for size in (20, 200):
        event = new_event(organiser, size, name=f"Open {size}")
        for table in draw(event)[: size // 10]:
            play(table, 1)
        event.tables.update(calling_since=timezone.now())
        drawing.make_draft(event, force=True)
        counts.append(queries(pages.get, f"/o/{event.slug}/{route}"))
    assert counts[0] == counts[1]
