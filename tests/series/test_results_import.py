"""What a results file does to a series."""

import pytest
from django.core.files.base import ContentFile

from tests.support.building import BY
from tests.support.replies import refusal, words
from tests.support.seasons import ANNE, BERIT, CATO, VIGDIS, held_night, number_of, roster, scores
from tests.support.storage import everything_stored, queries
from tournaments.common import limits
from tournaments.common.exceptions import Conflict
from tournaments.importing.results_file import read_results
from tournaments.series import people
from tournaments.series.privacy import anonymise_person
from tournaments.series.questions import open_questions
from tournaments.series.results_import import import_results, plan

WIDE = f"Navn;6.1.26;13.1.26\n{ANNE};70;10\n{BERIT};50;20\n{CATO};50;"
MISSPELT = f"Navn;6.1.26;13.1.26;20.1.26\n{VIGDIS};1;2;\nVigdis Wold;;;3\n{ANNE};0;0;0"


def send(api, text, **fields):
    sent = {"file": ContentFile(text.encode(), "results.csv"), **fields}
    return api.post("/api/v1/series/selbu-bk/results/import/", sent, format="multipart")


def read(text, **options):
    return read_results(text.encode(), **options)


def test_a_date_that_is_imported_again_replaces_that_night(api, series):
    first = send(api, WIDE)
    assert (first.status_code, first.json()["nights"], first.json()["skipped"]) == (200, 2, [])
    assert scores(series) == [(1, BERIT, 125), (2, ANNE, 100), (3, CATO, 25)]

    again = send(api, f"date,name,points\n2026-01-06,{ANNE},1\n2026-01-06,{BERIT},2").json()

    assert (again["nights"], again["replaced"]) == (1, ["2026-01-06"])
    assert (scores(series), roster(series)) == ([(1, BERIT, 200), (2, ANNE, 0)], [ANNE, BERIT])


def test_two_results_for_one_person_are_asked_about_and_a_plain_repeat_counts_once(api, series):
    text = f"Navn;6.1.26\n{ANNE};7\n{ANNE.upper()};9\n{BERIT};5\n{BERIT};5\n{CATO};12"
    skipped = send(api, text).json()["skipped"]
    assert [(row["row"], "doubtful" in row) for row in skipped] == [
        (2, True),
        (3, True),
        (5, False),
    ]
    assert scores(series) == [(1, CATO, 100), (2, BERIT, 0)]

    (doubt,) = plan(series, read(text)).doubts.asked
    import_results(series, read(text, answers={doubt.key: "16"}))
    assert scores(series) == [(1, ANNE, 100), (2, CATO, 50), (3, BERIT, 0)]


def test_a_night_that_was_played_on_the_site_is_not_counted_twice(api, organiser, series):
    held_night(organiser, series, 6, {ANNE: 7, BERIT: 3})
    reply = send(api, WIDE).json()
    assert (reply["dates"], [row["doubtful"] for row in reply["skipped"]]) == (
        ["2026-01-13"],
        [True] * 3,
    )
    assert send(api, WIDE, beside_events=True).json()["nights"] == 2


def test_close_names_are_never_merged_without_a_yes(api, series):
    send(api, MISSPELT)
    (question,) = open_questions(series.pk)
    assert (question.newcomer.name, question.known.name) == ("Vigdis Wold", VIGDIS)


@pytest.mark.parametrize("same", [True, False])
def test_an_answer_holds_for_the_next_import_too(series, same):
    (asked,) = plan(series, read(MISSPELT)).asked
    import_results(series, read(MISSPELT), {asked.key: asked.close[0].key if same else "no"})

    assert scores(series)[0] == (1, VIGDIS, 300 if same else 200)
    assert (open_questions(series.pk), plan(series, read(MISSPELT)).asked) == ([], [])
    if same:
        people.part(series, number_of(series, "Vigdis Wold"), **BY)
    assert roster(series) == [ANNE, VIGDIS, "Vigdis Wold"]


def test_two_who_played_on_one_night_cannot_become_one(series):
    text = f"Navn;6.1.26;13.1.26;20.1.26\n{VIGDIS};1;2;\nVigdis Wold;;;3\nVigdis Voll;;;4"
    answers = {one.key: one.close[0].key for one in plan(series, read(text)).asked}
    import_results(series, read(text), answers)
    assert roster(series) == [VIGDIS, "Vigdis Voll"]


def test_someone_who_was_renamed_is_known_by_their_results(series):
    import_results(series, read(WIDE))
    people.edit_person(series, number_of(series, ANNE), name="Anne Marie Berg")
    (asked,) = plan(series, read(WIDE)).asked
    import_results(series, read(WIDE), {asked.key: asked.close[0].key})
    assert scores(series)[1] == (2, "Anne Marie Berg", 100)


def test_the_old_file_does_not_bring_back_an_anonymised_name(api, series):
    send(api, WIDE)
    gone = [anonymise_person(series, number_of(series, n), **BY).name for n in (BERIT, CATO)]

    longer = (
        f"Navn;6.1.26;13.1.26;20.1.26\n{ANNE};70;10;1\n{CATO};50;;2\n{BERIT};50;20;\nEva Moe;;;0"
    )
    assert send(api, longer).json()["new_people"] == 1

    assert scores(series) == [
        (1, ANNE, 150),
        (2, gone[0], 125),
        (2, gone[1], 125),
        (4, "Eva Moe", 0),
    ]
    assert not any(name in str(everything_stored()) for name in (BERIT, CATO))


def test_a_yes_to_an_outdated_preview_stores_nothing_and_a_second_yes_does_no_harm(series):
    seen = plan(series, read(WIDE)).digest
    for _twice in range(2):
        import_results(series, read(WIDE), seen=seen)
    import_results(series, read(f"Navn;6.1.26\n{CATO};1"))
    with pytest.raises(Conflict, match="changed since the preview"):
        import_results(series, read(WIDE), seen=seen)
    assert series.imported_nights.first().results.count() == 1


@pytest.mark.parametrize("limit", ["PEOPLE", "NIGHTS"])
def test_past_a_limit_nothing_is_stored(api, series, monkeypatch, limit):
    send(api, "Navn;1.1.26\nEva Moe;1")
    monkeypatch.setattr(limits, limit, 2)
    before = everything_stored()
    assert refusal(send(api, WIDE))[:2] == (413, "too_large")
    assert everything_stored() == before


def test_a_long_file_takes_no_more_queries(api, series):
    def count(nights, year):
        rows = [f"{year}-01-{n + 1:02},Spiller {year}{n},1" for n in range(nights)]
        return queries(send, api, "\n".join(["date,name,points", *rows]))

    assert count(3, 2025) == count(30, 2026)


def test_the_preview_has_the_dates_in_words_and_a_night_can_be_seen_and_removed(pages, series):
    import_results(series, read(WIDE))
    sent = {"text": "Navn;6.1.26;03/02/26\nEva Moe;4;5"}
    shown = words(pages.post("/series/selbu-bk/import/", sent).text)
    assert "Replaces 3 results" in shown
    assert "Tuesday Feb. 3, 2026" in shown

    night = f"/series/selbu-bk/imported/{series.imported_nights.first().pk}/"
    assert f"1 {ANNE} 70 100 2 {BERIT} 50 25 2 {CATO} 50 25" in words(pages.get(night).text)
    pages.post(f"{night}remove/")
    assert roster(series) == [ANNE, BERIT]


def test_a_merged_spelling_keeps_its_own_nights_when_the_file_is_imported_again(series):
    import_results(series, read(MISSPELT))
    apart, wold = scores(series), number_of(series, "Vigdis Wold")
    people.merge(series, wold, number_of(series, VIGDIS), **BY)
    import_results(series, read(MISSPELT))
    assert scores(series) == [(1, VIGDIS, 300), (2, ANNE, 0)]
    people.part(series, wold, **BY)
    assert scores(series) == apart == [(1, VIGDIS, 200), (2, "Vigdis Wold", 100), (3, ANNE, 0)]
