"""What the reader does not understand is doubtful, and a clean list has nothing doubtful."""

import pytest

from tests.importing.lists import doubtful, people, read, refusal, skipped, xlsx
from tournaments.importing.entry_list import ColumnsUnclear

AUD, IDA = ["Aud Berg", "Selbu BK"], ["Ida Moe", "Oslo BK"]
PER, TOR = ["Per Lie", "Selbu BK"], ["Tor Vik", "Oslo BK"]


def names(file, **options):
    return [one.name for one in read(file, **options).entrants]


def proposed(file):
    return [person.name for row in read(file).skipped for person in row.people]


def layouts(rows):
    """The same list as text with trailing separators, without headings, in parts and typed."""
    yield "\n".join(";".join([*row, "", ""][:3]) for row in [["Navn", "Klubb"], *rows])
    yield "\n".join("\t".join(row) for row in rows)
    split = [[*row[0].split(), row[1]] if len(row) > 1 else row for row in rows]
    yield "\n".join(";".join(row) for row in [["Fornavn", "Etternavn", "Klubb"], *split])
    numbered = [[str(n), *row] if len(row) > 1 else row for n, row in enumerate(rows, 1)]
    yield "\n".join(";".join(row) for row in [["Nr", "Navn", "Klubb"], *numbered])
    yield "\n".join("".join(row[:1]) for row in rows)


@pytest.mark.parametrize("gap", [[], [[]]], ids=["close", "apart"])
@pytest.mark.parametrize(
    "title",
    [
        *("Venteliste (2 stk)", "Har meldt avbud", "Väntelista", "Reservlista", "Återbud"),
        *("Afbud", "Har meldt fra", "Kjem ikkje", "Desse har trekt seg", "Står over i år"),
        *("AVMELDTE SPILLERE", "Spillere som ikke har svart", "Usikre:", "--- Tvilsomme ---"),
        *("Waiting List 2026", "Late Cancellations", "Warteliste", "Nachrücker", "Peruutukset"),
        *("Venteliste junior", "Avmeldte fra Selbu BK", "Interesserte (2)", "De tilreisende"),
        *("Ikke betalt innen fristen 1.12", "STRØKET", "Påmeldt etter fristen", "Reserver 2"),
        *("Kan ikke likevel!", "Avbud pr. 3.12.2026", "Oppdatert venteliste", "Ikke bekreftet"),
    ],
)
def test_rows_under_a_title_that_is_not_understood_stay_out(title, gap):
    for file in layouts([AUD, IDA, *gap, [title], PER, TOR]):
        assert names(file) == ["Aud Berg", "Ida Moe"], file
        assert proposed(file)[-2:] == ["Per Lie", "Tor Vik"], file


@pytest.mark.parametrize(
    "title",
    [
        ["Står over"],
        ["Står over", "2 stk"],
        ["Utgår", "Utgår"],
        ["", "Står over"],
        ["Late Replies"],
    ],
)
def test_a_title_in_a_workbook_makes_the_rows_under_it_doubtful(title):
    file = xlsx(Ark1=[["Navn", "Klubb"], AUD, IDA, [], title, PER, TOR])

    assert (names(file), doubtful(file)[-2:]) == (["Aud Berg", "Ida Moe"], [6, 7])
    assert "Per Lie stands under the title" in skipped(file)[6]


@pytest.mark.parametrize("gap", [[], [[]]], ids=["close", "apart"])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        *(("Junior", "Senior"), ("Klasse A", "Klasse B"), ("Damer:", "Herrer:"), ("U18", "U25")),
        *(("Åpen klasse (2)", "Veteraner 60+"), ("Juniorklassen", "Öppen klass")),
        *(("Selbu BK", "Oslo BK"), ("Bergen Kortlag:", "Klubb: Tydal IL"), ("Pulje 1", "Pulje 2")),
        *(("OPEN CLASS", "Class: Veterans"), ("Deltakere", "-- Juniorer --")),
        ("A-klassen", "B-klassen"),
    ],
)
def test_titles_of_classes_and_clubs_leave_no_doubt(first, second, gap):
    for file in layouts([[first], AUD, PER, *gap, [second], IDA, TOR]):
        assert names(file) == ["Aud Berg", "Per Lie", "Ida Moe", "Tor Vik"], file
        assert skipped(file) == {}, file


def test_a_class_ends_a_waiting_list_unless_it_is_a_part_of_it():
    by_class = "Navn\nJunior\nAud Berg\nVenteliste\nPer Lie\nSenior\nIda Moe"
    in_parts = "Navn\nAud Berg\nVenteliste\nJunior\nPer Lie\nSenior\nIda Moe"

    assert (names(by_class), names(in_parts)) == (["Aud Berg", "Ida Moe"], ["Aud Berg"])


@pytest.mark.parametrize("headings", ["Navn;Klubb", "Klubb;Spiller"])
def test_a_title_holds_past_new_headings(headings):
    text = f"Navn;Klubb\nAud Berg;Selbu\nIda Moe;Oslo\n\nStår over\n{headings}\nPer Lie;Per Lie"

    assert (names(text), doubtful(text)) == (["Aud Berg", "Ida Moe"], [5, 7])


@pytest.mark.parametrize(
    "name",
    [
        *("Henrik af Ekenstam", "Anna Maria van der Berg", "José Ortega y Gasset", "ola moe"),
        *("OLA MOE", "Ola Moe jr.", "Ola Moe, d.e.", "Ola Moe den yngre", "Ola (Bamse) Moe"),
        *("王芳", "Jeanne d'Arc", "Kari Grand", "Per Spar", "Ola J. Moe", "Anne\u2011Lise Ro"),
        *("Ali Hassan bin Abdul Aziz", "Ane 👩\u200d🌾 Ro", "مریم علی\u200cپور", "Kim No"),
        *("Ola Moe 2", "Ola «Bamse» Moe", "Åge Øgland Anderssen", "Jan Ove Or", "प्रिया शर्मा"),
    ],
)
def test_an_unusual_name_without_a_club_is_still_a_name(name):
    for text in (
        f"Navn;Klubb\nAud Berg;Selbu\n{name};\nIda Moe;Oslo",
        f"Aud Berg\n{name}\nIda Moe",
    ):
        assert (names(text), skipped(text)) == (["Aud Berg", name, "Ida Moe"], {})


@pytest.mark.parametrize(
    "text",
    [
        "Aud Berg\nKari\nIda Moe\nPer Lie",
        "Aud\nKari\n\nChristoffer\nPer",
        "aud berg\nkari li\n\nida moe\nper lie",
        "Navn;Klubb\n\nAud Berg;Selbu\n\nKari Li;\n\nIda Moe;Oslo\n\nPer Lie;Oslo",
        "Navn;Kommentar\nAud Berg;Vegetar\nKari Li;Kommer sent\nIda Moe;Ikke nøtter\nPer Lie;",
        "Navn;Middag\nAud Berg;Kommer ikke\nKari Li;Ja\nIda Moe;Avmeldt\nPer Lie;",
        "Namn;Status\nAud Berg;Anmäld\nKari Li;Påmeldt, betalt\nIda Moe;Ja takk!\nPer Lie;✔️",
        "Navn;Status\nAud Berg;Innmeldt\nKari Li;Innmeldt\nIda Moe;Innmeldt\nPer Lie;Innmeldt",
        "Etternavn;Klubb\nBerg;Selbu\nLi;Oslo\nMoe;Oslo\nLie;Oslo",
        "Navn;Klubb\nAud Berg;Sogn og Fjordane\nKari Li;Sykkylven\nIda Moe;A/S\nPer Lie;Oslo (2)",
    ],
)
def test_a_clean_list_has_nothing_doubtful(text):
    assert (len(names(text)), skipped(text)) == (4, {})


@pytest.mark.parametrize(
    "status",
    [
        *("Ja - AVMELDT 3.12", "Påmeldt, trakk seg", "Ja (venteliste)", "Ja, men ikke før kl. 10"),
        *(
            "Ja?",
            "Yes but ill",
            "Betalt, refundert",
            "Anmäld, återbud",
            "Kommer neppe",
            "Framelding",
        ),
        *(
            "Påmeldt til neste år",
            "✓ utgår",
            "Ja ❌",
            "Nei, eller kanskje",
            "Kanskje",
            "",
            "Var påmeldt",
        ),
    ],
)
def test_a_status_with_more_than_is_known_is_doubtful(status):
    text = f"Navn;Status\nAud Berg;Ja\nPer Lie;{status}"

    assert (names(text), doubtful(text)) == (["Aud Berg"], [3])


@pytest.mark.parametrize("status", ["Nei", "Avmeldt", "Kommer ikke", "Nei takk", "Har trukket seg"])
def test_a_plain_no_needs_no_decision(status):
    text = f"Navn;Status\nAud Berg;Ja\nPer Lie;{status}"

    assert (names(text), list(skipped(text)), doubtful(text)) == (["Aud Berg"], [3], [])


def test_a_status_column_in_an_unknown_language_is_not_passed_over():
    assert doubtful("Name;Status\nAud Berg;Angemeldet\nPer Lie;Abgemeldet") == [2, 3]


@pytest.mark.parametrize("heading", ["Merknad", "Kommentar", "Notes", "", "Klasse"])
@pytest.mark.parametrize("remark", ["AVMELDT", "syk, kommer ikke", "trakk seg 3.12", "Återbud"])
def test_a_word_of_absence_in_another_column_is_doubtful(heading, remark):
    text = f"Navn;Klubb;{heading}\nAud Berg;Selbu;\nPer Lie;Oslo;{remark}"

    assert (names(text), doubtful(text)) == (["Aud Berg"], [3])
    assert [(one.name, one.category) for one in read(text).skipped[0].people] == [("Per Lie", "")]


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        *(
            (f"Per Lie{joiner}Eva Lie", ["Per Lie", "Eva Lie"])
            for joiner in (
                " og ",
                " och ",
                " and ",
                " & ",
                "+",
                "/",
                ", ",
                " - ",
                " samt ",
                " m/",
                " ",
            )
        ),
        ("Per og Eva Lie", ["Per Lie", "Eva Lie"]),
        ("PER LIE OG EVA RO", ["PER LIE", "EVA RO"]),
        ("Per, Eva og Liv Lie", ["Per Lie", "Eva Lie", "Liv Lie"]),
        ("Per Lie und Eva Ro", ["Per Lie", "Eva Ro"]),
        *(
            (f"Jon Ro{remark}", ["Jon Ro"])
            for remark in (
                *(" (avmeldt)", "(utgår)", " [peruttu]", " - har brukket beinet", "?", " *", " +1"),
                *(" AVMELDT", ", kommer sent", " med følge", " m/frue", " utgår", ": 50/50"),
                *(" kommer ikke", " Kommer Ikke", " ❌", " (Selbu)"),
            )
        ),
        ("(avmeldt) Jon Ro", ["Jon Ro"]),
        ("(Jon Ro)", ["Jon Ro"]),
        ("AVMELDT: Jon Ro", ["Jon Ro"]),
        ("jon.ro@example.no", ["Jon Ro"]),
        *(
            (nothing, ["Player in row 3"])
            for nothing in ("?", "???", "#N/A", "#REF!", "N.N.", "TBA", "90000000", "\ufe0f", "")
        ),
    ],
)
def test_a_name_that_is_not_one_person_is_doubtful_and_a_name_is_proposed(cell, meant):
    for text in (
        f"Navn;Klubb\nAud Berg;Selbu\n{cell};Oslo\nIda Moe;Oslo",
        f"Startnr;Navn;Klubb;Klasse\n1;Aud Berg;Selbu;\n2;{cell};Oslo;\n3;Ida Moe;Oslo;",
        f"Navn\nAud Berg\n{cell or '?'}\nIda Moe",
    ):
        assert (names(text), doubtful(text)) == (["Aud Berg", "Ida Moe"], [3]), text
        assert proposed(text) == meant, text


@pytest.mark.parametrize(
    "rows",
    [
        "Per Lie;Selbu;Påmeldt;\nPer Lie;Selbu;Avmeldt;",
        "Per Lie;Selbu;Avmeldt;\nPer Lie;Selbu;Påmeldt;",
        "Per Lie;Selbu;Påmeldt;\nper  lie;;Nei;",
        "Per Lie;Selbu;Ja;\nPer Lie (syk);Selbu;Ja;",
        "Per O'Lie;Selbu;Ja;\nPer O’Lie;Selbu;Vet ikke;",
        "Per Lie;Selbu;Ja;Junior\nPer Lie;Selbu;Ja;Veteran",
    ],
)
def test_two_rows_that_disagree_are_both_doubtful(rows):
    text = f"Navn;Klubb;Status;Klasse\nAud Berg;Selbu;Ja\n{rows}"

    assert (names(text), doubtful(text)) == (["Aud Berg"], [3, 4])


def test_a_namesake_in_another_club_may_cancel():
    text = "Navn;Klubb;Status\nPer Lie;Selbu;Ja\nPer Lie;Oslo;Avmeldt"

    assert (people(text), doubtful(text)) == (["Per Lie|Selbu"], [])


def test_a_namesake_without_a_club_may_be_the_same_person():
    text = "Navn;Klubb\nPer Lie;\nPer Lie;Selbu"

    assert (people(text), doubtful(text)) == (["Per Lie|Selbu"], [2])


def test_a_sheet_of_cancellations_puts_the_list_in_doubt():
    file = xlsx(Deltakere=[["Navn"], ["Aud Berg"], ["Per Lie"]], Avmeldte=[["Navn"], ["Per Lie"]])

    assert (names(file), doubtful(file)) == (["Aud Berg"], [3, 2])


@pytest.mark.parametrize(
    "headings",
    [
        "Tilltalsnamn;Efternamn",
        "Etunimi;Surname",
        ";Etternavn",
        "Fornavn;Slektsnamn",
        "Namn;Ættenamn",
    ],
)
def test_half_names_beside_an_unread_column_are_doubtful(headings):
    text = f"{headings};Lag\nAlva;Lind;Voss\nNils;Lind;Voss\nSaga;Holm;Førde"

    assert (names(text), doubtful(text)) == ([], [2, 3, 4])
    assert proposed(text) == ["Alva Lind", "Nils Lind", "Saga Holm"]
    assert names(text, columns={0: "first_name", 1: "last_name"}) == proposed(text)


def test_last_names_alone_are_taken_when_the_organiser_says_so():
    assert names("Bord;Etternavn\nNord;Lind\nSør;Holm", columns={1: "name"}) == ["Lind", "Holm"]


@pytest.mark.parametrize(
    "text",
    [
        "Voss,Alva,Lind\nVoss,Nils,Ek\nFørde,Saga,Holm",
        "Nord Skole;Alva;Lind\nSør Skole;Nils;Berg\nVest Skole;Saga;Holm",
        "Nord Skole;Alva\nNord Skole;Nils\nSør Skole;Saga",
    ],
)
def test_a_school_before_the_names_is_not_taken_for_the_player(text):
    assert "unclear which column holds the names" in refusal(text, ColumnsUnclear).detail


@pytest.mark.parametrize(
    "last", ["Står over", "Venteliste (0)", "\nGjester", "Makker til Per;Oslo"]
)
def test_a_last_row_that_is_no_name_is_not_entered(last):
    assert names(f"Navn;Klubb\nAud Berg;Selbu\nIda Moe;Oslo\n{last}") == ["Aud Berg", "Ida Moe"]


@pytest.mark.parametrize("title", ["Har meldt avbud", "Nachrücker (2)", "Usikre:"])
def test_titles_are_found_beside_a_column_that_is_filled_all_the_way(title):
    rows = ["Junior;", "Aud Berg;Selbu", "Kari;", "Ida Moe;Oslo", f"{title};", "Per Lie;Oslo"]
    text = "\n".join(["Navn;Klubb;Beløp", *(f"{row};250" for row in rows)])

    assert (names(text), doubtful(text)) == (["Aud Berg", "Kari", "Ida Moe"], [7])


@pytest.mark.parametrize(
    "title",
    ["IKKE BETALT", "har meldt fra", "Venteklasse", "Selbu BK (venteliste)", "Klasse B (avlyst)"],
)
def test_a_title_may_look_like_a_name_a_class_or_a_club(title):
    text = f"Navn;Klubb\nAud Berg;Selbu BK\nIda Moe;Oslo\n{title};\nPer Lie;Oslo"

    assert (names(text), doubtful(text)[-1:]) == (["Aud Berg", "Ida Moe"], [5])


def test_a_line_without_a_number_among_numbered_ones_is_a_title():
    assert names("1. Aud Berg\n2. Ida Moe\nUvisse\n3. Per Lie") == ["Aud Berg", "Ida Moe"]


def test_a_title_is_a_club_when_the_rows_have_that_club():
    text = "Navn;Klubb\nSelbu\nAud Berg;Selbu\nOslo\nIda Moe;Oslo"

    assert (names(text), skipped(text)) == (["Aud Berg", "Ida Moe"], {})


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ("Per og Eva;Lie", ["Per Lie", "Eva Lie"]),
        ("Jon (utgår);Ro", ["Jon Ro"]),
        ("Jon;Ro (avmeldt)", ["Jon Ro"]),
        ("#N/A;#N/A", ["Player in row 3"]),
    ],
)
def test_names_in_two_columns_raise_the_same_doubts(row, meant):
    text = f"Fornavn;Etternavn\nAud;Berg\n{row}\nIda;Moe"

    assert (names(text), proposed(text)) == (["Aud Berg", "Ida Moe"], meant)


def test_names_are_proposed_first_name_first():
    text = "Navn;Klubb\nBerg, Aud;S\nLie, Per og Eva;S\nRo, Jon (syk);S\nMoe, Ida;S\nEk, Siv;S"

    assert proposed(text) == ["Per Lie", "Eva Lie", "Jon Ro"]


@pytest.mark.parametrize(
    ("title", "numbered"),
    [("Sen Påmelding", False), ("Bare Lørdag", False), ("Avventer Svar", False), ("Blå Sal", True)],
)
def test_a_title_that_is_shaped_like_a_name_is_asked_about(title, numbered):
    rows = ["Nr;Navn;Klubb", "1;Anne Lien;Selbu", "2;Berit Aas;Tydal", f";{title};"]
    rows += ["3;Cato Moen;Selbu", "4;Dag Rui;Tydal"]
    text = "\n".join(row if numbered else row.partition(";")[2] for row in rows)
    assert names(text) == ["Anne Lien", "Berit Aas"]
