import io
import unicodedata
import zipfile

import pytest

from tests.importing.lists import people, refusal, skipped, xlsx
from tests.support.folders import DATA
from tournaments.limits import MB
from tournaments.refusals import TooLarge

LIST = "Navn;Klubb\nÅse Ødegård;Selbu BK\nRenée Næss;Tromsø Trumf\n"
PEOPLE = ["Åse Ødegård|Selbu BK", "Renée Næss|Tromsø Trumf"]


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


def test_the_encoding_may_change_between_lines():
    data = "Navn\nÅse Ødegård\n".encode() + "Renée Næss\n".encode("cp1252")

    assert people(data) == ["Åse Ødegård", "Renée Næss"]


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
        (b"%PDF-1.7\n", "PDF files cannot be read."),
        (b"\x89PNG\r\n\x1a\n", "PNG files cannot be read."),
        (b"{\\rtf1 Ola}", "RTF files cannot be read."),
        (b'[{"name": "Ola"}]', "JSON files cannot be read."),
        (b"<!DOCTYPE html><p>Sign in", "HTML files cannot be read."),
        (zipped({"word/document.xml": ""}), "Word files cannot be read."),
        (zipped({"list.csv": LIST}), "ZIP files cannot be read."),
        (bytes(range(256)), "The file is neither text nor a spreadsheet."),
        (LIST.encode("utf-16")[:-1], "The file is damaged or cut short."),
        (xlsx(List=[["Navn"], ["Ola"]])[:-200], "The file is damaged or cut short."),
        (zipped({"xl/workbook.xml": "<"}), "The file is damaged or cut short."),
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
