"""Tells a full disk or a lost database from a fault in the program."""

import errno
import logging
import math
import time
from typing import Literal

from django.db import DatabaseError, InterfaceError, OperationalError

Outage = Literal["disk_full", "database_unavailable"]

_QUIET_SECONDS = 10
# A PostgreSQL server that has become a standby.
_READ_ONLY = "25006"


def outage_of(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError):
        return "disk_full" if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    driver = error and error.__cause__
    code = getattr(driver, "sqlite_errorname", None) or getattr(driver, "sqlstate", None)
    if code in ("SQLITE_FULL", "53100"):
        return "disk_full"
    # A damaged SQLite file raises the base class itself.
    lost = isinstance(error, OperationalError | InterfaceError) or type(error) is DatabaseError
    return "database_unavailable" if lost or code == _READ_ONLY else None


class OutageLogFilter(logging.Filter):
    """Every phone retries, and a traceback for each would bury the cause."""

    _said_at = -math.inf

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if not outage_of(error):
            return True
        if time.monotonic() < self._said_at + _QUIET_SECONDS:
            return False
        self._said_at = time.monotonic()
        record.msg, record.args = "Nothing can be saved: %s", (" ".join(str(error).split()),)
        record.exc_info = record.exc_text = None
        return True
