"""An address as a code to scan from a screen."""

import io
import sys

import segno

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def qr_image(address: str) -> str:
    """For an image's `src`. Black on white in the dark scheme too, since cameras need that."""
    return segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True)


def qr_text(address: str) -> str:
    """For a terminal. The blocks are the code's light parts, so they need a dark background."""
    text = io.StringIO()
    segno.make_qr(address).terminal(text, border=2, compact=True)
    # Windows' console is dark already, and older ones would print the colour codes.
    if sys.stdout.isatty() and sys.platform != "win32":
        return "".join(
            f"{_WHITE_ON_BLACK}{line}{_PLAIN}\n" for line in text.getvalue().splitlines()
        )
    return text.getvalue()
