"""Groups on the organiser's pages, the public's, in the API, on paper and in files."""

import json
import re

import pytest
from django.urls import reverse

from tests.support.building import BY, draw, new_event
from tests.support.groups import play_to, qualified, tables_of
from tests.support.incidents import INCIDENTS, report, say_yes
from tests.support.replies import words
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.common.exceptions import Refused
from tournaments.core.access import VisibleScores
from tournaments.events.copying import copy_event
from tournaments.events.format import change_event
from tournaments.exporting import lists
from tournaments.models import Event
from tournaments.printing import cards, results, seating

PUBLIC, API = "/e/selbu-open/", "/api/v1/events/selbu-open/"
STAGES = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 4}]


def format_of(event):
    return event.stages.values_list("groups", "group_per_table").last()


def test_the_stage_s_form_and_the_championship_offer_groups(pages, organiser):
    event = new_event(organiser, stages=STAGES)
    address = reverse("stage", args=[event.slug, event.stages.last().pk])

    def saved(**fields):
        usual = {"players": 4, "sittings": 1, "seating": "standing", "ranking": "event"}
        return words(pages.post(address, usual | fields, follow=True).text)

    assert "play on in groups: all in B." in saved(groups="rest")
    assert "one for each table from B on" in saved(groups="tables")
    assert "16 in B, 8 in C, the rest in D" in saved(groups="own", group_sizes="16, 8")
    assert 'value="16, 8"' in pages.get(address).text
    for sizes in ("", "1", "16, many", "-4"):
        assert "Give each size as a number from 2" in saved(groups="own", group_sizes=sizes)
    assert "say how many go on" in saved(groups="rest", players="")
    saved()
    assert (
        format_of(event)
        == format_of(copy_event(event, organiser, "Copy"))
        == ([16, 8, None], False)
    )
    saved(groups="none")
    assert format_of(event) == ([], False)

    for name, chosen in (("championship", ([None], True)), ("club_night", ([], False))):
        asked = {"name": name, "language": "nb", "format": name, "preset": "v1", "groups": "tables"}
        pages.post(reverse("new_event"), asked)
        assert format_of(Event.objects.get(name=name)) == chosen


def test_the_api_takes_groups_and_names_them(api, organiser):
    event = qualified(organiser, 10, groups=[])
    for groups in ([None, 4], [1], ["B"], 4, None):
        assert api.patch(f"{API}stages/2/", {"groups": groups}, format="json").status_code == 400
    assert api.patch(f"{API}stages/1/", {"groups": [4]}, format="json").status_code == 400
    assert api.get(f"{API}stages/2/").json()["groups"] == []
    assert api.patch(f"{API}stages/2/", {"groups": [2, None]}, format="json").json()["groups"] == [
        2,
        None,
    ]
    gone = api.patch(f"{API}players/7/", {"goes_home": True}, format="json").json()
    assert (gone["goes_home"], gone["withdrawn"]) == (True, False)

    tables = api.post(f"{API}sittings/", {}, format="json").json()["tables"]

    assert [(t["number"], t["group"]) for t in tables] == [(1, "A"), (2, "B"), (3, "C")]
    assert {t["group"] for t in api.get(f"{API}sittings/1/").json()["tables"]} == {None}
    rows = api.get(f"{API}standings/").json()["rows"]
    assert [row["group"] for row in rows] == [*"AAAABBCCC", None]
    assert (rows[-1]["number"], rows[-1]["rank"], rows[-1]["withdrawn"]) == (7, 10, False)
    assert {row["group"] for row in api.get(f"{API}standings/?stage=1").json()["rows"]} == {None}
    assert api.patch(f"{API}stages/2/", {"groups": []}, format="json").status_code == 409
    mixed = {"tables": [[1, 2, 3, 5], [4, 6], [8, 9, 10]]}
    assert api.patch(f"{API}sittings/2/", mixed, format="json").status_code == 409
    api.patch(f"{API}sittings/2/", mixed | {"regroup": True}, format="json")
    assert event.stages.last().group_entrants == [[1, 2, 3, 5], [4, 6], [8, 9, 10]]


def test_a_player_is_told_which_group_they_are_heading_for_and_their_place_in_it(
    pages, visitor, organiser
):
    event = qualified(organiser, 11, groups=[3, 3], level=(7, 8))

    def told(number):
        page = visitor.get(f"{PUBLIC}player/{number}/").text
        return re.search(r'data-own="cut">(.*?)<', page)[1]

    assert told(4) == "Above the cut by 1 on points · As things stand: A final"
    assert told(7) == "Below the cut by 3 on points · As things stand: from B final to C final"
    assert told(11).endswith("As things stand: no group")
    page = visitor.get(PUBLIC).text
    assert re.findall(r'id="p(\d+)"[^>]*class="border"', page) == ["5", "9", "11"]
    assert words(page).count("level at a border") == 2
    assert "3 in B, 3 in C" in words(visitor.get(f"{PUBLIC}rules/").text)

    draft = words(pages.post(reverse("draw", args=[event.slug]), {"number": 2}, follow=True).text)
    assert "Table 2 B final" in draft
    assert re.search(r"each group: A\s4, B–C\s3\.", draft)
    # A's table is larger than the others, but nobody is ranked across them.
    assert "placement" not in draft
    assert "Were level at the border of group B: Player 7 and Player 8. Got in by lot" in draft
    play_to(draw(event), {n: n for n in range(1, 11)})

    assert told(5) == "No. 3 in the B final"
    page = visitor.get(PUBLIC).text
    assert re.findall("<caption>(.*?)<", page) == ["A final", "B final", "C final", "Qualifying"]
    assert "Got in by lot" in page
    before = visitor.get(f"{PUBLIC}?stage=1").text
    in_b = event.stages.last().group_entrants[1]
    assert re.findall(r'id="p(\d+)"[^>]*class="border"', before) == ["5", str(max(in_b) + 1), "11"]
    assert "Table 3 C final" in words(visitor.get(f"{PUBLIC}seating/").text)


def test_going_home_and_changing_group_are_asked_for_and_undone_on_the_day(pages, organiser):
    event = qualified(organiser, 9)
    draw(event)

    reply = report(pages, "home", INCIDENTS, player=4)
    assert "Player 4 goes home after qualifying." in reply.text
    assert "Seat Player 5 as reserve" in reply.text
    asked = report(pages, "swap", INCIDENTS, one=4, other=5)
    assert "Player 5 would move from group B to group A." in asked.text
    assert tables_of(event)[0] == ("A", [1, 2, 3, 4])

    reply = say_yes(pages, asked)

    assert tables_of(event) == [("A", [1, 2, 3, 5]), ("B", [4, 6, 7, 8, 9])]
    pages.post(re.search(r'action="(/o/selbu-open/undo/\d+/)"', reply.text)[1])
    assert event.stages.last().group_entrants == [[1, 2, 3, 4], [5, 6, 7, 8, 9]]
    pages.post(re.search(r'action="([^"]*going-home[^"]*)"', reply.text)[1])
    assert not event.players.exclude(home_after=None).exists()


def test_prints_and_files_name_the_group(organiser):
    event = qualified(organiser, 8)
    change_event(event, language="en", **BY)
    sitting = draw(event)[0].sitting
    event.refresh_from_db()

    def text(document):
        return words(" ".join(page.body for page in document.pages))

    assert "Table 2 Sitting 2 · B final" in text(cards.score_cards(event, sitting.tables.all(), ""))
    assert "Table 2 · B final" in text(seating.by_table(event, sitting))
    assert "Player 8 8 B 2" in text(seating.by_name(event, sitting))
    assert "Table 2 (B)" in text(seating.slips(event, sitting))
    assert re.search(
        "A final.*Player 4.*B final.*Player 5", text(results.results(event, VisibleScores.ALL))
    )
    for listing in (lists.results(event), lists.seating(event)):
        assert listing.headings[-1] == "Group"
        assert [row[-1] for row in listing.rows[-8:]] == list("AAAABBBB")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda data: data["sittings"][1]["tables"][1].update(group="A"), r"tables\[1\].group"),
        (lambda data: data["stages"][1]["group_entrants"][1].pop(), "group_entrants"),
        (lambda data: data["stages"][1].update(groups=[None, 4]), r"\].groups"),
        (
            lambda data: data["sittings"][1]["drawn_from"].update(groups=[["A", 3], ["B", 5]]),
            "drawn_from",
        ),
        (lambda data: data["results"]["final"][4].update(group="A"), "“group” is A, but"),
    ],
)
def test_an_archive_whose_groups_do_not_fit_is_refused(organiser, edit, cause):
    draw(event := qualified(organiser, 8))
    edit(data := json.loads(export_event(event)))
    with pytest.raises(Refused, match=cause):
        load(json.dumps(data).encode(), organiser)
