"""Finds the machine's own Edge, Chrome or Chromium."""

import os
import shutil
import sys
from pathlib import Path

# Every Windows has Edge, so it comes first there.
_WINDOWS = [
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
]
_WINDOWS_FOLDERS = ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA")
_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_LINUX = (
    *("chromium-headless-shell", "google-chrome", "google-chrome-stable"),
    *("microsoft-edge", "microsoft-edge-stable", "chromium", "chromium-browser"),
)


def installed_browsers() -> list[str]:
    """Their programs, in the order to try them."""
    places: list[Path | str | None]
    if sys.platform == "win32":
        folders = list(filter(None, map(os.environ.get, _WINDOWS_FOLDERS)))
        places = [Path(folder, program) for program in _WINDOWS for folder in folders]
    elif sys.platform == "darwin":
        places = [
            Path(folder, f"{name}.app/Contents/MacOS/{name}").expanduser()
            for name in _MACOS
            for folder in ("/Applications", "~/Applications")
        ]
    else:
        places = [shutil.which(name) for name in _LINUX]
    return list(dict.fromkeys(str(place) for place in places if place and Path(place).is_file()))
