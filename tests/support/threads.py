"""Calls that arrive together, each on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from scoring.errors import Refusal


def together(action, count=8):
    """What `action(0)`, `action(1)` and so on return, leaving out those that are refused."""
    start = Barrier(count)

    def run(number):
        try:
            connection.ensure_connection()
            start.wait(60)
            return [action(number)]
        except Refusal:
            return []
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as threads:
        return [result for results in threads.map(run, range(count)) for result in results]
