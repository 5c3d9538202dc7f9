import io

import pytest
from defusedcsv import csv

from tests.importing.lists import people, read, refusal, skipped, xlsx
from tournaments.importing.entry_list import Entrant


@pytest.mark.parametrize(
    "text",
    [
        "Høstcup;\nKlubb:;Selbu BK\n;\nNavn;Klubb\nOla Moe;Selbu\nKari Lie;Oslo",
        "Navn;Klubb\nPulje A\nOla Moe;Selbu\n\nJuniorer\nNAVN;KLUBB\nKari Lie;Oslo\nSide 1 av 2",
        "Selbu Open\nNavn;Klubb\nOla Moe;Selbu\nSelbu Open\nNavn;Klubb\nKari Lie;Oslo",
        "Navn;Klubb\nOla Moe;Selbu\n\nKlubb;Fornavn;Etternavn\nOslo;Kari;Lie",
        "Selbu Open\n\nOla Moe;Selbu\nKari Lie;Oslo",
        "Navn;Klubb\nOla Moe;Selbu\n\nKlasse B\nNavn;Klubb\nKari Lie;Oslo",
        "Høstcup 2026\n\nOla Moe;Selbu\nKari Lie;Oslo\nSkrevet ut 03.10.2026",
        "Kontaktperson;Lise Berg\nNavn;Klubb\nOla Moe;Selbu\n-----;-----\nKari Lie;Oslo",
    ],
)
def test_titles_and_headings_are_neither_players_nor_skipped(text):
    assert people(text) == ["Ola Moe|Selbu", "Kari Lie|Oslo"]
    assert skipped(text) == {}


@pytest.mark.parametrize("name", ["Junior Silva", "Kim Sum", "Dag Side", "Per Klasse", "Ola Bord"])
def test_a_name_that_resembles_a_title_is_a_name(name):
    assert people(f"Navn;Klubb\n{name};\nKari Lie;Oslo") == [name, "Kari Lie|Oslo"]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (";;Oslo", "No name beside “Oslo”."),
        (";;;90000000", "The row has no name."),
        (";Totalt;1", "“Totalt” does not look like a name."),
        (";Kari: kommer sent", "“Kari: kommer sent” has more in it than a name."),
        (
            ";Ta med kort og penn og noe å spise",
            "“Ta med kort og penn og noe å spise” does not look like a name.",
        ),
        (";#REF!;Oslo", "“#REF!” does not look like a name."),
        (";kari@example.org;Oslo", "“kari@example.org” does not look like a name."),
        (
            ';"Kari Lie\nPer Vik";',
            "“Kari Lie Per Vik” runs over several lines. Give each player a row.",
        ),
        (
            "2b;Kari Lie;",
            "Kari Lie has the start number “2b”, which is not a whole number from 1 to 999999.",
        ),
        (
            "0;Kari Lie;",
            "Kari Lie has the start number “0”, which is not a whole number from 1 to 999999.",
        ),
        (";OLA\xa0 moe;selbu", "Ola Moe is already in row 2."),
        ("1;Moe, Ola;Selbu", "Ola Moe is already in row 2."),
    ],
)
def test_a_row_that_is_left_out_has_its_reason(row, reason):
    text = f"Startnr;Navn;Klubb;Mobil\n1;Ola Moe;Selbu\n{row}"

    assert people(text) == ["1|Ola Moe|Selbu"]
    assert skipped(text) == {3: reason}


def test_a_player_sorted_above_the_headings_is_reported():
    assert skipped("Kari Lie;Oslo\nNavn;Klubb\nOla Moe;Selbu") == {
        1: "“Kari Lie” stands above the headings."
    }


def test_namesakes_are_told_apart_by_club_or_start_number():
    text = "Nr;Navn;Klubb\n;Ola Moe;Selbu\n;Ola Moe;Oslo\n4;Ola Moe;Selbu\n5;Ola Moe;Selbu"

    assert people(text) == ["4|Ola Moe|Selbu", "Ola Moe|Oslo", "5|Ola Moe|Selbu"]
    assert skipped(text) == {4: "Ola Moe is already in row 2."}


@pytest.mark.parametrize(
    "written", ["1200", "01200", "1200.0", "1200,00", "1200.", "1.2E+03", "#1200", "1 200"]
)
def test_start_numbers_as_they_are_written(written):
    assert people(f"Startnr;Navn\n{written};Ola Moe") == ["1200|Ola Moe"]


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [
        ("Status", "Deltar", "Deltar ikke"),
        ("Status", "Påmeldt", "Avmeldt"),
        ("Status", "Ikke betalt", "På venteliste"),
        ("Status", "", "Trukket"),
        ("Status", "Kommer", ""),
        ("Status", "Kommer", "50 % sikker"),
        ("Svar", "Godtatt", "Ubesvart"),
        ("RSVP", "Going", "Not going"),
        ("Response", "Accepted", "Can't go"),
        ("Kommer du?", "Ja, jeg kommer", "Kanskje"),
        ("Kommer du på turneringen?", "Ja", "Nei"),
        ("Will you attend?", "TRUE", "FALSE"),
        ("Påmeldt", "x", ""),
        ("Avmeldt", "", "x"),
        ("Withdrawn", "No", "Yes"),
    ],
)
def test_only_those_who_are_coming(heading, yes, no):
    text = f"Navn;{heading}\nOla Moe;{yes}\nKari Lie;{no}"

    assert people(text) == ["Ola Moe"]
    assert list(skipped(text)) == [3]


@pytest.mark.parametrize(
    "heading", ["Betalt", "Betalingsstatus", "Kommer du på middagen?", "Medlem"]
)
def test_other_questions_keep_nobody_out(heading):
    assert people(f"Navn;{heading}\nOla Moe;Ja\nKari Lie;Nei") == ["Ola Moe", "Kari Lie"]


def test_a_list_grouped_by_answer_gives_those_who_are_coming():
    text = "Ikke svart (1)\nNavn\nKari Lie\nDeltar (1)\nOla Moe\nDeltar ikke (1)\nSide 2\nPer Vik"

    assert people(text) == ["Ola Moe"]
    assert list(skipped(text)) == [3, 8]


def test_those_under_a_waiting_list_title_are_reported():
    text = "Navn\nOla Moe\n\nVenteliste:\nKari Lie"

    assert people(text) == ["Ola Moe"]
    assert skipped(text) == {5: "Kari Lie is not listed as coming: “Venteliste:”."}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Moe, Ola Ivar", "Ola Ivar Moe"),
        ("af Ekenstam, Henrik", "Henrik af Ekenstam"),
        ("Moe, Ola, jr.", "Ola Moe, jr."),
        ("Ola Moe, jr.", "Ola Moe, jr."),
        ("Ola Moe, Trondheim", "Ola Moe, Trondheim"),
        ("Ola Moe, Selbu BK", "Ola Moe|Selbu BK"),
        ("Ola Moe (Selbu BK)", "Ola Moe|Selbu BK"),
        ("7. Ola Moe - Selbu BK", "7|Ola Moe|Selbu BK"),
        ("Ola Moe, Selbu Bondebridge", "Ola Moe|Selbu Bondebridge"),
        ("Ola Moe 01.02.2010", "Ola Moe"),
        ("• Ola Moe", "Ola Moe"),
        ("Ola Moe <ola@example.org>", "Ola Moe"),
        ("Ola Moe, tlf. 900 00 000", "Ola Moe"),
        ("=SUM(A1,B1)", "=SUM(A1,B1)"),
    ],
)
def test_a_line_in_a_typed_list(line, expected):
    assert people(f"Kari Lie\nPer Vik\n{line}") == ["Kari Lie", "Per Vik", expected]


def test_numbering_that_starts_again_is_not_start_numbers():
    assert people("1. Ola Moe\n2. Per Vik\n\n1. Kari Lie") == ["Ola Moe", "Per Vik", "Kari Lie"]


def test_several_last_names_are_reordered_where_the_list_is_last_name_first():
    assert people("Navn;Nr\nBakke Moe, Ola;\nLie, Kari;") == ["Ola Bakke Moe", "Kari Lie"]


def test_a_name_past_the_limit_is_refused_with_its_row():
    assert people(f"Navn\n{'x' * 100}") == ["x" * 100]
    assert refusal(f"Navn\n{'x' * 101}").detail == (
        f"Row 2: “{'x' * 40}…” is longer than 100 characters."
    )


def test_the_list_is_found_among_other_sheets():
    data = xlsx(
        Forside=[["Velkommen"], ["Selbu Open"]],
        Kontakter=[["Navn", "Klubb", "Klasse"], ["Lise Berg", "Oslo"]],
        Gammel=[["Navn", "Klubb"], ["Per Vik", "Oslo"]],
        Ark3=[["Navn", "Klubb"], ["Ola Moe", "Selbu"]],
        Utskrift=[["Navn"], ["Ola Moe"]],
        hidden=["Gammel"],
    )

    assert people(data) == ["Ola Moe|Selbu"]
    assert skipped(data) == {}


def test_players_on_another_sheet_are_reported():
    data = xlsx(Venteliste=[["Navn"], ["Kari Lie"]], Deltakere=[["Navn"], ["Ola Moe"]])

    assert people(data) == ["Ola Moe"]
    assert skipped(data) == {2: "Kari Lie is on the sheet “Venteliste”. Only “Deltakere” was read."}


def test_two_equally_likely_sheets_are_refused():
    data = xlsx(Vår=[["Navn"], ["Kari Lie"]], Høst=[["Navn"], ["Ola Moe"]])

    assert "The sheets “Vår” and “Høst” both hold a list" in refusal(data).detail


ODD_NAMES = [
    *(
        "=1+1",
        "+47 900 00 000",
        "-5",
        "- Ola",
        "@ola",
        "%ola",
        "'t Hart",
        "=a|b",
        "a|b",
        "|a",
        "---",
    ),
    *("Ola Hansen, jr.", "Hansen, Ola", 'Ola "Bamse"; Moe', '="x"', "Totalt", "Navn", "Startliste"),
]


@pytest.mark.parametrize(
    "headings",
    [
        ["Startnr", "Navn som skrevet", "Klubb", "Klasse"],
        ["Number", "Name as written", "Club", "Class"],
    ],
)
def test_an_exported_list_imports_back_unchanged(headings):
    rows = [[number, name, name, "-"] for number, name in enumerate(ODD_NAMES, 1)]
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows([headings, *rows])
    expected = tuple(Entrant(number + 1, *cells, number) for number, *cells in rows)

    assert read(text.getvalue().encode("utf-8-sig")).entrants == expected
    assert read(xlsx(Players=[headings, *rows])).entrants == expected


def test_a_list_with_the_exports_headings_and_every_last_name_first_is_reordered():
    text = "Startnr;Navn;Klubb;Klasse\n1;Moe, Ola;;\n2;Lie, Kari;;"

    assert people(text) == ["1|Ola Moe", "2|Kari Lie"]
