"""The most memory that a process has held. Only Linux keeps that figure."""

import re
import sys
from pathlib import Path


def peak_megabytes(pid: int | str = "self") -> float | None:
    if sys.platform != "linux":
        return None
    peak = re.findall(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    return int(peak[0]) * 1024 / 1e6


def forget_peak() -> None:
    if sys.platform == "linux":
        Path("/proc/self/clear_refs").write_text("5")
