"""Whatever is done to a file, it is read or refused, and what is read is sound."""

import random
from collections import Counter
from dataclasses import replace

from scoring.rules import V1
from tests.support.folders import DATA, LISTS
from tournaments.common.exceptions import Refused
from tournaments.common.names import tidy
from tournaments.importing.entry_list import read_entry_list
from tournaments.importing.sheet_file import read_sheet_file

FRAGMENTS = [
    *(bytes([byte]) for byte in b';;,,\t|\n\n\r""\' -=%#.0129\x00\xff\xc3\xa0'),
    *(
        word.encode()
        for word in ("Navn", "Fornavn", "Status", "Nr", "sep=", "Venteliste", "²", "\u200b")
    ),
    *(
        b"round",
        b"seat",
        b"trump",
        b"<tr><td>",
        b"<![",
        b"9" * 5000,
        b"%(name)s",
        b"\nNavn;Klubb\n",
    ),
]
SHEET = b"round,player,bid,tricks,trump,seat\n1,A,1,1,,1\n1,B,1,0,,2\n2,A,0,0,none,1\n2,B,1,2,,2\n"
PAGE = b"<table><tr><td colspan=2>Navn<td>Klubb<tr><td>Ola Moe<td><td>Selbu</table>"


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 0, 1, 1, 8, 60])] = rng.choice([b"", *FRAGMENTS])
    return bytes(data)


def outcomes(check, files):
    counts = Counter()
    for file in files:
        try:
            check(file)
            counts["read"] += 1
        except Refused:
            counts["refused"] += 1
    return counts


def check_list(data):
    found = read_entry_list(data)
    numbers = [one.number for one in found.entrants if one.number is not None]
    assert len(numbers) == len(set(numbers)), data
    assert all(0 < len(one.name) <= 100 and one.name == tidy(one.name) for one in found.entrants), (
        data
    )


def check_sheet(data):
    sheet = read_sheet_file(data, V1).sheet
    replayed = replace(sheet, entries=())
    for number, entry in enumerate(sheet.entries, 1):
        replayed = replayed.record(number, entry)
    assert replayed == sheet, data


def text_lists():
    paths = sorted(LISTS.iterdir())
    return [PAGE, *(path.read_bytes() for path in paths if path.suffix in (".csv", ".tsv", ".txt"))]


def test_damaged_text_lists():
    rng, files = random.Random(1), text_lists()

    counts = outcomes(check_list, (damaged(rng.choice(files), rng) for _ in range(1000)))

    assert min(counts["read"], counts["refused"]) > 100


def test_damaged_sheets():
    rng = random.Random(2)

    counts = outcomes(check_sheet, (damaged(SHEET, rng) for _ in range(1000)))

    assert min(counts["read"], counts["refused"]) > 10


def test_damaged_workbooks():
    rng = random.Random(3)
    paths = [*sorted((DATA / "workbooks").iterdir()), LISTS / "start-list.xlsx"]

    counts = outcomes(check_list, (damaged(path.read_bytes(), rng) for path in paths * 15))

    assert counts["refused"] > 15
