"""Reading a club's past nights."""

import io
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.common import limits
from tournaments.common.exceptions import Refused, TooLarge
from tournaments.importing.results_file import read_results

SIXTH, THIRTEENTH = date(2026, 1, 6), date(2026, 1, 13)
THREE = {("Åse Lien", SIXTH): 73, ("Bjørn Aas", SIXTH): -6, ("Åse Lien", THIRTEENTH): 0}


def read(text, **options):
    return read_results(text.encode() if isinstance(text, str) else text, **options)


def points(file):
    return {(line.name, line.day): line.points for line in file.lines}


def workbook(**sheets):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "m/d/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "date,name,points\n2026-01-06,Åse Lien,73\n2026-01-06,Bjørn Aas,-6\n2026-01-13,Åse Lien,0",
        "2026-01-06,Åse Lien,73\n2026-01-06,Bjørn Aas,6-\n2026-01-13,Åse Lien,0",
        "Tirsdagsserien 2026\n\nPlass;Etternavn;Fornavn;Dag;Dato;Poeng;Sum\n"
        "1;Lien;Åse;tir;6.1.26;73,0;73\n2;Aas;Bjørn;tir;6.1.26;–6;-6\n"
        "1;Lien;Åse;tir;13.1.26;0;73\n;Aas;Bjørn;tir;13.1.26;-;-6",
        "Navn;06.01.2026;13.01.2026\nÅse Lien;73;0\nBjørn Aas;-6;",
        "\t6. januar 2026\t13-Jan-26\nLien, Åse\t73\t0\nBjørn Aas\t−6\tx",
        "Sesong;01.01.2026;01.06.2026\nPl.;Spiller;Totalt;06/01/2026;13/01/2026;20/01/2026;Snitt\n"
        "1;Åse Lien;73;73;0;;36,5\n2;Bjørn Aas;-6;-6;–;;-6\n3;Cato Moen;0;;;;",
        "Navn;06.01.2026;;13.01.2026;\n;Plass;Poeng;Plass;Poeng\nÅse Lien;1;73;1;0\nBjørn Aas;2;-6",
        "Navn;06.01.2026\nÅse Lien;73\nBjørn Aas;-6\n\nVår\nNavn;13.01.2026\nÅse Lien;0",
        "Navn;06.01.2026;13.01.2026\nÅse Lien;73;0\nBjørn Aas;-6;".encode("cp1252"),
    ],
)
def test_the_same_nights_in_many_shapes(text):
    file = read(text)
    assert (points(file), file.doubts.skipped()) == (THREE, [])


@pytest.mark.parametrize(
    "written",
    [
        *("2026-02-03", "2026/2/3", "20260203", "2026-02-03 00:00:00", "2026-02-03T19:00:00Z"),
        *("03.02.2026", "3/2/26", "03-02-26", "3.2.2026 kl. 19.00", "3/2-26", "46056"),
        *("3. februar 2026", "3-Feb-26", "February 3rd, 2026", "tirsdag 3. feb. 2026"),
        *("Tue, 3 Feb 2026", "Kveld 5 (3.2.26)"),
    ],
)
def test_a_date_that_could_be_read_in_two_ways_is_day_first(written):
    for text in (f"dato;navn;poeng\n{written};Åse Lien;1", f"Navn;{written}\nÅse Lien;1"):
        assert points(read(text)) == {("Åse Lien", date(2026, 2, 3)): 1}


def test_two_digits_from_69_are_of_the_last_century():
    file = read("Navn;1.2.98;1.2.05\nÅse Lien;1;2")
    assert [line.day.year for line in file.lines] == [1998, 2005]


def test_a_file_with_the_month_first_is_refused_and_not_half_misread():
    with pytest.raises(Refused, match="Row 3 has “1/13/2026”, with the month first, so “1/6/2026”"):
        read("date,name,points\n1/6/2026,Åse Lien,73\n1/13/2026,Åse Lien,0")


def test_dates_without_a_year_count_on_from_the_one_that_is_given():
    text = "Navn;29.aug;15.12;6.1\nÅse Lien;1;2;3"
    assert (read(text).lacks_years, read(text).lines) == (True, [])
    days = [line.day for line in read(text, year=2025).lines]
    assert days == [date(2025, 8, 29), date(2025, 12, 15), SIXTH]


@pytest.mark.parametrize(
    "text",
    [
        "Navn;29.8.;15.12.;6.1.\nÅse Lien;;2;3\nBjørn Aas;1;;",
        "Navn;6.1.;15.12.;29.8.\nÅse Lien;3;2;1",
        "Dato;Navn;Poeng\n6.1.;Åse Lien;3\n15.12.;Åse Lien;2\n29.8.;Åse Lien;1",
    ],
)
def test_the_year_is_the_earliest_nights_whoever_was_absent_and_whichever_way_dates_run(text):
    days = {line.points: line.day for line in read(text, year=2025).lines}
    assert days == {1: date(2025, 8, 29), 2: date(2025, 12, 15), 3: SIXTH}


def test_every_sheet_of_a_workbook_is_read_with_its_own_dates_but_no_date_twice():
    file = read(
        workbook(
            Info=[["Kontakt styret"]],
            Høst=[["Navn", SIXTH], ["Åse Lien", 73], ["Bjørn Aas", -6.0]],
            Vår=[["Dato", "Navn", "Poeng"], [THIRTEENTH, "Åse Lien", 0]],
            Plasser=[["Navn", SIXTH], ["Åse Lien", 1]],
        )
    )
    assert (points(file), file.unused_sheets) == (THREE, ["Info"])
    assert "not from “Plasser”" in file.doubts.skipped()[0]["reason"]


@pytest.mark.parametrize(
    ("row", "reason", "answer", "settled"),
    [
        ("6.1.26;Åse Lien;12,5", "“12,5” on", "13", ("Åse Lien", SIXTH, 13)),
        ("6.1.26;Åse Lien;1.000", "“1.000” on", "1000", ("Åse Lien", SIXTH, 1000)),
        ("6.1.26;Åse Lien;(40)", "“(40)” on", "40", ("Åse Lien", SIXTH, 40)),
        ("6.1.26;Åse Lien;#REF!", "“#REF!” on", "4", ("Åse Lien", SIXTH, 4)),
        ("31.2.26;Åse Lien;4", "is not a date", "2026-01-06", ("Åse Lien", SIXTH, 4)),
        (";Åse Lien;4", "has no date", None, ("Åse Lien", THIRTEENTH, 4)),
        ("6.1.26;;4", "has no name", "Åse Lien", ("Åse Lien", SIXTH, 4)),
        ("6.1.26;Åse Lien (gjest);4", "more in it than", None, ("Åse Lien", SIXTH, 4)),
        ("6.1.26;Åse og Per Lien;4", "more than one", "Åse Lien", ("Åse Lien", SIXTH, 4)),
        ("6.1.26;\ufffdse Lien;4", "garbled", "Åse Lien", ("Åse Lien", SIXTH, 4)),
    ],
)
def test_a_doubtful_row_is_left_out_until_it_is_answered(row, reason, answer, settled):
    text = f"dato;navn;poeng\n13.1.26;Bjørn Aas;1\n{row}"
    file = read(text)
    (skipped,), (doubt,) = file.doubts.skipped(), file.doubts.asked
    assert (len(file.lines), skipped["row"], skipped["doubtful"]) == (1, 3, True)
    assert reason in skipped["reason"]
    assert len(read(text, answers={doubt.key: ""}).lines) == 1

    again = read(text, answers={doubt.key: answer or doubt.text})
    last = again.lines[-1]
    assert ((last.name, last.day, last.points), again.doubts.skipped()) == (settled, [])


def test_an_unquoted_decimal_comma_does_not_lose_its_decimals():
    file = read("date,name,points\n2026-01-06,Åse Lien,73,0\n2026-01-06,Bjørn Aas,12,5")
    assert points(file) == {("Åse Lien", SIXTH): 73}
    assert "“12,5”" in file.doubts.asked[0].reason


def test_sums_are_no_people_and_a_column_without_a_date_of_its_own_is_asked_about():
    file = read("Navn;6.1.26;Julecup;06.01.2026;Sum\nÅse Lien;73;5;6;84\nSum;73;5;6;84\nSnitt;1")
    assert (points(file), file.unused_columns) == ({("Åse Lien", SIXTH): 73}, ["Sum"])
    assert [(row["row"], "doubtful" in row) for row in file.doubts.skipped()] == [
        *((1, True), (1, True), (3, False), (4, False))
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Navn;Poeng\nÅse Lien;4", "The headings must be"),
        ("Dato;Navn;Plass\n6.1.26;Åse Lien;4", "The headings must be"),
        ("Dato;Klubb;Poeng\n6.1.26;Selbu;4", "The headings must be"),
        ("Navn;6.1.26\nÅse Lien;", "no points under them"),
        ("Dato;Navn;Poeng;Poeng\n6.1.26;Åse Lien;4;5", "two columns for the same thing"),
    ],
)
def test_a_file_without_results_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text)


def test_a_series_worth_of_columns_fits_and_the_limits_are_named(monkeypatch):
    def wide(nights):
        days = (date.fromordinal(730_000 + number).isoformat() for number in range(nights))
        return f"Plass;Navn;{';'.join(days)};Sum\n1;Åse Lien{';7' * nights};9"

    assert len(read(wide(500)).lines) == 500
    with pytest.raises(TooLarge, match="at most 500 nights"):
        read(wide(501))
    monkeypatch.setattr(limits, "FILE_RESULTS", 9)
    with pytest.raises(TooLarge, match="more than 9 results"):
        read(wide(10))


_CELLS = st.sampled_from(
    [
        *(
            "",
            "Navn",
            "Dato",
            "Poeng",
            "Etternavn",
            "Klubb",
            "Sum",
            "6.1.26",
            "1/13/26",
            "29.2",
            "0.0.0",
        ),
        "Åse Lien",
        "Bjørn Aas",
        "7",
        "-",
        "1,5",
        "9e9",
        "46056",
        "٣",
        "²",
        '"',
    ]
)


@settings(max_examples=300)
@given(st.lists(st.lists(_CELLS, max_size=5), max_size=6), st.sampled_from([None, 0, 2026]))
def test_any_table_is_read_or_refused(rows, year):
    try:
        file = read("\n".join(map(";".join, rows)), year=year)
    except Refused:
        return
    assert file.lines or file.doubts.asked
    assert all(line.name and abs(line.points) <= limits.NIGHT_POINTS for line in file.lines)
