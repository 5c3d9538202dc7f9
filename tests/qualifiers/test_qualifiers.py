"""Filling a final from other events, a series and a file."""

import re

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone

from tests.support.building import BY, change, draw, new_event, play_results, play_sitting
from tests.support.replies import refusal, words
from tests.support.seasons import (
    ANNE,
    BERIT,
    CATO,
    VIGDIS,
    day,
    held_night,
    import_night,
    new_night,
    number_of,
)
from tests.support.storage import everything_stored
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.common import limits
from tournaments.common.exceptions import Conflict, Refused
from tournaments.events import details
from tournaments.events.copying import copy_event
from tournaments.events.undo import undo
from tournaments.importing.entry_list import read_entry_list
from tournaments.models import Event, SignUp, SignUpTerms
from tournaments.players import editing, entering, privacy, sign_ups, withdrawals
from tournaments.qualifiers import reserves, sources
from tournaments.qualifiers.selection import Terms, select
from tournaments.qualifiers.taking import take
from tournaments.series.details import create_series
from tournaments.series.events import next_night, set_series
from tournaments.series.people import merge
from tournaments.series.privacy import anonymise_person
from tournaments.series.seasons import add_season

# Not in the order of their names or start numbers.
TRICKS = {ANNE: 1, BERIT: 2, CATO: 3, VIGDIS: 4}
FINAL = "/api/v1/events/finale/"


@pytest.fixture
def final(organiser):
    return details.create_event(organiser, "Finale")


@pytest.fixture
def heat(organiser):
    return held_night(organiser, None, 6, TRICKS)


def ask(api, count, **sent):
    source = {} if "series" in sent else {"event": "night-6"}
    return api.post(f"{FINAL}qualifiers/", {"count": count, **source, **sent}, format="json")


def field(event):
    return list(event.players.values_list("number", "name", "qualified_rank"))


def next_in_line(event):
    return [row.name for row in reserves.waiting(event)]


def named(event, name):
    return event.players.get(name=name)


def test_the_best_get_new_start_numbers_and_the_next_are_reserves(api, visitor, heat, final):
    editing.edit(named(heat, VIGDIS), club="Selbu", category="Junior", note="x", paid=True, **BY)
    entering.add_player(final, "Eva Moe", **BY)
    before = everything_stored()
    rows = ask(api, 2, reserves=1, preview=True).json()["rows"]
    assert [(row["name"], row["outcome"]) for row in rows] == [
        (VIGDIS, "new"),
        (CATO, "new"),
        (BERIT, "reserve"),
    ]
    assert everything_stored() == before

    first = ask(api, 2, reserves=1).json()["players"][0]

    assert field(final) == [(1, "Eva Moe", None), (2, VIGDIS, 1), (3, CATO, 2)]
    kept = [first[name] for name in ("club", "category", "note", "paid", "qualified_from")]
    assert kept == ["Selbu", "Junior", "", False, "Night 6"]
    assert [row["name"] for row in api.get(f"{FINAL}reserves/").json()] == [BERIT]
    assert "Qualified from Night 6, rank 1" in words(visitor.get("/e/finale/player/2/").text)


@pytest.mark.parametrize(("pass_down", "new"), [(False, [CATO]), (True, [CATO, BERIT])])
def test_one_who_is_entered_is_skipped_and_twice_is_as_once(api, heat, final, pass_down, new):
    entering.add_player(final, VIGDIS.upper(), **BY)
    assert [one["name"] for one in ask(api, 2, pass_down=pass_down).json()["players"]] == new
    assert final.players.first().qualified_from == ("" if pass_down else "Night 6")
    before = everything_stored()
    assert ask(api, 2, pass_down=pass_down).json()["players"] == []
    assert everything_stored() == before


def test_each_source_has_its_own_reserves(api, organiser, heat, final):
    held_night(organiser, None, 7, {VIGDIS: 5, BERIT: 3, "Eva Moe": 2, ANNE: 0})
    ask(api, 2)
    ask(api, 1, event="night-7", pass_down=True)
    queues = [(one.source, [row.name for row in one.reserves]) for one in reserves.queues(final)]
    assert queues == [("Night 6", [ANNE]), ("Night 7", ["Eva Moe", ANNE])]

    reserves.call_in(final, final.reserves.last().pk, **BY)
    assert (named(final, ANNE).qualified_from, next_in_line(final)) == ("Night 7", ["Eva Moe"])


@pytest.mark.parametrize(("chosen", "waiting"), [([3], [BERIT, VIGDIS]), ([2, 3], [VIGDIS])])
def test_a_tie_across_the_last_place_is_asked_about(api, organiser, final, chosen, waiting):
    held_night(organiser, None, 6, {ANNE: 6, BERIT: 2, CATO: 2, VIGDIS: 0})
    reply = ask(api, 2)
    assert (refusal(reply)[:2], field(final)) == ((409, "tie"), [])
    assert "[2,3]" in reply.text

    ask(api, 2, chosen=chosen)
    assert (final.players.count(), next_in_line(final)) == (1 + len(chosen), waiting)
    assert ask(api, 2).json()["players"] == []


def test_those_who_are_out_or_nameless_are_passed_over(api, organiser, final):
    heat = new_night(organiser, None, 6, [*TRICKS, "Eva Moe"])
    play_results(heat, {1: 0, 2: 1, 3: 2, 4: 3, 5: 4})
    withdrawals.set_disqualified(named(heat, "Eva Moe"), True, **BY)
    withdrawals.set_withdrawn(named(heat, VIGDIS), True, **BY)
    privacy.anonymise(named(heat, CATO), **BY)
    entering.add_player(heat, "Late Comer", **BY)

    def outcomes(**sent):
        return [row["outcome"] for row in ask(api, 1, preview=True, **sent).json()["rows"]]

    assert outcomes() == ["passed_over", "passed_over", "new", "reserve"]
    assert outcomes(include=[4, 3], pass_over=[2]) == [
        "new",
        "passed_over",
        "passed_over",
        "reserve",
    ]


def test_an_unfinished_source_needs_a_yes_and_gives_no_rank(api, organiser, final):
    heat = new_night(organiser, None, 6, TRICKS)
    assert refusal(ask(api, 1))[:2] == (409, "nobody_ranked")
    play_results(heat, {1: 1, 2: 2, 3: 3, 4: 4})
    assert refusal(ask(api, 1))[:2] == (409, "unfinished")
    ask(api, 1, provisional=True)
    assert field(final) == [(1, VIGDIS, None)]


def test_hidden_standings_do_not_show_in_ranks_or_start_numbers(api, heat, final):
    change(heat, visibility="hidden")
    ask(api, 3)
    reserves.call_in(final, final.reserves.get().pk, **BY)
    assert field(final) == [(1, BERIT, None), (2, CATO, None), (3, VIGDIS, None), (4, ANNE, None)]


def test_someone_elses_event_gives_only_what_is_public(api, stranger, final):
    heat = held_night(stranger, None, 6, TRICKS, visibility="hidden")
    SignUp.objects.create(event=heat, name=VIGDIS, contact="900 00 000", player=named(heat, VIGDIS))
    playing = new_night(stranger, None, 7, TRICKS)
    play_results(playing, {1: 1, 2: 2, 3: 3, 4: 4})
    for slug in ("night-6", "night-7"):
        reply = ask(api, 1, event=slug, preview=True, provisional=True)
        assert refusal(reply)[:2] == (403, "standings_hidden")

    change(heat, visibility="live")
    assert "900" not in ask(api, 1).text
    assert (field(final), final.sign_ups.count()) == ([(1, VIGDIS, 1)], 0)


def test_someone_elses_series_is_read_without_its_hidden_nights(api, stranger, final):
    series = create_series(stranger, "Tour", minimum=0)
    import_night(series, 1, {ANNE: 9, BERIT: 5, CATO: 1})
    held_night(stranger, series, 6, {VIGDIS: 6, BERIT: 4, ANNE: 0}, visibility="hidden")
    rows = ask(api, 1, series="tour", provisional=True).json()["rows"]
    assert [row["name"] for row in rows] == [ANNE, BERIT, CATO]


def test_a_series_gives_its_ranked_people_with_their_classes(api, organiser, heat, final):
    editing.set_for_all(heat, [1, 2], "category", "Junior, Dame", **BY)
    series = create_series(organiser, "Tour", minimum=2)
    set_series(heat, series, **BY)
    import_night(series, 1, {ANNE: 1, BERIT: 2, CATO: 3})

    ask(api, 1, series="tour", category="junior")

    assert (field(final), next_in_line(final)) == ([(1, BERIT, 2)], [ANNE])
    assert final.players.get().qualified_from == "Tour 2026"


def test_a_close_name_counts_as_entered_only_after_a_yes(organiser, heat, final):
    entering.add_player(final, "Vigdis Wold", **BY)
    source = sources.from_event(heat.slug, organiser, final)
    (line,) = select(final, source, Terms(1)).new
    assert line.alike.name == "Vigdis Wold"
    take(final, source, Terms(1, same={line.candidate.key}), **BY)
    assert field(final) == [(1, "Vigdis Wold", 1)]
    assert take(final, source, Terms(1), **BY).undo is None


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_sites_own_result_list_can_be_the_source(api, pages, heat, final, kind):
    withdrawals.set_withdrawn(named(heat, CATO), True, **BY)
    file = ContentFile(api.get(f"/api/v1/events/night-6/results.{kind}").content, f"KM_Oslo.{kind}")
    api.post(f"{FINAL}qualifiers/import/", {"file": file, "count": 2}, format="multipart")
    assert (field(final), next_in_line(final)) == ([(1, VIGDIS, 1), (2, BERIT, 3)], [ANNE])

    exported = pages.get(reverse("export", args=["finale", "players", kind])).content
    assert kind == "xlsx" or b"KM Oslo" in exported
    listed = read_entry_list(exported)
    assert [(one.name, one.club) for one in listed.entrants] == [(BERIT, ""), (VIGDIS, "")]


def test_every_step_can_be_undone(organiser, heat, final):
    entering.add_player(final, VIGDIS, **BY)
    source, states, undos = sources.from_event(heat.slug, organiser, final), [], []
    for step in (
        lambda: take(final, source, Terms(1), **BY).undo,
        lambda: take(final, source, Terms(2), **BY).undo,
        lambda: reserves.strike_off(final, final.reserves.first().pk, **BY)[1],
        lambda: reserves.call_in(final, final.reserves.first().pk, **BY)[1],
    ):
        states.append((field(final), next_in_line(final)))
        undos.append(step())
    assert ([name for _n, name, _r in field(final)], next_in_line(final)) == (
        [VIGDIS, CATO, ANNE],
        [],
    )
    for remembered, state in zip(undos[::-1], states[::-1], strict=True):
        assert undo(final, remembered.pk, **BY) == []
        assert (field(final), next_in_line(final)) == state


def test_a_second_tab_neither_enters_what_it_did_not_show_nor_a_reserve_twice(
    api, organiser, heat, final
):
    source = sources.from_event(heat.slug, organiser, final)
    seen = select(final, source, Terms(2, pass_down=True)).digest
    entering.add_player(final, VIGDIS, **BY)
    with pytest.raises(Conflict, match="changed since the preview"):
        take(final, source, Terms(2, pass_down=True), seen=seen, **BY)

    ask(api, 2)
    address = f"{FINAL}reserves/{final.reserves.first().pk}/call-in/"
    assert [api.post(address).status_code for _twice in range(2)] == [201, 404]


def test_an_old_page_does_not_fill_a_vacancy_a_second_time(api, pages, heat, final):
    def form():
        page = pages.get("/o/finale/players/").text
        return {"seen": re.search(r'name="seen" value="(\d+)"', page)[1]}

    ask(api, 2)
    first, second = (f"/o/finale/players/reserves/{row.pk}/" for row in final.reserves.all())
    old = form()
    entering.add_player(final, "Eva Moe", **BY)
    pages.post(first, old)

    assert f"{BERIT} had got a place" in words(pages.post(second, old, follow=True).text)
    assert next_in_line(final) == [ANNE]
    pages.post(second, form())
    assert next_in_line(final) == []


def test_a_reserve_gets_a_seat_in_a_sitting_that_has_not_begun(api, pages, heat, final):
    ask(api, 3)
    entering.add_player(final, "Eva Moe", **BY)
    draw(final)
    withdrawals.set_withdrawn(named(final, CATO), True, **BY)
    assert f"Qualified from here, and out: {CATO}" in words(pages.get("/o/finale/players/").text)

    reply = pages.post(f"/o/finale/players/reserves/{final.reserves.get().pk}/", follow=True)
    assert f"{ANNE} has no seat in sitting 1 yet" in words(reply.text)
    assert "Mend the seating with the fewest moves" in reply.text
    pages.post(reverse("update_seating", args=["finale"]), {"sitting": 1})

    seated = final.players.filter(seats__isnull=False).values_list("name", flat=True)
    assert set(seated) == {VIGDIS, BERIT, "Eva Moe", ANNE}


def test_the_preview_warns_of_the_sign_up_limit_and_takes_an_address(pages, heat, final):
    SignUpTerms.objects.create(event=final, cap=2)

    def shown(count, address="https://example.no/e/night-6/player/1/"):
        sent = {"address": address, "count": count, "reserves": 0}
        return words(pages.post("/o/finale/players/qualifiers/", sent).text)

    assert ["more players than the limit" in shown(count) for count in (2, 3)] == [False, True]
    assert "2 places stay empty" in shown(6)
    assert "No event has this address" in shown(1, "/e/nowhere/")
    Event.objects.filter(pk=final.pk).update(finished_at=timezone.now())
    assert "The event is finished" in shown(1)


def test_past_the_limit_or_from_itself_nothing_is_stored(api, heat, final, monkeypatch):
    entering.add_player(final, "Eva Moe", **BY)
    monkeypatch.setattr(limits, "PLAYERS", 4)
    before = everything_stored()
    assert refusal(ask(api, 4))[:2] == (413, "too_large")
    assert refusal(ask(api, 1, event="finale"))[0] == 400
    assert everything_stored() == before


def test_anonymising_reaches_the_origin_and_the_reserves(api, organiser, heat, final):
    series = create_series(organiser, "Tour")
    for event in (heat, final):
        set_series(event, series, **BY)
    ask(api, 1, name=f"{CATO} Cup")
    assert named(final, VIGDIS).person_key == named(heat, VIGDIS).person_key

    anonymise_person(series, series.people.get(name=CATO).number, **BY)
    assert (CATO not in str(everything_stored()), next_in_line(final)) == (True, [BERIT, ANNE])
    privacy.anonymise(named(final, VIGDIS), **BY)
    assert list(final.players.values_list("qualified_from", "qualified_rank")) == [("", None)]


def test_whoever_takes_a_players_place_did_not_qualify(api, heat, final):
    ask(api, 3)
    editing.replace(named(final, VIGDIS), "Eva Moe", **BY)
    renamed = editing.edit(named(final, CATO), name="Per Ro", **BY)
    editing.edit(named(final, BERIT), name="Berit Ås", **BY)
    assert [rank for *_who, rank in field(final)] == [None, None, 3]
    undo(final, renamed.pk, **BY)
    assert field(final)[1] == (2, CATO, 2)


def test_an_archive_holds_it_all_and_a_copy_none_of_it(api, organiser, heat, final):
    ask(api, 3)
    draw(final)
    loaded = load(export_event(final), organiser).event
    assert (field(loaded), next_in_line(loaded)) == (field(final), [ANNE])
    public = export_event(final, public=True).decode()
    assert ("Night 6" in public, ANNE in public) == (True, False)
    copy = copy_event(final, organiser, "Next year", with_players=True)
    assert ({rank for *_who, rank in field(copy)}, next_in_line(copy)) == ({None}, [])


def test_taking_again_after_a_correction_renews_the_ranks_and_says_who_has_lost_a_place(
    organiser, pages, final
):
    series = create_series(organiser, "Selbu 2026")
    import_night(series, 6, TRICKS)

    def source():
        return sources.from_series(series.slug, None, organiser, final)

    take(final, source(), Terms(2), **BY)
    assert select(final, source(), Terms(1)).displaced == []
    import_night(series, 6, TRICKS | {VIGDIS: 0})

    sent = {"source": f"s/{series.slug}/", "count": 2, "reserves": 1}
    preview = pages.post("/o/finale/players/qualifiers/", sent)
    warning = f"without a place as it stands now: {VIGDIS}. They stay"
    assert warning in preview.text
    taken = take(final, source(), Terms(2), **BY)
    assert field(final) == [(1, VIGDIS, 4), (2, CATO, 1), (3, BERIT, 2)]
    undo(final, taken.undo.pk, **BY)
    assert field(final) == [(1, VIGDIS, 1), (2, CATO, 2)]
    assert named(final, CATO).qualified_from == "Selbu 2026"


def test_one_who_has_been_merged_under_another_name_is_not_entered_twice(organiser, final):
    series = create_series(organiser, "Selbu")
    night = held_night(organiser, series, 6, TRICKS)
    import_night(series, 13, {"Kari Holm": 9, ANNE: 1})
    take(final, sources.from_event(night.slug, organiser, final), Terms(1), **BY)
    merge(series, number_of(series, VIGDIS), number_of(series, "Kari Holm"), **BY)

    take(final, sources.from_series(series.slug, None, organiser, final), Terms(2), **BY)

    assert [name for _number, name, _rank in field(final)] == [VIGDIS, CATO]


def test_a_namesake_in_another_class_is_not_taken_for_one_who_is_entered(organiser, heat, final):
    editing.edit(named(heat, VIGDIS), name="Ola Moe", club="Selbu", category="Junior", **BY)
    editing.edit(named(heat, CATO), name="Ola Moe", club="Tydal", category="Veteran", **BY)
    change(heat, visibility="hidden")
    source = sources.from_event(heat.slug, organiser, final)
    for category in ("Junior", "Veteran"):
        taken = take(final, source, Terms(1, category=category), **BY)
    assert [player.club for player in final.players.all()] == ["Selbu", "Tydal"]
    assert taken.selection.displaced == []


@pytest.mark.parametrize("kind", ["event", "season"])
def test_a_source_is_known_again_when_a_later_one_has_changed_its_name(organiser, final, kind):
    series = create_series(organiser, "Selbu")
    night = held_night(organiser, series, 6, TRICKS)

    def source():
        if kind == "event":
            return sources.from_event(night.slug, organiser, final)
        return sources.from_series(series.slug, series.seasons.first().pk, organiser, final)

    first = take(final, source(), Terms(2, pass_down=True), **BY).selection.name
    later = add_season(series, day(10))
    held_night(organiser, series, 13, TRICKS)
    copy_event(night, organiser, night.name)

    assert source().name != first
    assert take(final, source(), Terms(2, pass_down=True), **BY).undo is None
    autumn = sources.from_series(series.slug, later.pk, organiser, final)
    assert select(final, autumn, Terms(2)).name == "Selbu 2026/2"


@pytest.mark.parametrize("joins", [False, True])
def test_an_undo_takes_back_the_yes_to_the_same_person(organiser, heat, final, joins):
    series = create_series(organiser, "Selbu")
    set_series(heat, series, **BY)
    namesake = entering.add_player(final, VIGDIS, "Tydal", **BY)
    source = sources.from_series("selbu", None, organiser, final)
    taken = take(final, source, Terms(1, same={number_of(series, VIGDIS)}), **BY)
    if joins:
        set_series(final, series, **BY)

    undo(final, taken.undo.pk, **BY)

    (line,) = select(final, source, Terms(1)).new
    assert line.alike == namesake
    assert series.people.filter(key=line.alike.person_key).exists() is joins


def test_a_new_choice_in_a_tie_says_who_has_lost_the_place(organiser, final):
    heat = held_night(organiser, None, 6, {ANNE: 4, BERIT: 4, CATO: 2})
    source = sources.from_event(heat.slug, organiser, final)
    take(final, source, Terms(1, chosen={named(heat, ANNE).number}), **BY)
    assert not select(final, source, Terms(1)).displaced

    found = select(final, source, Terms(1, chosen={named(heat, BERIT).number}))

    assert [line.candidate.name for line in found.tied if line.has_place] == [BERIT]
    assert found.displaced == [named(final, ANNE)]


def test_the_next_in_line_for_one_who_has_withdrawn_has_not_lost_a_place(organiser, final):
    series = create_series(organiser, "Selbu")
    import_night(series, 6, TRICKS)
    take(final, sources.from_series("selbu", None, organiser, final), Terms(2), **BY)
    withdrawals.set_withdrawn(named(final, VIGDIS), True, **BY)
    reserves.call_in(final, final.reserves.first().pk, **BY)
    import_night(series, 6, TRICKS | {ANNE: 9})

    found = select(final, sources.from_series("selbu", None, organiser, final), Terms(2))

    assert found.displaced == [named(final, BERIT)]


def test_one_who_has_qualified_without_a_club_does_not_sign_up_as_another(organiser, heat, final):
    take(final, sources.from_event(heat.slug, organiser, final), Terms(1), **BY)
    SignUpTerms.objects.create(event=final, open=True)

    with pytest.raises(Refused, match="you have a place"):
        sign_ups.sign_up(final, VIGDIS, "Selbu", key="a", address="home")

    editing.edit(named(final, VIGDIS), club="Tydal", **BY)
    assert sign_ups.sign_up(final, VIGDIS, "Selbu", key="a", address="home").player.number == 2


def test_another_list_of_the_same_name_is_not_said_to_take_anyones_place(api, pages, final):
    first = ContentFile(f"Rank;Name\n1;{ANNE}\n2;{BERIT}".encode(), "results.csv")
    api.post(f"{FINAL}qualifiers/import/", {"file": first, "count": 1}, format="multipart")

    sent = {"text": f"{CATO}\n{VIGDIS}", "name": "results", "count": 1, "reserves": 1}
    preview = pages.post("/o/finale/players/qualifiers/", sent).text

    assert f"has a rank in this list: {ANNE}. They stay entered. If this is another" in preview
    assert "without a place" not in preview


def test_spring_and_autumn_are_known_again_when_autumn_runs_into_a_new_year(organiser, final):
    series = create_series(organiser, "Selbu")
    add_season(series, day(10))
    import_night(series, 6, TRICKS)
    import_night(series, 13, TRICKS)

    def taken_names():
        tables = [
            sources.from_series("selbu", s.pk, organiser, final) for s in series.seasons.all()
        ]
        return [take(final, one, Terms(1, pass_down=True), **BY).selection.name for one in tables]

    assert taken_names() == ["Selbu 2026/1", "Selbu 2026/2"]
    next_night(series, day(7).replace(year=2027), **BY)
    assert taken_names() == ["Selbu 2026/1", "Selbu 2026/2"]
    assert final.players.count() == 2


def test_other_organisers_events_of_one_name_are_different_sources(organiser, stranger, final):
    heats = [held_night(stranger, None, number, TRICKS) for number in (6, 7, 8)]

    def taken_name(event):
        source = sources.from_event(event.slug, organiser, final)
        return take(final, source, Terms(1, pass_down=True), **BY).selection.name

    Event.objects.filter(pk=heats[0].pk).update(name="Krets")
    first = taken_name(heats[0])
    Event.objects.exclude(pk=final.pk).update(name="Krets")
    Event.objects.filter(pk=heats[2].pk).update(date=day(7))

    assert [first, *map(taken_name, heats)] == [
        *("Krets", "Krets"),
        *("Krets (night-7)", "Krets (night-8)"),
    ]


@pytest.mark.parametrize(
    ("site", "warned"),
    [("https://example.no", True), ("example.no", True), ("http://testserver", False), ("", False)],
)
def test_another_sites_address_is_not_taken_for_this_ones_unsaid(organiser, pages, site, warned):
    source, target = new_event(organiser, 3, name="Cup"), new_event(organiser, 0, name="Last")
    play_sitting(source)
    sent = {"address": f"{site}/e/{source.slug}/", "count": 1, "reserves": 0}
    page = pages.post(f"/o/{target.slug}/players/qualifiers/", sent).text
    assert ("the players of Cup on this site" in page) is warned
