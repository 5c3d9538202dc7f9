import zipfile
from io import BytesIO

import pytest
from python_calamine import CalamineWorkbook

from scoring import house_rules
from tests.support.building import ORGANISER, draw, save
from tests.support.printouts import named_event, played_event
from tournaments.importing.entry_list import read_entry_list
from tournaments.sheets import adjustments, interruptions

EXPORT = "/o/selbu-open/print/export/"
AWKWARD = [
    *("=SUM(A1:A9)", "+47 Hansen", "-Minus", "@kari", "-5", "=a|b", '="x"', "|Pipe", "%Pct"),
    *('Ola "Ess" Li', "Bø; Åse", "Dahl, Per", "O'Brien", "'=x", "http://example.org", "007"),
    *("Navn", "Totalt", "Anonym 3", "Kari (reserve)", "Åse Ødegård"),
]


def lines(response):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return response.content.decode("utf-8-sig").split("\r\n")[:-1]


def cells(response):
    return (
        CalamineWorkbook.from_filelike(BytesIO(response.content)).get_sheet_by_index(0).to_python()
    )


def test_results_have_decimal_commas_in_csv_and_real_numbers_in_xlsx(visitor, organiser):
    rules = house_rules.from_data({"cards": [1], "missed": {"per_trick_off": -5}})
    event = named_event(organiser, ["A", "B", "C", "=D"], rules=rules, language="nb")
    [table] = draw(event, tables=[[1, 2, 3, 4]])
    save(table, 1, [0, 0, 0, 0], [0, 0, 0, 1])

    text = visitor.get("/api/v1/events/selbu-open/results.csv", HTTP_ACCEPT="text/csv")
    book = visitor.get("/api/v1/events/selbu-open/results.xlsx")

    assert text["Content-Disposition"] == 'attachment; filename="selbu-open-resultater.csv"'
    assert lines(text)[0].startswith("Plass;Startnr;Navn;Klubb;Klasse;Poeng;Plasspoeng;Seire;")
    assert lines(text)[1] == "1;1;A;Selbu BK;;10;8;0,3333;1;10;;"
    assert lines(text)[4] == "4;4;'=D;Selbu BK;;-5;0;0;0;-5;;"
    assert cells(book)[1][:10] == [1, 1, "A", "Selbu BK", "", 10, 8, 0.3333, 1, 10]
    assert cells(book)[4][:6] == [4, 4, "=D", "Selbu BK", "", -5]
    assert b"<f>" not in zipfile.ZipFile(BytesIO(book.content)).read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("language", ["nb", "en"])
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_exported_player_list_imports_back_unchanged(pages, organiser, kind, language):
    event = named_event(organiser, AWKWARD, language=language)
    event.players.filter(number__lt=4).update(club="=Klubb", category="-18")
    event.players.filter(number__gt=9).update(club="")

    read = read_entry_list(pages.get(f"{EXPORT}players.{kind}").content)

    found = sorted((one.number, one.name, one.club, one.category) for one in read.entrants)
    assert found == list(event.players.values_list("number", "name", "club", "category"))
    assert read.skipped == ()


@pytest.mark.parametrize(("kind", "language"), [("csv", "nb"), ("csv", "en"), ("xlsx", "nb")])
@pytest.mark.parametrize(
    "names", [["Dahl, Per", "Vik, Åse"], ["'=a;b", "'=a|b", "'-5", "''@x", "'\\|", '\'="x"']]
)
def test_a_list_of_nothing_but_odd_names_imports_back(pages, organiser, names, kind, language):
    named_event(organiser, names, language=language)
    read = read_entry_list(pages.get(f"{EXPORT}players.{kind}").content)
    assert {one.number: one.name for one in read.entrants} == dict(enumerate(names, 1))


def test_players_and_seating(pages, organiser):
    played_event(organiser)
    names = [row[1] for row in cells(pages.get(f"{EXPORT}players.xlsx"))]
    assert names == ["Name", "Anna Vik", "Per Aas", "Zara Moe", "Ærle Dahl", "Øyvind Li", "Åse Bø"]
    seating = lines(pages.get(f"{EXPORT}seating.csv"))
    assert seating[0] == "Sitting;Table;Seat;Number;Name;Club;Class"
    assert seating[5:] == ["1;2;2;5;Anna Vik;Selbu BK;", "1;2;3;6;Per Aas;Selbu BK;"]


def test_every_round_and_adjustment_has_a_row(pages, organiser):
    event = played_event(organiser)
    save(event.tables.get(number=2), 2, [2, 1, 1])
    player = event.players.get(number=3)
    adjustments.adjust(event.sittings.get(), player, -15, "Revoke", by=ORGANISER)

    rows = lines(pages.get(f"{EXPORT}rounds.csv"))

    assert len(rows) == 1 + 5 * 3 + 1
    assert rows[7] == "1;1;3;3;No trump;1;1;Åse Bø;3;3;13;"
    assert rows[10] == "1;1;;;;3;3;Zara Moe;;;-15;Adjustment: Revoke"
    assert rows[-1] == "1;2;2;2;No trump;3;6;Per Aas;1;;;"


def test_a_stand_ins_rounds_are_marked(pages, organiser):
    event = played_event(organiser)
    table = event.tables.get(number=2)
    interruptions.leave_game(table, event.players.get(number=6), after=1, by=ORGANISER)
    save(table, 2, [2, 1, 0], [2, 0, 0])

    rows = lines(pages.get(f"{EXPORT}rounds.csv"))

    assert [row.split(";")[-1] for row in rows[-6:]] == [""] * 5 + ["Played by a stand-in"]
    assert rows[-1] == "1;2;2;2;No trump;3;6;Per Aas;0;0;10;Played by a stand-in"


def test_an_event_without_players_exports_its_headings(pages, organiser):
    named_event(organiser, [])
    for name in ("results", "players", "seating", "rounds"):
        assert len(cells(pages.get(f"{EXPORT}{name}.xlsx"))) == 1
    assert pages.get(f"{EXPORT}players.ods").status_code == 404


@pytest.mark.parametrize(
    ("language", "marks"),
    [("nb", ["Trukket seg", "Diskvalifisert"]), ("en", ["Withdrawn", "Disqualified"])],
)
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("third", ["Siv Ek", "Siv (reserve)"])
def test_players_who_are_out_do_not_come_back_from_an_export(
    pages, organiser, kind, language, marks, third
):
    event = named_event(organiser, ["Aud Berg", "Per Lie", third], language=language)
    event.players.filter(number=1).update(withdrawn=True)
    event.players.filter(number=2).update(disqualified_in=1)

    read = read_entry_list(pages.get(f"{EXPORT}players.{kind}").content)

    assert [one.name for one in read.entrants] == [third]
    assert [(one.reason, one.doubtful) for one in read.skipped] == [
        (f"Aud Berg is not listed as coming: “{marks[0]}”.", False),
        (f"Per Lie is not listed as coming: “{marks[1]}”.", False),
    ]


@pytest.mark.parametrize("name", [*AWKWARD, "?", "Per og Eva", "Kim Reserve", "Ola Li, Eva Moe"])
def test_one_odd_name_among_plain_ones_imports_back(pages, organiser, name):
    named_event(organiser, ["Aud Berg", name])
    read = read_entry_list(pages.get(f"{EXPORT}players.csv").content)
    assert {one.number: one.name for one in read.entrants} == {1: "Aud Berg", 2: name}


@pytest.mark.parametrize("name", ["<r>Ola & Eva</r>", "<r><t>Ola</t></r>", "{=1+1}", "<b>&amp;"])
def test_a_name_that_looks_like_markup_stays_text_in_xlsx(pages, organiser, name):
    named_event(organiser, [name])
    assert cells(pages.get(f"{EXPORT}players.xlsx"))[1][1] == name
