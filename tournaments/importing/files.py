"""Reads the tables in a workbook, an HTML page or a text file."""

import re
from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _
from lxml import etree

from tournaments.common import limits
from tournaments.common.exceptions import TooLarge
from tournaments.importing.delimited import read_delimited
from tournaments.importing.exceptions import InvalidFile, UnreadableFile
from tournaments.importing.table import OF_A_LIST, Bounds, Row, Table, non_blank_rows, parse_integer
from tournaments.importing.text import decode
from tournaments.importing.workbooks import is_workbook, read_workbook

_LINE_END = re.compile("\r{1,2}\n|[\r\u2028\u2029]")
# Zeros, byte order marks of joined files, and a terminal's colours.
_NOISE = re.compile("[\0\ufeff]|\x1b\\[[0-9;]*m")
_HTML_ROW = re.compile(r"<tr[\s>]", re.IGNORECASE)
# The lines of XML, JSON, RTF and the like would otherwise be taken for names.
_MARKUP = re.compile(r'\s*(?:<[?!]|(?i:<html)|[{\[]\s*["\\{}\[\]]|%PDF|BEGIN:)')


def read_tables(
    data: bytes, is_heading: Callable[[str], bool], encoding: str = "", bounds: Bounds = OF_A_LIST
) -> list[Table]:
    """At least one table, none of them empty. `is_heading` helps to find a text's separator."""
    if len(data) > limits.ENTRY_LIST_BYTES:
        message = _("The file is larger than %(size)d MB.")
        raise TooLarge(message % {"size": limits.ENTRY_LIST_BYTES // limits.MB}, attr="file")
    found = (
        read_workbook(data, bounds)
        if is_workbook(data)
        else [_read_text(data, is_heading, encoding, bounds)]
    )
    if tables := [table for table in found if table.rows]:
        return tables
    raise InvalidFile(_("The file is empty."))


def _read_text(
    data: bytes, is_heading: Callable[[str], bool], encoding: str, bounds: Bounds
) -> Table:
    text, doubtful = decode(data, encoding)
    text = _LINE_END.sub("\n", _NOISE.sub("", text))
    if text.lstrip().startswith("<") and _HTML_ROW.search(text):
        table = read_html(text, bounds)
    elif _MARKUP.match(text):
        raise UnreadableFile
    else:
        table = read_delimited(text, is_heading, bounds)
    return replace(table, rows=tuple(Row(row.number, row.cells, doubtful) for row in table.rows))


def read_html(text: str, bounds: Bounds = OF_A_LIST) -> Table:
    """The rows of all the page's tables, one after another."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    page = etree.fromstring(text.encode(), parser)
    # After a fatal error, lxml returns the rows that it had come to and drops the rest.
    if page is None or parser.error_log.filter_from_fatals():
        raise UnreadableFile
    for block in page.xpath("//*[self::br or self::p or self::div]"):
        block.text = f" {block.text or ''}"
    rows: list[list[str]] = [[]]
    # Backwards, so that a cell is read and emptied before any cell that it is nested in.
    for element in reversed(page.xpath("//*[self::tr or self::td or self::th]")):
        if element.tag == "tr":
            rows.append([])
        else:
            span = min(parse_integer(element.get("colspan", "")) or 1, bounds.columns)
            cell = element.xpath("string()").replace("\n", " ")
            rows[-1] = [cell, *[""] * (span - 1), *rows[-1][: bounds.columns]]
            element.clear(keep_tail=True)
    return Table(non_blank_rows(enumerate(reversed(rows[:-1]), 1), bounds))
