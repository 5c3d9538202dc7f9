from scoring.rules import V1
from scoring.sheet import Entry, Sheet
from tournaments.sheets.data import sheet_data


def test_given_totals_decide_the_places_and_leave_the_rounds_alone():
    data = sheet_data(Sheet(V1, 2).record(1, Entry((1, 1), (1, 0))), ["A", "B"], totals=(-9, 0))

    assert (data["totals"], data["places"]) == ([-9, 0], [2, 1])
    assert data["rounds"][0]["points"] == [11, 0]
