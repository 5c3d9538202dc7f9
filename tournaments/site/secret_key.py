"""The installation's own secret key."""

import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from tournaments.common.disk import replace_durably


@cache
def read_or_make(path: Path) -> str:
    if not path.exists():
        # Written beside and then moved, so that a crash cannot leave half a key.
        handle, draft = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        replace_durably(Path(draft), path)
    return path.read_text().strip()
