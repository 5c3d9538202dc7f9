"""The largest exports, by processor time, each beside the bare writing of the same rows."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from html import escape
from importlib import import_module
from io import BytesIO, StringIO
from multiprocessing import get_context

import django
from defusedcsv import csv
from django.conf import settings
from xlsxwriter import Workbook

from benchmarks.figures import Figure
from benchmarks.memory import peak_megabytes
from tournaments.exporting import lists
from tournaments.exporting.lists import Listing
from tournaments.exporting.spreadsheets import WRITERS
from tournaments.exporting.web_page import web_page
from tournaments.models import Event


def every_round(event: Event) -> list[Figure]:
    """In a new process, so that its memory is the site's and the exports' alone."""
    with ProcessPoolExecutor(1, get_context("spawn"), django.setup) as process:
        return process.submit(_every_round, event.pk).result()


def _every_round(event_id: int) -> list[Figure]:
    import_module(settings.ROOT_URLCONF)
    event = Event.objects.get(pk=event_id)
    as_csv, _content = _timed(lambda: WRITERS["csv"](lists.rounds(event)))
    as_xlsx, _content = _timed(lambda: WRITERS["xlsx"](lists.rounds(event)))
    peak, listing = peak_megabytes(), lists.rounds(event)
    return [
        Figure("Every round as CSV", as_csv, "s", _timed(lambda: _csv(listing))[0], at_most=3),
        Figure("Every round as xlsx", as_xlsx, "s", _timed(lambda: _xlsx(listing))[0], at_most=3),
        *([Figure("Every round, the process's memory", peak, "MB", at_most=300)] if peak else []),
    ]


def exported_page(event: Event) -> list[Figure]:
    seconds, page = _timed(lambda: web_page(event))
    bare_seconds, bare = _timed(lambda: _html(lists.rounds(event)))
    return [
        Figure("The exported web page", seconds, "s", bare_seconds, at_most=3),
        Figure("The exported web page, size", len(page) / 1e6, "MB", len(bare) / 1e6, at_most=1),
    ]


def _csv(listing: Listing) -> bytes:
    text = StringIO()
    csv.writer(text, delimiter=";").writerows([listing.headings, *listing.rows])
    return text.getvalue().encode("utf-8-sig")


def _xlsx(listing: Listing) -> bytes:
    saved = BytesIO()
    with Workbook(saved, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([listing.headings, *listing.rows]):
            sheet.write_row(number, 0, row)
    return saved.getvalue()


def _html(listing: Listing) -> bytes:
    rows = ("<td>".join(["<tr>", *(escape(str(cell)) for cell in row)]) for row in listing.rows)
    return f"<table>{''.join(rows)}</table>".encode()


def _timed(work: Callable[[], bytes]) -> tuple[float, bytes]:
    start = time.process_time()
    content = work()
    return time.process_time() - start, content
