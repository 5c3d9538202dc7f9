"""Getting a file onto the disk itself, so that it survives a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def replace_durably(draft: Path, path: Path) -> None:
    """Gives a finished file its name. A power cut leaves the old file or the whole new one."""
    with draft.open("r+b") as file:
        _flush(file.fileno())
    draft.replace(path)
    # The name is part of the folder, which Windows and some file systems cannot flush.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _flush(folder)
        finally:
            os.close(folder)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops in the drive's own cache. A network share may refuse to go further.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
