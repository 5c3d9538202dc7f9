import pytest

from tests.importing.lists import people, read, refusal
from tournaments.importing.entry_list import Column, ColumnsUnclear


@pytest.mark.parametrize(
    "heading",
    [
        *("NAVN", "Navn:", "Navn *", "Fullt navn", "full_name", "Spiller", "Spillernavn", "Player"),
        *("Deltakers navn", "Navn på deltaker", "Player's name", "Participant Name", "Medlem"),
        *("Hva heter du?", "What is your name?", "Fornavn og etternavn", "For- og etternavn"),
        *("Navn (fornavn og etternavn)", "Skriv inn navnet ditt", "Etternavn, fornavn"),
        "Navn (slik det skal stå i resultatene fra turneringen)",
    ],
)
def test_headings_of_the_name(heading):
    assert people(f"Tidsmerke;{heading}\n1.10.2026;Ola Moe") == ["Ola Moe"]


@pytest.mark.parametrize(
    "heading",
    ["Klubb", "CLUB", "Klubbnavn", "Club name", "Navn på klubb", "Lag", "Klubb/lag", "Forening",
     "Which club do you play for?", "Org.tilhørighet", "Team name", "Organisasjon"],
)  # fmt: skip
def test_headings_of_the_club(heading):
    assert people(f"{heading};Navn\nSelbu;Ola Moe") == ["Ola Moe|Selbu"]


@pytest.mark.parametrize(
    "heading", ["Nr", "Nr.", "#", "Startnr.", "Start no", "St.nr", "Bib", "No."]
)
def test_headings_of_the_start_number(heading):
    assert people(f"{heading};Navn\n12;Ola Moe") == ["12|Ola Moe"]


@pytest.mark.parametrize(
    "other",
    [
        *("Kontaktperson", "Navn på foresatt", "Foresatt 1 navn", "Guardian name", "Mors navn"),
        *("Parent's name", "Emergency contact name", "Kontaktperson etternavn", "Brukernavn"),
        *("Påmeldt av", "Navn på makker", "Arrangørklubb", "Buyer first name", "Event name"),
    ],
)
def test_other_peoples_columns_are_not_the_players(other):
    assert people(f"{other};Navn\nLise Berg;Ola Moe") == ["Ola Moe"]
    assert "No column holds names" in refusal(f"{other};Klubb\nLise Berg;Selbu").detail


@pytest.mark.parametrize(
    "text",
    [
        "First Name,Last Name\nOla Ivar,Moe",
        "Surname;Given names\nMoe;Ola Ivar",
        "FirstName;MiddleName;LastName\nOla;Ivar;Moe",
        "Etternavn;Mellomnavn;Fornavn\nMoe;Ivar;Ola",
        "Navn;Etternavn\nOla Ivar;Moe",
        "Navn;Etternavn\nOla Ivar Moe;Moe",
        "Navn;Fornavn\nMoe;Ola Ivar",
        "Navn;Fornavn;Etternavn\nMoe, Ola Ivar;Ola Ivar;Moe",
        "Navn;Deltakers navn\nLise Berg;Ola Ivar Moe",
        "Ditt navn;Barnets navn\nLise Berg;Ola Ivar Moe",
        "Status;Navn;Rolle\nKommer;Ola Ivar Moe;Spiller",
        "Deltaker;Navn\nJa;Ola Ivar Moe",
        "Navn;Nummer;Medlemsnr;Alder\nOla Ivar Moe;90000000;17;44",
        "Navn;Påmeldt;Status\nOla Ivar Moe;03.10.2026;Senior",
        "Navn;;\nOla Ivar Moe;44;har med kake",
    ],
)
def test_the_name_is_put_together_and_nothing_else_is_taken(text):
    assert people(text) == ["Ola Ivar Moe"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ola Moe;Selbu\nKari Lie;Oslo", ["Ola Moe|Selbu", "Kari Lie|Oslo"]),
        ("Ola Moe, Selbu BK\nKari Lie, Oslo Grand", ["Ola Moe|Selbu BK", "Kari Lie|Oslo Grand"]),
        ("Selbu BK\tOla Moe\nOslo Grand\tKari Lie", ["Ola Moe|Selbu BK", "Kari Lie|Oslo Grand"]),
        ("3\tOla Moe\tSelbu\n5\tKari Lie", ["3|Ola Moe|Selbu", "5|Kari Lie"]),
        ("Ola;Hansen;Selbu BK\nKari;Lie;", ["Ola Hansen|Selbu BK", "Kari Lie"]),
        ("Hansen;Ola\nLie;Kari", ["Ola Hansen", "Kari Lie"]),
        ("Gaup, Máret Sárá\nYusuf, Amina", ["Máret Sárá Gaup", "Amina Yusuf"]),
        ("Navn\nGaup, Máret\nYusuf, Amina", ["Máret Gaup", "Amina Yusuf"]),
        ("Gaup, Máret;Selbu\nYusuf, Amina;Oslo", ["Máret Gaup|Selbu", "Amina Yusuf|Oslo"]),
        ("1970;Ola Moe;90000000;o@example.org\n1980;Kari Lie;;", ["Ola Moe", "Kari Lie"]),
        ("Ola Moe;Selbu\nKari Grand;Oslo", ["Ola Moe|Selbu", "Kari Grand|Oslo"]),
        ("Ola Moe;Kommer\nKari Lie;Kommer ikke", ["Ola Moe"]),
        ("Ola Moe;Selbu BK;Junior\nKari Lie;;Åpen", ["Ola Moe|Selbu BK|Junior", "Kari Lie|Åpen"]),
        (";Klubb\nOla Moe;Selbu", ["Ola Moe|Selbu"]),
        ("Navn;\nOla Moe;Selbu BK", ["Ola Moe|Selbu BK"]),
        ("Navn Navnesen\nKari Lie", ["Navn Navnesen", "Kari Lie"]),
        ("Ola\nKari\nPer", ["Ola", "Kari", "Per"]),
        ("A\nB", ["A", "B"]),
    ],
)
def test_columns_without_headings_are_known_by_their_content(text, expected):
    assert people(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Navn;Navn\nOla Moe;Kari Lie", "“Navn” (column 1), “Navn” (column 2)"),
        ("Fornavn;Etternavn;Fornavn;Etternavn\nA;B;C;D", "“Etternavn” (column 2), “Etternavn”"),
        ("Fornavn;Etternavn;Fornavn\nOla;Moe;Lise", "“Fornavn” (column 1), “Fornavn” (column 3)"),
        ("Ola Moe;Lise Berg\nKari Lie;Per Vik", "It begins “Ola Moe”, “Lise Berg”."),
        ("Amina;Yusuf\nMinh;Trần", "unclear which column holds the names"),
        ("Drikke;Kroner\nKaffe;20\nTe;15", "The headings found are “Drikke”, “Kroner”."),
        ("E-post\nola@example.org", "The headings found are “E-post”."),
        ("Status;Foresatt 1 navn;Mobil\nKommer;Lise Berg;", "No column holds names."),
        ("12\n13", "unclear which column holds the names"),
    ],
)
def test_an_unclear_choice_is_left_to_the_organiser(text, cause):
    assert cause in refusal(text, ColumnsUnclear).detail


def test_the_refusal_carries_the_columns_and_a_choice_settles_it():
    text = "Navn;Navn;Klubb\nLise Berg;Ola Moe;Selbu"

    assert refusal(text, ColumnsUnclear).columns == (
        Column(0, "Navn", "ignored", ("Lise Berg",)),
        Column(1, "Navn", "ignored", ("Ola Moe",)),
        Column(2, "Klubb", "club", ("Selbu",)),
    )
    assert people(text, columns={1: "name"}) == ["Ola Moe|Selbu"]


def test_a_choice_takes_the_role_from_the_column_that_had_it():
    text = "Fornavn;Etternavn;Kallenavn;Klubb;Sted\nOla;Moe;Bamse;Selbu BK;Selbu"

    assert people(text, columns={2: "name", 4: "club"}) == ["Bamse|Selbu"]
    assert people(text, columns={2: "first_name", 3: "ignored"}) == ["Bamse Moe"]


def test_sending_back_the_roles_that_were_shown_changes_nothing():
    text = "Nr;Fornavn;Mellomnavn;Etternavn;Status\n1;Ola;Ivar;Moe;Ja\n2;Kari;;Lie;Nei"
    found = read(text)

    assert read(text, columns={one.index: one.role for one in found.columns}) == found


@pytest.mark.parametrize(
    "columns", [{0: "ignored"}, {0: "name", 1: "name"}, {0: "name", 1: "last_name"}]
)
def test_a_choice_that_cannot_be_read_comes_back_as_it_was_made(columns):
    refused = refusal("Navn;Klubb\nOla Moe;Selbu", ColumnsUnclear, columns=columns)

    assert {index: refused.columns[index].role for index in columns} == columns


def test_a_family_list_may_begin_with_a_parent():
    assert people("Mor\nFar\nIda") == ["Mor", "Far", "Ida"]
