"""One-time links that prove that a browser was opened by this computer's user.

Each is an empty file in the data folder, where nobody else can write. So any process can make one,
and the database has no part in it.
"""

import hashlib
import secrets
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

_LASTS_SECONDS = 10 * 60


def new_key() -> str:
    key = secrets.token_hex(16)
    folder = _file(key).parent
    folder.mkdir(mode=0o700, exist_ok=True)
    for old in folder.iterdir():
        with suppress(OSError):
            if _has_expired(old):
                old.unlink()
    _file(key).touch(mode=0o600)
    return key


def use(key: str) -> bool:
    """True once for each key, if it is still fresh."""
    try:
        fresh = not _has_expired(_file(key))
        _file(key).unlink()
    except OSError:
        return False
    return fresh


def _file(key: str) -> Path:
    return Path(settings.DATA, "links", hashlib.sha256(key.encode(errors="replace")).hexdigest())


def _has_expired(file: Path) -> bool:
    return abs(time.time() - file.stat().st_mtime) > _LASTS_SECONDS
