"""Tables in HTML, which is what many membership systems put in a file named .xls."""

from lxml import etree

from tournaments.importing.exceptions import UnreadableFile
from tournaments.importing.table import MAX_COLUMNS, Table, non_blank_rows, parse_integer


def read_html(text: str) -> Table:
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
            span = min(parse_integer(element.get("colspan", "")) or 1, MAX_COLUMNS)
            cell = element.xpath("string()").replace("\n", " ")
            rows[-1] = [cell, *[""] * (span - 1), *rows[-1][:MAX_COLUMNS]]
            element.clear(keep_tail=True)
    return Table(non_blank_rows(enumerate(reversed(rows[:-1]), 1)))
