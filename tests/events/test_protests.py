"""A call or a complaint that is kept as a case."""

import json
import re

import pytest
from django.urls import reverse

from tests.support.building import BY, TRICKS_COUNT, draw, new_event, play_results, player, save
from tests.support.cards import make_helper
from tests.support.replies import refusal, text, undo_address, words
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.core.access import ANYONE
from tournaments.draws import publishing, reseating
from tournaments.events import finishing, protests
from tournaments.players import editing, privacy, removing
from tournaments.sheets import hosting

CONTROL, PAGE, API = "/o/selbu-open/", "/o/selbu-open/protests/", "/api/v1/events/selbu-open/"
OPEN = "1 protest is still open."


@pytest.fixture
def event(organiser):
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 3}]
    return new_event(organiser, 6, rules=TRICKS_COUNT, stages=stages, language="en")


def test_finishing_ends_a_call_that_nobody_answered(event, pages):
    for table in draw(event, tables=[[1, 2, 3], [4, 5, 6]]):
        save(table, 1, [10] * 3, [2, 3, 5])
    hosting.call_organiser(table, by=ANYONE)
    assert "Table 2 is calling" in text(pages, CONTROL)
    finishing.finish(event, **BY)
    assert "is calling" not in text(pages, CONTROL)


def test_a_call_is_kept_as_a_case_decided_and_reopened(event, pages):
    _one, two = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    hosting.call_organiser(two, by=ANYONE)
    link = re.search(r'href="([^"]+)">Keep as a protest', pages.get(CONTROL).text)[1]
    form = pages.get(link.replace("&amp;", "&")).context["opening"].initial

    for _twice in range(2):
        pages.post(PAGE, form | {"text": "A <b>revoke</b>"})

    assert event.tables.exclude(calling_since=None).count() == 0
    assert f"{OPEN} Sitting 1, table 2" in text(pages, CONTROL)
    assert "The table called · Player 4, Player 5, Player 6 A <b>revoke</b>" in text(pages, PAGE)
    assert "required" in pages.post(f"{PAGE}1/close/", {"decision": " "}).text

    closed = pages.post(f"{PAGE}1/close/", {"decision": "Play on"}, follow=True)
    second = words(pages.post(f"{PAGE}1/close/", {"decision": "Deal again"}).text)

    assert re.search("Decision: Play on.*already closed.*Deal again", second)
    assert OPEN not in text(pages, CONTROL)
    pages.post(undo_address(closed))
    assert OPEN in text(pages, CONTROL)


def test_an_open_case_warns_before_the_cut_and_the_finish_and_stops_neither(event, pages, api):
    play_results(event, {1: 7, 2: 2, 3: 1}, {4: 6, 5: 4, 6: 0})
    reply = api.post(f"{API}protests/", {"player": 2, "text": "Signals"}, format="json")
    assert (reply.status_code, reply.json()["players"], reply.json()["open"]) == (201, [2], True)
    warned = [{"code": "open_protests", "detail": OPEN}]
    assert api.get(f"{API}warnings/").json() == warned

    before_cut = f"See to this before the cut: {OPEN}"
    assert before_cut in text(pages, CONTROL)
    assert before_cut in text(pages, f"{CONTROL}desk/1/")
    assert before_cut in words(
        pages.post(reverse("draw", args=[event.slug]), {"number": 2}, follow=True).text
    )
    assert api.post(f"{API}sittings/", {}, format="json").json()["warnings"] == warned

    publishing.take_back(event.sittings.last(), **BY)
    play_results(event, {1: 5, 4: 3, 5: 2})
    assert f"This can still change the result: {OPEN}" in text(pages, CONTROL)
    assert api.post(f"{API}finish/").json()["warnings"] == warned

    decided = api.put(f"{API}protests/1/decision/", {"decision": "No proof"}, format="json").json()
    assert (decided["open"], decided["decision"]) == (False, "No proof")
    assert api.get(f"{API}warnings/").json() == []
    both = {"player": 2, "table": 1, "text": "Signals"}
    assert refusal(api.post(f"{API}protests/", both, format="json")) == (400, "required")


def test_a_case_outlives_its_seating_and_never_passes_to_another_person(event, pages, organiser):
    one, _two = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    protests.open_on_table(one, "A marked deck", **BY)
    protests.open_on_player(player(event, 6), "Rude", **BY)
    stale = f"player-6-{player(event, 6).stamp}"

    reseating.swap(one.sitting, player(event, 1), player(event, 4), **BY)
    assert "Player 1, Player 2, Player 3 The seating has changed since." in text(pages, PAGE)
    publishing.take_back(one.sitting, **BY)
    editing.replace(player(event, 6), "Tor Vik", **BY)
    removing.take_out(event, [3], **BY)

    assert "no longer there" in pages.post(PAGE, {"about": stale, "text": "Again"}).text
    for kept in (event, load(export_event(event), organiser).event):
        assert [case.labels for case in protests.open_cases(kept)] == [
            ["Player 1", "Player 2", "No. 3, who is no longer entered"],
            ["No. 6, who is no longer entered"],
        ]
    assert "Protest 1 Open Sitting 1, table 1" in text(pages, PAGE)


def test_a_case_is_private_and_forgets_a_name(event, pages, organiser):
    editing.edit(player(event, 1), name="Gudrun Lien", **BY)
    structure = type(event).objects.get().structure_revision
    case = protests.open_on_player(player(event, 2), "Gudrun Lien saw a card", **BY)
    protests.close(case, "We believe Gudrun Lien", **BY)
    assert type(event).objects.get().structure_revision == structure
    assert "protests" not in json.loads(export_event(event, public=True))

    privacy.anonymise(player(event, 1), **BY)

    assert b"Gudrun" not in export_event(event)
    assert "Anonymous 1 saw a card Decision: We believe Anonymous 1" in text(pages, PAGE)
    protests.reopen(case, **BY)
    make_helper(organiser, event)
    assert "protest" not in text(pages, CONTROL)
    assert pages.get(PAGE).status_code in (403, 404)
