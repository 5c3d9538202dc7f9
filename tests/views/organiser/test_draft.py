from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support.building import ORGANISER, draw
from tests.support.formats import FINAL, quick_event, score, score_sitting, seated
from tournaments.draws import drawing, publishing
from tournaments.models import Draft
from tournaments.players import withdrawals

DRAFT = "/o/selbu-open/draft/"
HALVES = [[1, 2, 3, 4], [5, 6, 7, 8]]
TOO_LATE = (
    "warning",
    "Your choice was not used, because the page was old. Did not go on: Player 8.",
)


def post(pages, action, number=1, **fields):
    stamp = Draft.objects.values_list("stamp", flat=True).first() or ""
    data = {"number": number, "stamp": stamp} | fields
    return pages.post(f"{DRAFT}{action}/", data, follow=True)


def said(reply):
    return [(message.level_tag, message.message) for message in reply.context["messages"]]


def drafted():
    return sorted(number for table in Draft.objects.get().tables for number in table)


def test_a_draft_is_private_until_it_is_published_as_seen(pages, organiser):
    event = quick_event(organiser, 7)
    assert "1 table of 4, 1 table of 3" in post(pages, "draw").text
    seen = Draft.objects.get().tables
    assert seated(event) == []
    assert said(post(pages, "publish")) == [("success", "Sitting 1 is published.")]
    assert seated(event) == [seen]


def test_compromises_are_given_in_words(pages, organiser):
    event = quick_event(organiser, 4, clubs_apart=True)
    event.players.filter(number__lt=3).update(club="Selbu")
    event.players.get(number=3).apart.add(event.players.get(number=4))
    draw(event)
    found = post(pages, "draw", 2).context["compromises"]
    assert [(sentence, concerned[0]) for sentence, concerned in found] == [
        ("1 pair that should be kept apart shares a table", "Player 3 and Player 4"),
        ("6 pairs meet again", "Player 1 and Player 2"),
        ("1 pair from the same club shares a table", "Player 1 and Player 2"),
    ]


def test_a_swap_happens_once_however_often_it_is_sent(pages, organiser):
    stamp = drawing.make_draft(quick_event(organiser), tables=HALVES).stamp
    for _ in range(2):
        post(pages, "swap", swap=[2, 8], stamp=stamp)
    assert Draft.objects.get().tables == [[1, 8, 3, 4], [5, 6, 7, 2]]


@pytest.mark.parametrize("swap", [[], [1], [1, 1], [1, 99], [1, 2, 3], ["x", 2]])
def test_a_swap_needs_two_seated_players(pages, organiser, swap):
    drawing.make_draft(quick_event(organiser), tables=HALVES)
    reply = post(pages, "swap", swap=swap)
    assert said(reply) == [("error", "Choose two different players to swap.")]


def test_drawing_again_keeps_the_chosen_table_count(pages, organiser):
    quick_event(organiser, 12)
    counts = post(pages, "draw").context["counts"]
    assert counts == [(3, "3 tables of 4"), (4, "4 tables of 3")]
    post(pages, "draw", table_count=4, again="on", seed=1)
    first = Draft.objects.get()
    post(pages, "draw", again="on", seed=0)
    second = Draft.objects.get()
    assert (second.seed, len(second.tables), second.tables == first.tables) == (0, 4, False)


def test_a_second_click_on_draw_keeps_the_draft(pages, organiser):
    quick_event(organiser)
    assert post(pages, "draw").context["draft"].stamp == post(pages, "draw").context["draft"].stamp


def test_the_whole_stage_is_published_ahead(pages, organiser):
    event = quick_event(organiser, 16)
    assert "no two players meet twice" in post(pages, "draw").text
    reply = post(pages, "publish", whole_stage="")
    assert said(reply) == [("success", "Sittings 1 to 3 are published.")]
    assert len(seated(event)) == 3


def test_a_draft_that_another_has_replaced_is_not_published(pages, organiser):
    event = quick_event(organiser)
    seen = drawing.make_draft(event).stamp
    drawing.make_draft(event, tables=HALVES)
    assert post(pages, "publish", stamp=seen).context["draft"].tables == HALVES
    assert seated(event) == []


@pytest.mark.parametrize(("turnout", "players"), [("present", 6), ("all", 9)])
def test_the_first_draw_asks_about_those_not_checked_in(pages, organiser, turnout, players):
    quick_event(organiser, 9).players.filter(number__lte=6).update(checked_in=True)
    offered = post(pages, "draw").context["turnouts"]
    assert [words for _, words in offered] == ["2 tables of 3", "1 table of 5, 1 table of 4"]
    assert not Draft.objects.exists()
    post(pages, "draw", turnout=turnout)
    assert drafted() == list(range(1, players + 1))


@pytest.fixture
def qualified(organiser):
    """Players 1 and 5 have 13 points, 2 and 3 have 10, and the others are level on nothing."""
    event = quick_event(organiser, stages=[{"sitting_count": 1}, FINAL])
    draw(event, tables=HALVES)
    score_sitting(event, {1: 13, 2: 10, 3: 10, 5: 13})
    return event


def test_a_correction_before_publishing_brings_in_the_right_player(pages, qualified):
    post(pages, "draw", 2)
    score(qualified.tables.get(number=1), {1: 13, 2: 10, 4: 10})
    assert "Draw again" in pages.get(DRAFT).text
    assert said(post(pages, "publish", 2))[0][0] == "warning"
    assert (drafted(), len(seated(qualified))) == ([1, 2, 4, 5], 1)


def test_a_withdrawal_before_publishing_brings_in_the_reserve(pages, qualified):
    score(qualified.tables.get(number=2), {5: 13, 6: 10})
    post(pages, "draw", 2, choose="on", advance=[2, 3])
    withdrawals.set_withdrawn(qualified.players.get(number=1), True, by=ORGANISER)
    post(pages, "draw", 2)
    assert (drafted(), Draft.objects.get().tie) == ([2, 3, 5, 6], None)


def test_a_tie_is_put_to_the_organiser_and_a_lot_is_drawn_once(pages, qualified):
    withdrawals.set_withdrawn(qualified.players.get(number=1), True, by=ORGANISER)
    reply = post(pages, "draw", 2)
    assert ([player.number for player in reply.context["tied"]], said(reply)) == ([4, 6, 7, 8], [])
    assert said(post(pages, "draw", 2, choose="on")) == [("error", "Choose 1 player.")]
    post(pages, "draw", 2, lot="on")
    settled = Draft.objects.get().tie
    for seed in range(3):
        post(pages, "draw", 2, again="on", lot="on", seed=seed)
    post(pages, "publish", 2)
    assert (qualified.stages.last().tie, settled["how"]) == (settled, "lot")


def test_a_tie_that_arises_under_a_draft_is_put_to_the_organiser(pages, qualified):
    post(pages, "draw", 2)
    withdrawals.set_withdrawn(qualified.players.get(number=1), True, by=ORGANISER)
    assert "Settle it by lot" in post(pages, "publish", 2).text
    assert "Settle it by lot" in pages.get("/o/selbu-open/").text
    page = post(pages, "draw", 2, choose="on", advance=[7]).text
    assert ("Player 7 goes on." in page, page.count("goes on.</b>")) == (True, 1)
    assert drafted() == [2, 3, 5, 7]


@pytest.fixture
def level(qualified):
    """Players 4, 6, 7 and 8 are level for the last place."""
    withdrawals.set_withdrawn(qualified.players.get(number=1), True, by=ORGANISER)
    return qualified


def test_a_choice_that_comes_too_late_is_said_not_to_be_used(pages, level):
    assert said(post(pages, "draw", 2, choose="on", advance=[7])) == []
    post(pages, "publish", 2)
    published = ("success", "Sitting 2 is published.")
    assert said(post(pages, "draw", 2, choose="on", advance=[7])) == [published]
    assert said(post(pages, "draw", 2, choose="on", advance=[8])) == [TOO_LATE, published]


def test_a_choice_in_a_tie_that_is_gone_is_said_not_to_be_used(pages, level):
    score(level.tables.get(number=2), {5: 13, 6: 10})
    assert said(post(pages, "draw", 2, choose="on", advance=[8])) == [TOO_LATE]


def test_an_overruled_lot_does_not_come_back_unasked(pages, level):
    lot = drawing.make_draft(level, lot=True).tie
    post(pages, "draw", 2, choose="on", advance=[min({4, 6} - set(lot["advance"]))])
    post(pages, "publish", 2)
    publishing.take_back(level.sittings.last(), by=ORGANISER)
    assert "Settle it by lot" in pages.get("/o/selbu-open/").text
    assert "Settle it by lot" in post(pages, "draw", 2).text
    post(pages, "draw", 2, lot="on")
    assert Draft.objects.get().tie == lot


def test_enter_on_a_ticked_name_does_not_draw_lots(pages, level):
    (form,) = (part for part in pages.get(DRAFT).text.split("<form") if 'name="advance"' in part)
    assert 'name="lot"' not in form


def test_a_draw_by_results_waits_for_the_games(pages, organiser):
    draw(quick_event(organiser, stages=[{"sitting_count": 2, "seating": "swiss"}]))
    assert said(post(pages, "draw", 2)) == [("error", "Sitting 1 still has unfinished games.")]
    assert pages.get(DRAFT).url == "/o/selbu-open/"


@pytest.mark.parametrize("draft", ["none", "sound", "outdated"])
def test_looking_writes_nothing(pages, qualified, draft):
    if draft != "none":
        drawing.make_draft(qualified)
    if draft == "outdated":
        withdrawals.set_withdrawn(qualified.players.get(number=1), True, by=ORGANISER)
    with CaptureQueriesContext(connection) as queries:
        routes = ("", "draft/", "settings/", "draft/draw/", "draft/publish/", "finish/")
        statuses = [pages.get(f"/o/selbu-open/{route}").status_code for route in routes]
    assert statuses == [200, 200, 200, 405, 405, 405]
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_organisers_who_draw_and_publish_at_once_make_one_sitting(transactional_db, organiser):
    event = quick_event(organiser)
    clients = [Client(headers={"Accept-Language": "en"}) for _ in range(4)]
    together = Barrier(len(clients), timeout=60)
    for client in clients:
        client.force_login(organiser)

    def draw_and_publish(client):
        try:
            together.wait()
            client.post(f"{DRAFT}draw/", {"number": 1})
            stamp = Draft.objects.values_list("stamp", flat=True).first() or ""
            together.wait()
            data = {"number": 1, "stamp": stamp}
            return client.post(f"{DRAFT}publish/", data, follow=True).text
        finally:
            connection.close()

    with ThreadPoolExecutor(len(clients)) as pool:
        shown = list(pool.map(draw_and_publish, clients))
    assert all("Sitting 1 is published." in page and "notice error" not in page for page in shown)
    assert (len(seated(event)), Draft.objects.count()) == (1, 0)


def test_a_stale_draw_button_does_not_draw_the_sitting_after(pages, organiser):
    draw(quick_event(organiser))
    assert said(post(pages, "draw", 1)) == [("success", "Sitting 1 is published.")]
    assert not Draft.objects.exists()
