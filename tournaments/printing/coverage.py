"""Finds the names that would print as boxes, because no font has their letters."""

import subprocess
import unicodedata
from functools import cache

from django.db.models import QuerySet

from tournaments.models import Player
from tournaments.printing.fitting import letter_widths


def unprintable_names(players: QuerySet[Player]) -> list[str]:
    """With the club or class where the letters are there, and the start number.

    The screen may lack the letters too.
    """
    found = []
    for number, label, *others in players.values_list("number", "label", "club", "category"):
        at_fault = [text for text in others if text not in label and not _prints(text)]
        if at_fault or not _prints(label):
            found.append(" ".join([f"#{number}", label, *(f"({text})" for text in at_fault)]))
    return found


def _prints(text: str) -> bool:
    return text.isascii() or all(map(_has_font, text))


@cache
def _has_font(letter: str) -> bool:
    # Joiners and variation selectors draw nothing.
    if unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f":
        return True
    code = ord(letter)
    return code in letter_widths() or any(code in letters for letters in _machines_letters())


@cache
def _machines_letters() -> set[range]:
    """What Fontconfig, which Pango asks, has fonts for. Nothing where it cannot be asked."""
    command = ["fc-list", "--format", "%{charset} "]
    try:
        listed = subprocess.run(command, capture_output=True, text=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return set()
    spans = (span.split("-") for span in set(listed.split()))
    return {range(int(ends[0], 16), int(ends[-1], 16) + 1) for ends in spans}
