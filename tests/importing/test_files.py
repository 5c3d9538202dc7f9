import io
import sys
import unicodedata
import zipfile

import pytest

from tests.importing.lists import doubtful, people, refusal, skipped, xlsx
from tests.support.folders import DATA
from tournaments.common.exceptions import TooLarge
from tournaments.common.limits import MB
from tournaments.importing.entry_list import read_entry_list

LIST = "Navn;Klubb\nÅse Ødegård;Selbu BK\nRenée Næss;Tromsø Trumf\n"
PEOPLE = ["Åse Ødegård|Selbu BK", "Renée Næss|Tromsø Trumf"]
UNREADABLE = "The file is damaged or cut short, or is not text, CSV, xlsx, xls or ods."


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "cp1252",
        "mac_roman",
        "cp850",
    ],
)
def test_the_encoding_is_found(encoding):
    assert people(LIST.encode(encoding)) == PEOPLE


def test_windows_punctuation_is_not_taken_for_another_encoding():
    assert people("Liam O’Neill\n".encode("cp1252")) == ["Liam O’Neill"]


def test_a_line_in_another_encoding_than_the_rest_is_doubtful():
    data = "Navn\nÅse Ødegård\n".encode() + "Renée Næss\n".encode("cp1252")

    assert (people(data), doubtful(data)) == (["Renée Næss"], [2])


def test_an_ms_dos_file_may_end_with_ctrl_z():
    assert people(LIST.encode("cp850") + b"\x1a") == PEOPLE


@pytest.mark.parametrize("encoding", ["UTF-8", "utf-16", "windows-1252", "macintosh", "cp850"])
def test_the_encoding_can_be_named(encoding):
    assert people("Håkon Strøm\nZoë".encode(encoding), encoding=encoding) == ["Håkon Strøm", "Zoë"]


@pytest.mark.parametrize("encoding", ["klingon", "hex", "punycode", "utf\0"])
def test_an_unknown_encoding_is_refused(encoding):
    assert "is unknown" in refusal(LIST, attr="encoding", encoding=encoding).detail


@pytest.mark.parametrize(
    ("saved", "named"),
    [("cp1252", "utf-8"), ("utf-16", "cp1252"), ("cp1252", "utf-16"), ("cp850", "cp1252")],
)
def test_an_encoding_that_does_not_fit_is_refused(saved, named):
    refused = refusal("Navn\nÅse Moe\n\n".encode(saved), attr="encoding", encoding=named)

    assert refused.detail == f"The file cannot be read as {named}. Choose another encoding."


@pytest.mark.parametrize(
    "row",
    ["Bj¿rn Lie;", "Ola N‘ss;", "»ystein Lie;", "PŒl Lie;", "PÃ¥l Lie;", "\x81se Lie;",
     "Bj\ufffdrn Lie;", "Kari Lie;Troms┐", "Kari Lie;;≈pen"],
)  # fmt: skip
def test_a_garbled_row_is_doubtful(row):
    text = f"Navn;Klubb;Klasse\nOla Moe\n{row}"

    assert (people(text), doubtful(text)) == (["Ola Moe"], [3])


@pytest.mark.parametrize(
    "name", ["Ola «Bamse» Moe", "Liam O´Neill", "Kari ❤", "Mª Núñez", "Žofie ŽIŽKA", "JOÃO", "王芳"]
)
def test_an_unusual_name_is_not_garbled(name):
    assert people(f"Navn\n{name}") == [name]


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("name", ["Håkon Lie", "Ola Strøm", "Liv Næss", "Øystein Vik", "Pål Ås"])
def test_a_short_list_is_read_right_or_is_doubtful(name, encoding):
    data = f"Navn\nOla Moe\n{name}\n".encode(encoding)

    assert (people(data), doubtful(data)) in [(["Ola Moe", name], []), (["Ola Moe"], [3])]


def test_a_garbled_column_that_is_not_read_keeps_nobody_out():
    assert people("Navn;Adresse\nOla Moe;Troms¿") == ["Ola Moe"]


def test_what_comes_along_from_a_terminal_or_a_chat_is_left_out():
    text = "```csv\n" + LIST.replace("Åse", "\x1b[32mÅ\x00se\x1b[0m") + "```"

    assert (people(text), skipped(text)) == (PEOPLE, {})


def test_decomposed_accents_are_composed():
    assert people(unicodedata.normalize("NFD", LIST)) == PEOPLE


def test_utf_8_that_was_opened_as_windows_and_saved_again_is_mended():
    assert people(LIST.encode().decode("cp1252")) == PEOPLE


def test_letters_lost_in_saving_are_reported():
    assert skipped("Navn\nOla Hansen\nBj\ufffdrn Lie") == {
        3: "The row of “Bj\ufffdrn Lie” has letters that were lost when the file was saved."
    }


@pytest.mark.parametrize("separator", [";", ",", "\t", "|", ", ", " ; ", "    "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_separator_and_line_end(separator, line_end):
    assert people(LIST.replace(";", separator).replace("\n", line_end)) == PEOPLE


def test_excels_sep_line_names_the_separator_and_is_not_a_row():
    assert skipped("sep=:\nNavn:Klubb\nOla:Selbu\nOla:Selbu") == {3: "Ola is already in row 2."}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Navn,Klubb\n"Ola ""Bamse"" Moe" , "Selbu, BK"', ['Ola "Bamse" Moe|Selbu, BK']),
        ('Navn;Klubb\n"Bamse" Moe;Selbu\nKari Lie;Oslo', ['"Bamse" Moe|Selbu', "Kari Lie|Oslo"]),
        ('Navn;Notat\nOla Moe;"to\nlinjer; her"\nKari Lie;', ["Ola Moe", "Kari Lie"]),
        ('Nr;Navn\n="007";Ola Moe', ["7|Ola Moe"]),
        ("Navn,Klubb\nMoe, Ola,Selbu\nKari Lie,Oslo", ["Ola Moe|Selbu", "Kari Lie|Oslo"]),
        ("| Navn | Klubb |\n|---|---|\n| Ola Moe | Selbu |", ["Ola Moe|Selbu"]),
    ],
)
def test_quoting(text, expected):
    assert people(text) == expected


def test_an_unclosed_quotation_mark_does_not_swallow_the_rows_after_it():
    refused = refusal('Navn;Klubb\n"Ola Moe;Selbu\nKari Lie;Oslo')

    assert refused.detail == "Row 2 has a quotation mark that is never closed."


@pytest.mark.parametrize(
    "rows",
    [
        '"Ola Moe;Selbu\nKari Lie;Oslo\nPer "Bamse" Vik;Oslo',
        '"Ola Moe;Selbu\nKari Lie;Oslo\n"Per Vik";Oslo',
        '"Ola Moe;"Selbu BK"',
        'Ola Moe; "Selbu\nKari Lie;Oslo',
        'Ola Moe;"Selbu\nKari Lie;Oslo"\nPer Vik;Oslo',
        'Ola Moe;"\nKari Lie;"\nPer Vik;Oslo',
    ],
)
def test_a_stray_quotation_mark_is_refused_with_its_row(rows):
    assert refusal(f"Navn;Klubb\n\n{rows}").detail.startswith("Row 3 has a quotation mark that")


def test_plain_lines_between_two_quotation_marks_are_doubtful():
    assert doubtful('Per\n"Ola\nKari\nIda"') == [2]


def test_html_tables_may_be_nested_left_open_or_follow_the_end_of_the_page():
    page = """<html><table><tr><td><table><tr><th>Navn<th>Klubb
        <tr><td><em>Ola<br>Moe<td>Selbu</table></table></html>
        <table><tr><td><p>Kari</p><p>Lie</p><!-- new --><td>Oslo</table>"""

    assert people(page) == ["Ola Moe|Selbu", "Kari Lie|Oslo"]


def test_html_that_cannot_be_read_to_its_end_is_refused():
    assert refusal("<table>" + "<tr><td><em>Ola" * 3000).detail == UNREADABLE


def test_html_saved_as_xls():
    page = """<html><style>td{}</style><table><tr><td colspan=2>Startliste<td>
        <tr><th>Nr<th>Navn<th>Klubb
        <tr><td>4<td><b>&Aring;se</b>&nbsp;Moe<td>Selbu<tr><td colspan=2><td>Oslo</table>"""

    assert people(page) == ["4|Åse Moe|Selbu"]
    assert skipped(page) == {4: "No name beside “Oslo”."}


@pytest.mark.parametrize("name", ["start-list.xls", "start-list.ods"])
def test_other_workbooks(name):
    data = (DATA / "workbooks" / name).read_bytes()

    assert people(data) == ["1|Åse Ødegård|Selbu BK", "7|Zofia Wiśniewska"]
    assert skipped(data) == {7: "No name beside “Oslo Grand”."}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "The file is empty."),
        (b" \n;;;\n", "The file is empty."),
        (b"Navn;Klubb\n", "The list has no players. Put one player on each line."),
        (b"%PDF-1.7\n", UNREADABLE),
        (b"\x89PNG\r\n\x1a\n", UNREADABLE),
        (b"{\\rtf1 Ola}", UNREADABLE),
        (b'[{"name": "Ola"}]', UNREADABLE),
        (b"<!DOCTYPE html><p>Sign in", UNREADABLE),
        (zipped({"word/document.xml": ""}), UNREADABLE),
        (zipped({"list.csv": LIST}), UNREADABLE),
        (bytes(range(256)), UNREADABLE),
        (LIST.encode("utf-16")[:-1], UNREADABLE),
        (xlsx(List=[["Navn"], ["Ola"]])[:-200], UNREADABLE),
        (zipped({"xl/workbook.xml": "<"}), UNREADABLE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_list_is_refused_by_its_cause(data, cause):
    assert refusal(data).detail.startswith(cause)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b"x" * (5 * MB + 1), "larger than 5 MB"),
        (lambda: zipped({"xl/workbook.xml": bytes(50 * MB + 1)}), "50 MB when unpacked"),
        (lambda: b"Ola Moe\n" * 20_001, "more than 20000 rows"),
        (lambda: b"Navn" + b";x" * 500, "more than 500 columns"),
        (lambda: "\n".join(f"Spiller {n}" for n in range(5001)), "An event takes 5000"),
        (lambda: xlsx(List={(0, 0): "Navn", (1_048_575, 16_383): "x"}), "10 million cells"),
        (lambda: xlsx(List={(1_048_575, 16_383): "x"}), "10 million cells"),
        (lambda: xlsx(List=[["x" * 30_000]] * 2000), "50 MB of text"),
    ],
)
def test_past_a_limit_the_refusal_names_it(make, limit):
    assert limit in refusal(make(), TooLarge).detail


def test_a_full_event_is_read():
    assert len(people("\n".join(f"Spiller {n}" for n in range(5000)))) == 5000


def test_a_million_empty_rows_are_no_trouble():
    assert people(LIST + ";;\n" * 1_000_000) == PEOPLE


@pytest.mark.parametrize("title", ["BM 2026", "MZ Cup 2026", "ID3 Open 2026"])
def test_a_title_that_begins_like_a_binary_file_is_text(title):
    listed = read_entry_list(f"{title}\nNavn;Klubb\nÅse Berg;Tydal\n".encode())
    assert [one.name for one in listed.entrants] == ["Åse Berg"]


def test_without_the_workbook_library_a_workbook_is_refused_and_text_is_read(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "Save the list as CSV." in refusal(xlsx(List=[["Åse Lia"]])).detail
    assert people(LIST) == PEOPLE
