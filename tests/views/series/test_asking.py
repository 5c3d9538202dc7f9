"""“The same person?” at the door, in an import and in sign-up."""

import re

import pytest

from tests.support.building import BY
from tests.support.replies import words
from tests.support.seasons import ANNE, BERIT, CATO, VIGDIS, day, new_night, roster
from tournaments.players import sign_ups
from tournaments.series.events import next_night
from tournaments.series.questions import open_questions

WOLD = "Vigdis Wold"


@pytest.fixture
def night(series):
    return next_night(series, day(13), **BY)


def here(event):
    return sorted(event.players.filter(checked_in=True).values_list("name", flat=True))


def test_the_door_asks_before_it_enters_a_close_name(pages, series, night):
    def walk_in(name, **answer):
        return pages.post(
            f"/o/{night.slug}/check-in/walk-in/", {"name": name, **answer}, follow=True
        )

    assert f"Yes, it is {VIGDIS}" in walk_in(WOLD).text
    # An answer holds only for the name and the people that it was asked about.
    walk_in(WOLD, asked=WOLD, same=1)
    walk_in(WOLD, asked="Vigdis Volda", same="no")
    assert here(night) == []

    assert f"{VIGDIS} is checked in" in walk_in(WOLD, asked=WOLD, same=2).text
    walk_in("Anne Lie", asked="Anne Lie", same="no")
    walk_in("berit aas")
    walk_in(CATO)
    assert here(night) == ["Anne Lie", BERIT, CATO, VIGDIS]
    assert (roster(series), open_questions(series.pk)) == (
        ["Anne Lie", ANNE, BERIT, CATO, VIGDIS],
        [],
    )


def test_an_import_asks_in_its_preview_and_again_where_there_was_no_answer(
    organiser, pages, series
):
    event = new_night(organiser, series, 13, [])
    address, sent = f"/o/{event.slug}/players/import/", {"text": f"{WOLD}\nAnne Lie\nBerit Ås Vik"}
    assert "The same person? (3)" in words(pages.post(address, sent).text)

    sent |= {"same-1": 2, "same-2": "no"}
    digest = re.search(r'name="agree" value="(\w+)"', pages.post(address, sent).text)[1]
    control = pages.post(address, sent | {"agree": digest}, follow=True).text

    assert [one.name for one in event.players.all()] == [VIGDIS, "Anne Lie", "Berit Ås Vik"]
    assert f"Berit Ås Vik is new, and {BERIT} is on the roster." in words(control)
    (question,) = open_questions(series.pk)
    merged = pages.post(
        f"/series/selbu/roster/questions/{question.pk}/", {"same": "yes"}, follow=True
    )
    assert roster(series) == ["Anne Lie", ANNE, BERIT, VIGDIS]
    pages.post(re.search(r'action="([^"]+/part/)"', merged.text)[1])
    assert "Berit Ås Vik" in roster(series)


def test_sign_up_asks_only_about_those_whom_the_public_can_see(organiser, visitor, series):
    new_night(organiser, series, 7, [CATO])
    night = next_night(series, day(13), **BY)
    sign_ups.set_terms(night, open=True, closes_at=None, cap=3, **BY)

    def sign_up(name, **answer):
        sent = {"name": name, "key": name.replace(" ", "").ljust(22, "x"), **answer}
        return visitor.post(f"/e/{night.slug}/sign-up/", sent, format="multipart", follow=True).text

    assert f"Yes, it is {VIGDIS}" in sign_up(WOLD)
    assert "You have a place, with start number 4" in sign_up(WOLD, asked=WOLD, same=2)
    guessing = sign_up("Cato Moe", asked="Cato Moe", same=4)
    assert "You have a place, with start number 5" in guessing
    assert CATO not in guessing
    assert [(one.newcomer.name, one.known.name) for one in open_questions(series.pk)] == [
        ("Cato Moe", CATO)
    ]
    assert "You have a place" in sign_up(ANNE)
    assert "You are number 1 on the waiting list" in sign_up(BERIT)
    for path in ("", "seating/", "sign-up/", "hall/", "player/3/", "player/3/statistics/"):
        assert CATO not in visitor.get(f"/e/{night.slug}/{path}").text, path
