"""Starts a module of this program as a process of its own."""

import os
import sys
from pathlib import Path
from typing import Any

# The download has no `python`. Its own program takes these too: scripts/download_program.py.
RUN_MODULE = ("-P", "-m")
_ROOT = str(Path(__file__).resolve().parents[2])


def module_process(name: str, *arguments: str) -> dict[str, Any]:
    """Keyword arguments for `subprocess`."""
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), _ROOT]))
    return {
        "args": [sys.executable, *RUN_MODULE, name, *arguments],
        "env": os.environ | {"PYTHONPATH": path},
    }
