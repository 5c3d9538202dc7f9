"""Where the database, the secret key and the backups are kept."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

# In the data folder. It takes the place of standard error after a double click.
ERRORS = "errors.txt"
_STORE_PYTHONS = "Packages/PythonSoftwareFoundation.Python*/LocalCache/Local"


def data_folder() -> Path:
    if named := os.environ.get("BONDEBRIDGE_DATA"):
        return Path(named).absolute()
    usual = Path(platformdirs.user_data_dir("bondebridge", appauthor=False)).absolute()
    return outside_app_data(usual, Path.home()) if sys.platform == "win32" else usual


def outside_app_data(usual: Path, home: Path) -> Path:
    """A folder in the user's home, to which what release 0.1.0 kept in `usual` is moved.

    What Python from the Microsoft Store writes under AppData goes to a private folder instead,
    which other programs do not look in, and which is deleted with that Python.
    """
    # Not plain "bondebridge", which may well be where the program itself was unpacked.
    safe = home / "bondebridge-data"
    # To Store Python, `usual` may be its private folder by another name, so the real one is first.
    earlier = [*usual.parent.glob(f"{_STORE_PYTHONS}/{usual.name}"), usual]
    if safe.exists() or not (found := list(filter(Path.is_dir, earlier))):
        return safe
    last_used = max(found, key=_last_saved)
    # Windows refuses while a server has it open. It is then used where it is, until the next start.
    with suppress(OSError):
        last_used.rename(safe)
    return safe if safe.exists() else last_used


def _last_saved(folder: Path) -> float:
    # Another start may be moving it.
    with suppress(OSError):
        return max((file.stat().st_mtime for file in folder.glob("*.sqlite3*")), default=0)
    return 0
