import pytest

from tests.support.building import SHORT, draw
from tests.support.formats import FINAL, quick_event, score_sitting

SETTINGS = "/o/selbu-open/settings/"
SHORTER = {"preset": "v1", "ladder": "10-1"}


def test_saving_one_part_leaves_the_others(pages, visitor, organiser):
    event = quick_event(organiser, clubs_apart=True)
    pages.post(SETTINGS, {"part": "public", "visibility": "hidden", "listed": "on"})
    pages.post(SETTINGS, {"part": "details", "name": "NM", "date": "2027-03-06", "language": "en"})
    event.refresh_from_db()
    assert (event.name, str(event.date), event.slug) == ("NM", "2027-03-06", "selbu-open")
    assert (event.listed, event.clubs_apart) == (True, True)
    assert visitor.get("/api/v1/events/selbu-open/standings/").status_code == 403


@pytest.mark.parametrize(
    ("measures", "stored"),
    [(["made", "", "wins"], ["made", "wins"]), (["made", "made"], "points"), ([], "points")],
)
def test_measures_can_be_put_in_any_order_but_each_only_once(pages, organiser, measures, stored):
    event = quick_event(organiser)
    order = {f"measure_{index}": measure for index, measure in enumerate(measures)}
    reply = pages.post(SETTINGS, {"part": "ranking", "ranking": "own"} | order)
    event.refresh_from_db()
    assert (event.ranking, "each only once" in reply.text) == (stored, stored == "points")


def test_a_refusal_stands_beside_its_field(pages, organiser):
    quick_event(organiser)
    form = pages.post(SETTINGS, {"part": "seating", "table_size": 6}).context["forms"]["seating"]
    assert form.errors == {"table_size": ["These rules allow at most 5 players at a table."]}


@pytest.mark.parametrize(("tick", "rounds"), [({"published": "on"}, 10), ({}, 1)])
def test_a_published_sitting_is_shortened_on_request(pages, organiser, tick, rounds):
    event = quick_event(organiser)
    draw(event)
    assert 'name="published" checked' in pages.get(f"{SETTINGS}rules/").text
    page = pages.post(f"{SETTINGS}rules/", SHORTER | tick, follow=True).text
    assert len(event.sittings.get().game_rules.cards) == rounds
    assert ("must be printed again" in page) == bool(tick)


def test_a_stage_gets_its_own_rules_and_gives_them_up(pages, organiser):
    event = quick_event(organiser, rules=SHORT, stages=[{"sitting_count": 1}, FINAL])
    address = f"{SETTINGS}stages/{event.stages.last().pk}/rules/"
    pages.post(address, SHORTER)
    assert [len(stage.game_rules.cards) for stage in event.stages.all()] == [3, 10]
    pages.post(address, {"inherit": ""})
    assert event.stages.last().rules is None


def test_a_stage_that_is_saved_twice_is_added_once(pages, organiser):
    event, address = quick_event(organiser), f"{SETTINGS}stages/new/2/?stages=1"
    assert f'href="{address}"' in pages.get(SETTINGS).text
    final = {"sittings": 1, "seating": "standing", "players": 4, "ranking": "event"}
    pages.post(address, final)
    assert "No stage was added" in pages.post(address, final).text
    assert event.stages.count() == 2


def test_a_final_is_added_changed_and_dropped(pages, organiser):
    event = quick_event(organiser)
    suggested = pages.get(f"{SETTINGS}stages/new/2/").context["form"].initial
    final = {"sittings": 1, "seating": "standing", "players": 4}
    assert {field: suggested[field] for field in final} == final
    pages.post(f"{SETTINGS}stages/new/2/", final | {"ranking": "event"})
    address = f"{SETTINGS}stages/{event.stages.get(number=2).pk}/"
    pages.post(
        address,
        final | {"players": 5, "carry_over": "on", "ranking": "placement"},
    )
    final = event.stages.last()
    assert (final.cut, final.carry_over, final.ranking) == (5, True, "placement")
    assert [pages.post(f"{address}drop/").url for _ in range(2)] == [SETTINGS] * 2
    assert event.stages.get().number == 1


def test_a_played_sitting_is_not_dropped(pages, organiser):
    event = quick_event(organiser)
    for _ in range(2):
        draw(event)
        score_sitting(event)
    change = {"sittings": 1, "seating": "spread", "ranking": "event"}
    form = pages.post(f"{SETTINGS}stages/{event.stages.get().pk}/", change).context["form"]
    assert form.errors == {"sittings": ["Sitting 2 has begun, so it cannot be dropped."]}
